"""Running one failing test again, to tell the viewer its story."""

from collections.abc import Generator
from dataclasses import replace

import pytest

from cardwright.checking.plugin.course_tests import CourseTests
from cardwright.checking.recorder import id_of
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.engines.spec import EngineSpec
from cardwright.web.viewer.story import Story, tell
from cardwright.web.viewer.verdicts import of_failure

_PASSES_ALONE = (
    "This is the test run by itself, and so it passes. Look for something that one game leaves "
    "behind for the next, in the library or in a global."
)


def failure_story(spec: EngineSpec, result: TestResult) -> Story:
    assert result.failure is not None
    stories: list[Story] = []
    [again] = run_tests(spec, [result.module], plugin=lambda tests: _Teller(tests, result, stories))
    failure = again.failure or replace(result.failure, advice=_PASSES_ALONE)
    story = stories[0] if stories else Story(result.name, "", [], {}, {})
    verdict = of_failure(failure, result.rules, story.events)
    return replace(story, about=failure.purpose, verdict=verdict)


class _Teller:
    def __init__(self, tests: CourseTests, result: TestResult, stories: list[Story]) -> None:
        self._tests, self._result, self._stories = tests, result, stories

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if id_of(item) == self._result.id]

    # Outermost, so that the failure has been described before its games are freed.
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and (session := self._tests.session):
            game = session.last_game.handle if session.last_game else None
            self._stories.append(tell(session.engine, session.module, self._result.name, "", game))
        return report
