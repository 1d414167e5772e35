"""A graded class, as the writers of output see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.errors import CannotVerify
from cardwright.grading.policy import Policy
from cardwright.grading.result import StudentResult
from cardwright.grading.store import Store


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

    def __iter__(self) -> Iterator[StudentResult]:
        for student in self.students:
            if (result := self.store.load(student)) is None:
                raise CannotVerify(
                    f"The result for {student} has gone from {self.store.folder}.",
                    "Run the same command again.",
                )
            yield result
