"""A pool of processes that outlives the death of any one of them.

The standard pools do not fit: one dead worker breaks or hangs them, and their workers stay
behind for ever when their parent is killed.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from cardwright.support.errors import CannotVerify, CardwrightError

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# Every pytest session leaves a little behind, so by default a worker retires after so many tasks.
_TASKS_IN_A_LIFETIME = 20
_SECONDS_TO_STOP = 5


class WorkerDied(Exception):
    """Given in place of an answer."""


def run_in_workers(
    work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int, retire: bool = True
) -> Generator[tuple[Task, Answer | WorkerDied], None, None]:
    """Each task with its answer, as they finish. `work` must be importable."""
    idle: list[_Worker[Task, Answer]] = []
    busy: dict[Any, tuple[_Worker[Task, Answer], Task]] = {}

    def collect() -> tuple[Task, Answer | WorkerDied]:
        worker, task = busy.pop(wait(list(busy))[0])
        answer = worker.answer()
        if isinstance(answer, WorkerDied) or (retire and worker.tasks >= _TASKS_IN_A_LIFETIME):
            worker.stop()
        else:
            idle.append(worker)
        return task, answer

    try:
        for task in tasks:
            if len(busy) >= jobs:
                yield collect()
            worker = idle.pop() if idle else _Worker(work)
            busy[worker.pipe] = worker, task
            worker.give(task)
        while busy:
            yield collect()
    finally:
        for worker in [*idle, *(worker for worker, _ in busy.values())]:
            worker.stop()


def map_in_workers(
    work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int, retire: bool = True
) -> Generator[Answer, None, None]:
    """Like `map`: the answers come in order, and what `work` raises is raised here."""
    early: dict[int, Answer] = {}
    due = 0
    answers = run_in_workers(partial(_attempt, work), enumerate(tasks), jobs, retire)
    with closing(answers):
        for (at, _), answer in answers:
            if isinstance(answer, WorkerDied):
                raise CannotVerify(
                    str(answer), "The machine may be short of memory. Try fewer jobs."
                )
            if isinstance(answer, Exception):
                raise answer
            early[at] = answer
            while due in early:
                yield early.pop(due)
                due += 1


def _attempt(work: Callable[[Task], Answer], task: tuple[int, Task]) -> Answer | Exception:
    try:
        return work(task[1])
    except (CardwrightError, OSError) as error:  # Any other is a bug, and prints its traceback.
        return error


class _Worker(Generic[Task, Answer]):
    def __init__(self, work: Callable[[Task], Answer]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.tasks = 0
        self._process = context.Process(target=_serve, args=(work, far_end), daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        far_end.close()

    def give(self, task: Task) -> None:
        self.tasks += 1
        with suppress(OSError):  # `answer` reports the death
            self.pipe.send(task)

    def answer(self) -> Answer | WorkerDied:
        try:
            answer: Answer = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(_SECONDS_TO_STOP)
            return WorkerDied(f"The worker process ended with code {self._process.exitcode}.")
        return answer

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(_SECONDS_TO_STOP)
        self._process.kill()
        self.pipe.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker inherits this, and is stopped by its parent instead of dying in a traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    # Unwinding, rather than dying at once, stops its engine and removes its copy.
    signal.signal(signal.SIGTERM, _unwind)
    # The pipe closes when the parent dies, however it dies.
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        try:
            while True:
                pipe.send(work(pipe.recv()))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _unwind(*_signal: object) -> None:
    """A parent that exits while stopping a worker tells it twice. It must still tidy up."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt
