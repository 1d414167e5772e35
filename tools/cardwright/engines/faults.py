"""The ways a test can end without passing, each with the status that reports give it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cardwright.support.text import printable

FaultStatus = Literal["wrong", "not-started", "crashed", "timed-out", "set-up-wrongly"]


@dataclass(frozen=True)
class Frame:
    """A line of the learner's own code."""

    file: str
    line: int
    function: str
    code: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" + (f" in {self.function}" if self.function else "")
        return f"  {place}\n    {self.code}".rstrip()


class Fault(Exception):
    status: FaultStatus = "wrong"

    def __init__(self, message: str, frames: Iterable[Frame] = ()) -> None:
        self.message = printable(message)
        super().__init__(self.message)
        self.frames = tuple(frames)
        # The last things that the engine printed, if the fault ended its process.
        self.output = ""
        # A fault at import is the same for every test, so a report need show it only once.
        self.at_import = False

    def __str__(self) -> str:
        return "\n".join([self.message, *map(str, self.frames)])


class NotStarted(Fault):
    """The call is missing, or raises NotImplementedError."""

    status = "not-started"


class EngineCrash(Fault):
    """The engine raised something other than a contract error, or its process ended."""

    status = "crashed"


class EngineTimeout(Fault):
    """The engine ran past a limit. The frames say where it was."""

    status = "timed-out"


class ContractViolation(Fault):
    """A result does not have the shape that the contract gives it."""


class ContractError(Fault):
    """The engine raised an error with a code. A test that wants one says so with `raises`."""

    def __init__(self, code: str, message: str = "", frames: Iterable[Frame] = ()) -> None:
        super().__init__(message or code, frames)
        self.code = code


class WrongResult(Fault, AssertionError):
    """The driver met a wrong result before the test's own assertions could."""


class Refused(WrongResult):
    """The engine refused a move that the test needs."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(message or code)
        self.code = code


class SetUpWrongly(Fault):
    """The test is at fault, not the engine."""

    status = "set-up-wrongly"
