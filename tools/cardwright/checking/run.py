"""Running the installed course's tests on an engine, untouched by anybody's pytest settings."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import pytest

from cardwright.checking.plugin.course_tests import CourseTests
from cardwright.checking.recorder import Recorder
from cardwright.checking.results import OnResult, TestResult
from cardwright.course.layout import COURSE
from cardwright.course.modules import find_module
from cardwright.engines.connection import Engine
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.support.errors import CannotVerify

_UNUSED_PLUGINS = (
    *("cacheprovider", "capture", "debugging", "doctest", "faulthandler", "junitxml"),
    *("legacypath", "logging", "pastebin", "setuponly", "setupplan", "stepwise", "subtests"),
    *("threadexception", "unittest", "unraisableexception", "warnings"),
)
_ENVIRONMENT = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
_NOT_THE_ENGINE = "This is a fault of cardwright or its course files, and not of the engine."


def run_tests(
    spec: EngineSpec,
    modules: Sequence[int],
    *,
    drop: int | None = None,
    learner_cards: Sequence[dict[str, Any]] = (),
    max_timeouts: int | None = 2,
    stop_at_failing_stage: bool = False,
    in_process: bool = False,
    engine: Engine | None = None,
    hung: TestResult | None = None,
    on_result: OnResult | None = None,
    plugin: Callable[[CourseTests], object] | None = None,
) -> list[TestResult]:
    """The results of the modules' tests, in the course's order, and then of the drop's.

    A time-out forfeits the rest of its stage, and `max_timeouts` of them forfeit the rest of the
    run; with None, every test is tried. A fault that is not the engine's raises CannotVerify.
    With the result of a test that `hung` earlier, all are forfeited. An `engine` that is already
    connected to `spec` is used, and left open. Calls must not overlap in one process.
    """
    files = _files(modules, drop)
    tests = CourseTests(
        spec,
        in_process=in_process,
        engine=engine,
        learner_cards=lambda *_: list(learner_cards),
        trust_files=True,
        exercise_root=None if spec.src == REFERENCE.src else spec.src.parent,
    )
    printed = engine.printed_bytes if engine else 0
    recorder = Recorder(tests, max_timeouts, stop_at_failing_stage, on_result, hung, printed)
    arguments = [
        *("-c", str(Path(__file__).with_name("isolated.ini"))),
        *(f"--rootdir={COURSE}", f"--confcutdir={COURSE}"),
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        *map(str, files),
    ]
    output = io.StringIO()
    with _environment(), redirect_stdout(output), redirect_stderr(output):
        more = [plugin(tests)] if plugin else []
        exit_code = pytest.main(arguments, plugins=[tests, recorder, _BytecodeCache(), *more])
    if recorder.interrupted:
        raise KeyboardInterrupt
    if recorder.fault or exit_code not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        cause = recorder.fault or output.getvalue().strip()
        raise CannotVerify(f"The tests could not be run.\n{cause}", _NOT_THE_ENGINE)
    return recorder.results


def _files(modules: Sequence[int], drop: int | None) -> list[Path]:
    parts = {
        f"module {module.label}": [
            file for stage in module.stages for file in (*stage.test_files, *stage.scenario_files)
        ]
        for module in map(find_module, modules)
    }
    if drop is not None:
        parts[f"drop {drop:02d}"] = list(find_module(drop).drop.test_files)
    if not parts:
        raise ValueError("run_tests needs a module or a drop")
    for name, files in parts.items():
        if not files:
            raise CannotVerify(f"The course has no tests for {name}.", _NOT_THE_ENGINE)
    return [file for files in parts.values() for file in files]


@contextmanager
def _environment() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name, value in _ENVIRONMENT.items():
            patch.setenv(name, value)
        patch.setenv("PYTEST_CURRENT_TEST", "")  # An outer pytest gets its own value back.
        yield


def _course_is_read_only() -> bool:
    return not os.access(COURSE, os.W_OK)


class _BytecodeCache:
    """Keeps pytest's rewritten test modules in the user's cache when the course is read-only."""

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Any:
        with pytest.MonkeyPatch.context() as patch:
            if sys.pycache_prefix is None and _course_is_read_only():
                from platformdirs import user_cache_dir

                patch.setattr(sys, "pycache_prefix", user_cache_dir("cardwright", appauthor=False))
            return (yield)
