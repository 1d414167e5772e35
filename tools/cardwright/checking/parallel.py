"""Running several modules' tests side by side, each process with an engine of its own."""

import atexit
import gc
import os
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from queue import SimpleQueue

from cardwright.checking.failure import Status
from cardwright.checking.results import ModuleRun, OnResult, TestResult, first_hang
from cardwright.course.modules import find_module
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec, PackageImport
from cardwright.support.errors import CannotVerify, CardwrightError
from cardwright.support.workers import WorkerDied, run_in_workers

# Fewer than this are done before another process has started.
_MODULES_A_PROCESS = 3
_MOST_PROCESSES = 4


def run_modules(
    spec: EngineSpec, numbers: Sequence[int], on_result: OnResult | None = None
) -> Generator[ModuleRun, None, None]:
    """Yields each as it finishes, and the first of `numbers` before any other.

    `on_result` is told of each of the first module's tests as it ends.
    A hang forfeits the later modules that have not begun. `forfeit_after_hang` settles the rest.
    """
    due = _Due(numbers)
    finished: SimpleQueue[ModuleRun | BaseException | None] = SimpleQueue()
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES, len(numbers) // _MODULES_A_PROCESS)
    with closing(_Lane(spec)) as lane, closing(due):
        task = due.take()
        helpers = threading.Thread(target=_help, args=(spec, due, processes - 1, finished))
        helpers.daemon = True

        def start_helpers() -> None:
            if helpers.ident is None:
                helpers.start()

        def note(result: TestResult) -> None:
            if on_result:
                on_result(result)
            # Any sooner, and their start would hold up the engine's, and its first failure.
            if result.passed or result.stage != 1:
                start_helpers()

        is_helped = True
        while task or is_helped:
            if task:
                yield due.note(lane.run(*task, note if task[0] == numbers[0] else None))
                start_helpers()
                task = due.take()
            while is_helped and not (task and finished.empty()):
                if isinstance(run := finished.get(), BaseException):
                    raise run
                is_helped = run is not None
                yield from [run] if run else []


class _Due:
    """The modules that nobody has begun. Any thread may take one."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self._numbers = deque(numbers)
        self._hangs: list[TestResult] = []

    def take(self, last: bool = False) -> tuple[int, TestResult | None] | None:
        """A module, and the earlier test whose hang forfeits it."""
        with suppress(IndexError):
            number = self._numbers.pop() if last else self._numbers.popleft()
            return number, next((each for each in self._hangs if each.module < number), None)
        return None

    def note(self, run: ModuleRun) -> ModuleRun:
        if hang := first_hang(run.results):
            self._hangs.append(hang)
        return run

    def close(self) -> None:
        self._numbers.clear()


class _Lane:
    """One engine, kept from module to module."""

    def __init__(self, spec: EngineSpec) -> None:
        self._imports: list[PackageImport] = []
        self._spec = replace(spec, limits=replace(spec.limits, on_import=self._imports.append))
        self._engine = connect(self._spec)
        self._latest = 0
        atexit.register(gc.freeze)  # Collecting pytest's garbage would only delay the exit.

    def run(
        self, number: int, hung: TestResult | None, on_result: OnResult | None = None
    ) -> ModuleRun:
        results = self._tests(number, hung, on_result)
        if number < self._latest and _may_be_from_leftovers(number, results):
            # No module may fail on what a later one left in the engine's global variables.
            self._engine.close()
            self._engine, self._latest = connect(self._spec), 0
            results = self._tests(number, hung, on_result)
        self._latest = max(self._latest, number)
        # An engine tells of each import once, so any of them may matter to this module.
        return ModuleRun(number, tuple(results), tuple(self._imports))

    def _tests(
        self, number: int, hung: TestResult | None, on_result: OnResult | None
    ) -> list[TestResult]:
        # Imported only now, so that the engine loads meanwhile.
        from cardwright.checking.run import run_tests

        return run_tests(
            self._spec,
            [number],
            max_timeouts=1,
            engine=self._engine,
            hung=hung,
            on_result=on_result,
        )

    def close(self) -> None:
        self._engine.close()


def _may_be_from_leftovers(number: int, results: Sequence[TestResult]) -> bool:
    """Whether a test failed that a new engine might pass. An exercise has engines of its own."""
    return find_module(number).exercise is None and any(
        result.status not in (Status.NOT_STARTED, Status.TIMED_OUT) and not result.failure.at_import
        for result in results
        if result.failure
    )


def _help(
    spec: EngineSpec, due: _Due, jobs: int, finished: SimpleQueue[ModuleRun | BaseException | None]
) -> None:
    try:
        # The latest modules are the longest, and none should be left running alone at the end.
        tasks = ((spec, *task) for task in iter(lambda: due.take(last=True), None))
        for _, answer in run_in_workers(_run_in_worker, tasks, jobs) if jobs > 0 else ():
            if isinstance(answer, WorkerDied):
                raise CannotVerify(f"The tests could not be run. {answer}", "Try again.")
            if isinstance(answer, CardwrightError):
                raise answer
            finished.put(due.note(answer))
    except BaseException as error:
        finished.put(error)
    finally:
        finished.put(None)


def _run_in_worker(task: tuple[EngineSpec, int, TestResult | None]) -> ModuleRun | CardwrightError:
    spec, number, hung = task
    try:
        return _lane_of_worker(spec).run(number, hung)
    except CardwrightError as error:
        return error


@cache
def _lane_of_worker(spec: EngineSpec) -> _Lane:
    if hasattr(os, "nice"):
        os.nice(5)  # The learner is waiting for the first module, which another process has.
    atexit.register((lane := _Lane(spec)).close)
    return lane
