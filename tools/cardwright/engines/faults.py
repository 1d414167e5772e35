"""The ways a test can end without passing, each with the status that reports give it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cardwright.support.text import printable

FaultStatus = Literal["wrong", "not-started", "crashed", "timed-out", "set-up-wrongly"]

# In Python, and in JavaScript.
_TOO_DEEP = re.compile(r"crashed: (RecursionError|RangeError: Maximum call stack)")
_RECURSION_ADVICE = (
    "Your calls nest too deeply. Each function of the circle is listed once: find the one that "
    "calls back into another. If they run effects or triggers, do not raise the recursion limit. "
    "Push each step on a stack of your own, and run it from one loop (lesson 04). Have that loop "
    "count its steps, and raise `StepLimit` when cards set each other off for ever (lesson 06). "
    "If they work out a stat, an aura is reading the stat that it changes (lessons 09 and 10)."
)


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

    @property
    def advice(self) -> str:
        """What to look for, if this kind of fault has a usual cause."""
        return ""

    def __str__(self) -> str:
        return "\n".join([self.message, *map(str, self.frames)])


class NotStarted(Fault):
    """The call is missing, or raises NotImplementedError."""

    status = "not-started"


class EngineCrash(Fault):
    """The engine raised something other than a contract error, or its process ended."""

    status = "crashed"

    @property
    def advice(self) -> str:
        return _RECURSION_ADVICE if _TOO_DEEP.search(self.message) else ""


class EngineTimeout(Fault):
    """The engine ran past a limit. The frames say where it was."""

    status = "timed-out"

    @property
    def advice(self) -> str:
        return (
            "Look for a loop that never ends. Under plain `pytest`, Ctrl-C stops in it. If cards "
            "set each other off for ever, count the steps and raise `StepLimit` (lesson 06)."
        )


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

    def __init__(self, code: str, message: str = "", action: str = "") -> None:
        super().__init__(message or code)
        self.code = code
        # The kind of the move.
        self.action = action


class SetUpWrongly(Fault):
    """The test is at fault, not the engine."""

    status = "set-up-wrongly"
