"""What expansion-check found."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from cardwright.checking.results import TestResult
from cardwright.support.errors import ExitCode
from cardwright.workspace.expansion.changes import Offence

DropVerdictStatus = Literal["passed", "failed", "cannot-verify"]
Blame = Literal["card", "engine", "tests"]

_EXIT_CODES = {
    "passed": ExitCode.DONE,
    "failed": ExitCode.FAILED,
    "cannot-verify": ExitCode.CANNOT_VERIFY,
}


@dataclass(frozen=True)
class Finding:
    """One of the conditions for a pass, and whether it holds."""

    check: Literal["changes", "name", "cards", "test", "twin", "own-tests"]
    passed: bool
    summary: str
    detail: str = ""
    fault: Blame | None = None


@dataclass
class DropVerdict:
    status: DropVerdictStatus = "cannot-verify"
    # None for a card that is no drop's.
    module: int | None = None
    card: str | None = None
    base: str | None = None
    # None for an open drop, which is judged up to the working tree.
    end: str | None = None
    answer_used: bool = False
    restarts: int = 0
    card_files: list[str] = field(default_factory=list)
    # No card was written at all, valid or not.
    card_absent: bool = False
    offences: list[Offence] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    results: list[TestResult] = field(default_factory=list)
    # Facts that do not decide the verdict, but that an instructor would want to know.
    notes: list[str] = field(default_factory=list)
    # Why there is no verdict, and what would allow one.
    obstacle: str = ""
    remedy: str = ""
    # The obstacle lies in the course or the tools, and not in the learner's history.
    course_at_fault: bool = False
    # The engine ran past a limit, in a test or on the twin.
    timed_out: bool = False
    # The share of its points that a drop earns when only the learner's own tests fall short.
    partial_credit: float = 0

    def conclude(self) -> None:
        """Sets the status. One condition that fails settles it, even if others are unknown."""
        if not all(finding.passed for finding in self.findings):
            self.status = "failed"
        elif not self.obstacle:
            self.status = "passed"

    @property
    def exit_code(self) -> ExitCode:
        return _EXIT_CODES[self.status]

    @property
    def reasons(self) -> list[str]:
        """Why this is not a pass, a sentence each."""
        failed = [finding.summary for finding in self.findings if not finding.passed]
        return [*failed, self.obstacle] if self.obstacle else failed

    @property
    def summary(self) -> str:
        return " ".join(self.reasons) or f"{self.card} was added without touching the engine."

    @property
    def fault(self) -> Blame | None:
        return next((finding.fault for finding in self.findings if finding.fault), None)

    @property
    def cause(self) -> str:
        """Why it failed, in a word: an edit of the engine comes before any blame."""
        return "edited" if self.offences else self.fault or ""

    def as_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "status": self.status,
            "summary": self.summary,
            "module": self.module,
            "card": self.card,
            "base": self.base,
            "end": self.end,
            "answer_used": self.answer_used,
            "restarts": self.restarts,
            "fault": self.fault,
            "partial_credit": self.partial_credit,
            "card_files": self.card_files,
            "offending_files": [asdict(offence) for offence in self.offences],
            "checks": [asdict(finding) for finding in self.findings],
            "notes": self.notes,
            "remedy": self.remedy,
        }
