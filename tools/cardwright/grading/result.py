"""Everything that grading learns about one student, as data that is saved as JSON."""

from dataclasses import asdict, dataclass, field
from enum import Enum
from typing import Any

FORMAT = 1


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Status(_Word):
    GRADED = "graded"
    # The hand-in cannot be opened, is unsafe to, or holds no workspace.
    REFUSED = "refused"
    GRADER_FAULT = "grader-fault"


class Basis(_Word):
    """Which engine a module's tests ran on."""

    HANDED_IN = "handed-in"
    # The student's own, as a later catch-up saved it.
    SAVED = "saved"
    # The one handed in, which had this module from the reference.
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


@dataclass(frozen=True)
class Flag:
    """Something for a person to look at. A flag alone never changes a score."""

    kind: str
    message: str


@dataclass(frozen=True)
class StudentResult:
    student: str
    status: Status = Status.GRADED
    # Why there is no score, unless the status is GRADED.
    reason: str = ""
    score: float | None = None
    max_score: float = 0
    receipt: Receipt = field(default_factory=Receipt)
    modules: list[ModuleResult] = field(default_factory=list)
    drops: list[DropResult] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    course_version: str = ""
    # A digest of all that the tests' outcomes depend on. While it holds, they are reused.
    fingerprint: str = ""

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> "StudentResult":
        """Raises ValueError, KeyError or TypeError for anything `to_json` did not write."""
        fields = dict(document)
        if (version := fields.pop("format")) != FORMAT:
            raise ValueError(f"it has format {version}, and this cardwright reads format {FORMAT}")
        fields.update(
            status=Status(fields["status"]),
            receipt=Receipt(**fields["receipt"]),
            modules=[_module(each) for each in fields["modules"]],
            drops=[_drop(each) for each in fields["drops"]],
            flags=[Flag(**each) for each in fields["flags"]],
        )
        return cls(**fields)


def _module(table: dict[str, Any]) -> ModuleResult:
    parts = {
        "basis": Basis(table["basis"]),
        "tests": [TestOutcome(**each) for each in table["tests"]],
        "misconception": table["misconception"] and Misconception(**table["misconception"]),
    }
    return ModuleResult(**{**table, **parts})


def _drop(table: dict[str, Any]) -> DropResult:
    return DropResult(**{**table, "status": DropStatus(table["status"])})
