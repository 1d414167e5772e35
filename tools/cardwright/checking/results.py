"""The outcome of one test."""

from dataclasses import asdict, dataclass
from typing import Any

from cardwright.checking.plugin.failure import Failure, Status

__all__ = ["Failure", "Status", "TestResult"]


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

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
