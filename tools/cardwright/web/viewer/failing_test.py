"""Running one failing test again, to tell the viewer its story."""

from collections.abc import Generator
from dataclasses import replace

import pytest

from cardwright.checking.failure import Status
from cardwright.checking.plugin.course_tests import CourseTests
from cardwright.checking.recorder import id_of
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.stages.wrong import WrongEngine
from cardwright.engines.spec import EngineSpec
from cardwright.play.driver.game import Game
from cardwright.web.viewer.first_difference import first_differing_event
from cardwright.web.viewer.story import Story, tell
from cardwright.web.viewer.verdicts import of_failure

_PASSES_ALONE = (
    "This is the test run by itself, and so it passes. Look for something that one game leaves "
    "behind for the next, in the library or in a global."
)


def failure_story(
    spec: EngineSpec, result: TestResult, misconception: WrongEngine | None = None
) -> Story:
    assert result.failure is not None
    told: list[tuple[Story, int | None]] = []
    [again] = run_tests(
        spec, [result.module], plugin=lambda tests: _StoryPlugin(tests, result, told)
    )
    failure = again.failure or replace(result.failure, advice=_PASSES_ALONE)
    story, event = told[0] if told else (Story(result.name, "", [], {}, {}), None)
    event = event if failure.status is Status.WRONG else None
    verdict = of_failure(failure, result.rules, event, result.origin)
    if misconception:
        hint = " ".join(misconception.hint.split())
        verdict = replace(verdict, misconception=(misconception.title, hint))
    return replace(story, about=failure.purpose, verdict=verdict)


class _StoryPlugin:
    def __init__(
        self, tests: CourseTests, result: TestResult, told: list[tuple[Story, int | None]]
    ) -> None:
        self._tests, self._result, self._told = tests, result, told

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if id_of(item) == self._result.id]

    # Outermost, so that the failure has been described before its games are freed.
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and (session := self._tests.session):
            engine, level = session.engine, session.level
            game = session.last_game if isinstance(session.last_game, Game) else None
            calls = engine.history.of(game.handle.number if game else None)
            story = tell(engine, level, self._result.name, "", calls)
            event = first_differing_event(engine, calls, level, game.kinds_read if game else ())
            self._told.append((story, event))
        return report
