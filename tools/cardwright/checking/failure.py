"""What is known about a failed test, as plain data."""

from dataclasses import dataclass
from enum import Enum

from cardwright.play.mismatch import REPLAY


class Status(str, Enum):
    PASSED = "passed"
    WRONG = "wrong"
    NOT_STARTED = "not-started"
    CRASHED = "crashed"
    TIMED_OUT = "timed-out"
    SET_UP_WRONGLY = "set-up-wrongly"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Comparison:
    """Both sides of a failed `==`, as text. A sequence has one entry an item."""

    expected: tuple[str, ...]
    actual: tuple[str, ...]
    itemised: bool = False
    # For two dicts, only the parts that differ are given, and this says where each is.
    paths: tuple[str, ...] = ()

    @property
    def is_reordering(self) -> bool:
        return self.itemised and sorted(self.expected) == sorted(self.actual)


@dataclass(frozen=True)
class Failure:
    status: Status
    # What went wrong, in a sentence.
    summary: str
    # What the test is for, in its author's words.
    purpose: str = ""
    # The cards of an unseen case, which its reader has never met.
    cards: tuple[str, ...] = ()
    board: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    # The board that a failed check looked at, if `board` is from before the action.
    after: tuple[str, ...] = ()
    # The statement of the test that failed, and its "file, line N".
    source: str = ""
    location: str = ""
    comparison: Comparison | None = None
    # The lines of a traceback that holds the engine's own frames only.
    frames: tuple[str, ...] = ()
    # pytest's account of an assert that is not a comparison, or the problems in a file.
    detail: str = ""
    printed: str = ""
    advice: str = ""
    # The engine could not even be loaded, so every test fails in this same way.
    at_import: bool = False
    # How a wrong answer was wrong, free of ids and wording: equal for engines with the same bug.
    digest: str = ""

    @property
    def in_replay(self) -> bool:
        """A scenario played out rightly, and then did not come back from its log."""
        return self.source == REPLAY
