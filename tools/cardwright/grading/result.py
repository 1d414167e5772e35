"""Everything that grading learns about one student, as data that is saved as JSON."""

from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from typing import Any

import msgspec

FORMAT = 1
FLAGGED_SHARE = 0.5
# The flag on a hand-in that is refused only because the policy lacks its language or a package.
NOT_ALLOWED = "not-allowed"
# The flag on a hand-in with a file in its engine whose name the grader's system cannot hold.
MISNAMED = "misnamed-file"
# The status of the unseen cells that were left when an engine had hung too often.
GIVEN_UP = "not-run"


class RetryAlone(Exception):
    """Something timed out while other students were being graded, so it proves nothing yet."""


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class GradeStatus(_Word):
    GRADED = "graded"
    # The work was scored, but a person must decide something. `reason` says what.
    HELD = "held"
    # The hand-in cannot be opened, is unsafe to, or holds no workspace.
    REFUSED = "refused"
    GRADER_FAULT = "grader-fault"


class Basis(_Word):
    """Which engine a module's tests ran on."""

    HANDED_IN = "handed-in"
    # The student's own, as a later catch-up saved it.
    SAVED = "saved"
    # The student's own, as the catch-up to this very module saved it.
    CAUGHT_UP = "caught-up"
    # None: it should have been the saved one, and there is no history to find that in.
    CANNOT_VERIFY = "cannot-verify"


class DropStatus(_Word):
    PASSED = "passed"
    FAILED = "failed"
    CANNOT_VERIFY = "cannot-verify"
    NOT_ATTEMPTED = "not-attempted"


@dataclass(frozen=True)
class Receipt:
    """Where the work came from, and when."""

    source: str = ""
    # "canvas" with its user id, or "moodle" with its participant id.
    lms: str | None = None
    lms_id: str | None = None
    lms_name: str | None = None
    # ISO 8601, by the student's clock: when `submit` ran, or else the last commit.
    finished_at: str | None = None
    late: bool = False
    notes: list[str] = field(default_factory=list)
    # What the hand-in calls its student, before any clash of names is settled.
    name: str = ""
    # `source` as an absolute path.
    place: str = ""
    # Canvas's own word on lateness, if the hand-in came with it.
    marked_late: bool | None = None
    # As Moodle's worksheet words them.
    uploaded_at: str = ""
    extended_to: str = ""
    # Hashes of the work and of its commits, by which a later hand-in is known to continue it.
    work_ids: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Conditions:
    """Digests of what the outcomes depend on, besides the student's work."""

    course: str
    limits: str


@dataclass(frozen=True)
class TestOutcome:
    __test__ = False  # Despite the name, this is nothing for pytest to collect.

    id: str
    stage: int
    # One of `checking.results.Status`.
    status: str
    rules: list[str]
    summary: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "passed"


@dataclass(frozen=True)
class Misconception:
    name: str
    title: str
    hint: str


@dataclass(frozen=True)
class ModuleResult:
    module: int
    basis: Basis
    tests: list[TestOutcome] = field(default_factory=list)
    misconception: Misconception | None = None
    # The whole report on the first test that failed.
    explanation: str = ""
    points: float = 0
    max_points: float = 0
    # What the student wrote about the module's exercise, for a person to read.
    write_up: str = ""
    # For a module that was caught up to: the same tests on the engine handed in, unless the
    # student's own passed them all. Version 0.1 has None, and those outcomes in `tests`.
    after_catch_up: list[TestOutcome] | None = None
    # False if it cannot be verified, but the record shows that it had not been started.
    attempted: bool = True
    # The ids of the tests that the policy leaves out of `tests`.
    skipped: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class DropResult:
    module: int
    status: DropStatus
    summary: str
    explanation: str = ""
    answer_used: bool = False
    restarts: int = 0
    points: float = 0
    max_points: float = 0
    # The share earned by a drop that failed only because the student's own tests fall short.
    partial_credit: float = 0
    # Why it failed: "edited" if src/ changed, or else the "engine", the "card" or the own "tests".
    cause: str = ""


_PLAY_SUMMARIES = {
    "passed": "",
    "not-started": "It needs a part of the engine that is not written yet.",
    "crashed": "The engine crashed.",
    "timed-out": "The engine did not finish in time.",
}
_WRONG_PLAY = "A refusal, a view or an event differs from the reference's."


@dataclass(frozen=True)
class PlayOutcome:
    # One of `checking.results.Status`.
    status: str
    # For the student. It follows from the status alone, so it cannot hold a private card.
    summary: str = ""
    # For the instructor only: what went wrong, in words that the engine may have chosen.
    detail: str = ""

    def __post_init__(self) -> None:
        safe = _PLAY_SUMMARIES.get(self.status, _WRONG_PLAY)
        if self.summary not in ("", safe):  # Version 0.1 saved the detail here.
            object.__setattr__(self, "detail", self.summary)
        object.__setattr__(self, "summary", safe)

    @property
    def passed(self) -> bool:
        return self.status == "passed"


@dataclass(frozen=True)
class SurpriseResult:
    name: str
    module: int
    # Of the drop's cards and plays. While it holds, these outcomes are reused.
    digest: str
    basis: Basis
    plays: list[PlayOutcome] = field(default_factory=list)
    points: float = 0
    max_points: float = 0
    # These two are as for a module.
    after_catch_up: list[PlayOutcome] | None = None
    attempted: bool = True


@dataclass(frozen=True)
class FailedCell:
    """The cells are the same for every seed, so nothing here is private."""

    name: str
    # One of `checking.results.Status`, or GIVEN_UP.
    status: str
    description: str


@dataclass(frozen=True)
class UnseenResult:
    module: int
    # While the class's seed has this digest, these outcomes are reused.
    seed_digest: str
    basis: Basis
    # How many the module has, and how many of those the student's own engine passes.
    cells: int = 0
    passed: int = 0
    failed: list[FailedCell] = field(default_factory=list)
    # A case of the first failed cell, shrunk, if one is shown.
    explanation: str = ""
    points: float = 0
    max_points: float = 0
    # For a module that was caught up to: how many more pass on the engine handed in.
    passed_after_catch_up: int = 0
    attempted: bool = True


@dataclass(frozen=True)
class Similarity:
    """Shares of an engine, starter and hint code aside. None if too little code is left to say."""

    reference: float | None = None
    # These two also set aside what `catch-up` supplied: the match with the reference,
    undeclared: float | None = None
    # and with the nearest other student.
    classmate: float | None = None
    nearest: str | None = None

    @property
    def flags(self) -> list[str]:
        shares = {"like-reference": self.undeclared, "like-classmate": self.classmate}
        return [kind for kind, share in shares.items() if (share or 0) >= FLAGGED_SHARE]


@dataclass(frozen=True)
class Flag:
    """Something for a person to look at. A flag alone never changes a score."""

    kind: str
    message: str


@dataclass(frozen=True)
class StudentResult:
    student: str
    status: GradeStatus = GradeStatus.GRADED
    # Why there is no score, or why it is held.
    reason: str = ""
    score: float | None = None
    max_score: float = 0
    receipt: Receipt = field(default_factory=Receipt)
    modules: list[ModuleResult] = field(default_factory=list)
    drops: list[DropResult] = field(default_factory=list)
    surprises: list[SurpriseResult] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    # It depends on the whole class, so it is never saved with one student, or shown to them.
    similarity: Similarity | None = None
    course_version: str = ""
    # A digest of all that the tests' outcomes depend on. While it holds, they are reused.
    fingerprint: str = ""
    conditions: Conditions | None = None
    # Already taken from `score`.
    late_penalty: float = 0
    # What the policy did for this student, in sentences for their feedback.
    adjustments: list[str] = field(default_factory=list)
    comment: str = ""
    unseen: list[UnseenResult] = field(default_factory=list)

    def held(self, reason: str) -> "StudentResult":
        """The same result, held for this reason as well as for any that it has."""
        return replace(self, status=GradeStatus.HELD, reason=f"{reason} {self.reason}".strip())

    def noting(self, adjustment: str) -> "StudentResult":
        return replace(self, adjustments=[*self.adjustments, adjustment])

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> "StudentResult":
        """Raises msgspec.ValidationError for anything that `to_json` did not write."""
        return msgspec.convert(document, cls)
