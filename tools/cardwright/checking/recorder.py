"""A pytest plugin that keeps each test's result, and decides when to give up on the rest."""

import sys
from collections.abc import Generator
from contextlib import redirect_stderr, redirect_stdout

import pytest

from cardwright.checking.failure import Failure, Status
from cardwright.checking.plugin.course_tests import FAILURE, ORIGIN, CourseTests, rule_ids
from cardwright.checking.results import OnResult, TestResult, forfeit_to


class Recorder:
    def __init__(
        self,
        tests: CourseTests,
        max_timeouts: int | None,
        stop_at_failing_stage: bool,
        on_result: OnResult | None,
        hung: TestResult | None,
        printed_earlier: int,
    ) -> None:
        self.results: list[TestResult] = []
        # What went wrong on our side, if anything did.
        self.fault = ""
        self.interrupted = False
        self._tests = tests
        self._printed = printed_earlier
        self._max_timeouts = max_timeouts
        self._stop_at_failing_stage = stop_at_failing_stage
        self._on_result = on_result
        self._callers_streams = sys.stdout, sys.stderr
        self._hung = [hung] if hung else []
        self._failing_stage: tuple[int, int | None] | None = None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.fault = self.fault or f"{report.nodeid}: {report.longreprtext}"

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest stops itself with a subclass, which is not the user's Ctrl-C.
        self.interrupted = excinfo.type is KeyboardInterrupt

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # A Ctrl-C that lands while a lock is changing hands comes out as another error.
        self.interrupted = isinstance(excinfo.value.__context__, KeyboardInterrupt)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> object:
        if self.fault or self._failing_stage not in (None, _stage_of(item)):
            return self._pass_over(item, nextitem)
        if self._max_timeouts is None:
            return None
        out_of_time = len(self._hung) >= self._max_timeouts
        for hung in self._hung:
            if out_of_time or (hung.module, hung.stage) == _stage_of(item):
                self._record(item, forfeit_to(hung), ran=False)
                return self._pass_over(item, nextitem)
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        explained = report.failed and FAILURE in item.stash and report.when != "teardown"
        if not (report.passed or explained):
            self.fault = f"{item.nodeid} ({report.outcome}):\n{report.longreprtext}"
        elif report.when == "call" or report.failed:
            self._record(item, item.stash.get(FAILURE, None))
        return report

    @staticmethod
    def _pass_over(item: pytest.Item, nextitem: pytest.Item | None) -> bool:
        # The last test left set up whatever it shares with this one.
        item.ihook.pytest_runtest_teardown(item=item, nextitem=nextitem)
        return True

    def _record(self, item: pytest.Item, failure: Failure | None, ran: bool = True) -> None:
        module, stage = _stage_of(item)
        status = failure.status if failure else Status.PASSED
        test_id = id_of(item)
        printed = self._tests.printed_bytes - self._printed
        self._printed += printed
        result = TestResult(test_id, module, stage, status, rule_ids(item), failure, ran, printed)
        self.results.append(result)
        if ran and status is Status.TIMED_OUT:
            self._hung.append(result)
        if failure and self._stop_at_failing_stage and not item.stash[ORIGIN].is_optional:
            self._failing_stage = module, stage
        if self._on_result:
            stdout, stderr = self._callers_streams
            with redirect_stdout(stdout), redirect_stderr(stderr):
                self._on_result(result)


def id_of(item: pytest.Item) -> str:
    return f"{item.path.name}::{item.nodeid.partition('::')[2]}"


def _stage_of(item: pytest.Item) -> tuple[int, int | None]:
    origin = item.stash[ORIGIN]
    return origin.module.number, origin.stage
