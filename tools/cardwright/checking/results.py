"""The outcome of one test, and of one module's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from cardwright.checking.failure import Failure, Status
from cardwright.checking.origin import Origin
from cardwright.course.modules import find_module
from cardwright.engines.spec import PackageImport


@dataclass(frozen=True)
class TestResult:
    __test__ = False  # Despite the name, this is nothing for pytest to collect.

    # "file::test", as in "test_04_2_healing.py::test_healing_stops_at_the_maximum".
    id: str
    module: int
    # None for a drop's test.
    stage: int | None
    status: Status
    rules: tuple[str, ...] = ()
    failure: Failure | None = None
    # False when the test was given up on, because the engine had already hung in another.
    ran: bool = True
    # How much the engine printed during the test.
    printed_bytes: int = 0

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def name(self) -> str:
        return self.id.partition("::")[2]

    @property
    def origin(self) -> Origin:
        return Origin(find_module(self.module), self.stage, is_drop=self.stage is None)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


OnResult = Callable[[TestResult], None]


@dataclass(frozen=True)
class ModuleRun:
    module: int
    results: tuple[TestResult, ...]
    imports: tuple[PackageImport, ...]


def forfeit_after_hang(results: Sequence[TestResult]) -> list[TestResult]:
    """As if they had run in this order and stopped at the first hang, whichever really ran."""
    if (hang := first_hang(results)) is None:
        return list(results)
    end, failure = results.index(hang) + 1, forfeit_to(hang)
    forfeited = (
        replace(each, status=failure.status, failure=failure, ran=False, printed_bytes=0)
        for each in results[end:]
    )
    return [*results[:end], *forfeited]


def first_hang(results: Iterable[TestResult]) -> TestResult | None:
    return next((each for each in results if each.ran and each.status is Status.TIMED_OUT), None)


def forfeit_to(hung: TestResult) -> Failure:
    summary = f"This test was not run, because the engine had hung in {hung.name}."
    return Failure(Status.TIMED_OUT, summary)
