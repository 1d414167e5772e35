"""A graded class, as the writers of output see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.grading.lms.export import Export
from cardwright.grading.lms.matching import Matching
from cardwright.grading.policy import Policy
from cardwright.grading.result import Similarity, StudentResult
from cardwright.grading.store import Store
from cardwright.support.errors import CannotVerify


@dataclass(frozen=True)
class Gradebook:
    """Iterating reads one student's result at a time, so memory does not grow with the class."""

    policy: Policy
    store: Store
    students: list[str]
    # Loose files that belong to no student.
    ignored: list[str] = field(default_factory=list)
    # How many hand-ins this run had, how many of them were unchanged, and how many it lacked.
    given: int = 0
    reused: int = 0
    kept: int = 0
    similarity: Mapping[str, Similarity] = field(default_factory=dict)
    # The instructor's own lists of the class, to merge the scores into.
    exports: Sequence[Export] = ()
    # By service.
    matchings: Mapping[str, Matching] = field(default_factory=dict)
    # What the run did that the instructor should hear of. Writers add to it.
    remarks: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[StudentResult]:
        return map(self.result_of, self.students)

    def result_of(self, student: str) -> StudentResult:
        if (result := self.store.load_adjusted(student)) is None:
            raise CannotVerify(
                f"The result for {student} has gone from {self.store.folder}.",
                "Run the same command again.",
            )
        return replace(result, similarity=self.similarity.get(student))
