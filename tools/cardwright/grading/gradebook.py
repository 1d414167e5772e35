"""A graded class, as the writers of output see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardwright.grading.lms.export import Export, Matching, match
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
    ignored: list[str]
    # How many results came from an earlier run.
    reused: int
    similarity: Mapping[str, Similarity] = field(default_factory=dict)
    # The instructor's own lists of the class, to merge the scores into.
    exports: Sequence[Export] = ()

    def __iter__(self) -> Iterator[StudentResult]:
        return map(self.result_of, self.students)

    def result_of(self, student: str) -> StudentResult:
        if (result := self.store.load(student)) is None:
            raise CannotVerify(
                f"The result for {student} has gone from {self.store.folder}.",
                "Run the same command again.",
            )
        return replace(result, similarity=self.similarity.get(student))

    @cached_property
    def matchings(self) -> dict[str, Matching]:
        """By service."""
        return {
            export.service: match(export, ((result.student, result.receipt) for result in self))
            for export in self.exports
        }
