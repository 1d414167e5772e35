"""Scenario files as pytest sees them: one test a scenario."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from cardwright.checking.origin import course_origin
from cardwright.course.registry import game_of
from cardwright.documents.mentions import with_optional_cards
from cardwright.engines.faults import SetUpWrongly
from cardwright.play.driver.session import Session
from cardwright.support.errors import BadInput

SessionFor = Callable[[pytest.Item, str], Session]

_SCENARIO_KEY = re.compile(rb"\b(scenarios?|expect|steps)\b", re.IGNORECASE)


def looks_like_scenarios(file: Path) -> bool:
    """Whether a learner meant a JSON file, which may not even parse, to hold scenarios."""
    with file.open("rb") as stream:
        start = stream.read(1 << 16)
    return _SCENARIO_KEY.search(start.replace(b"\0", b"")) is not None  # Zeros: UTF-16.


class ScenarioFile(pytest.File):
    def __init__(self, *, session_for: SessionFor, trusted: bool, **keys: Any) -> None:
        super().__init__(**keys)
        self.trusted = trusted
        self.content: dict[str, Any] = {}
        self._session_for = session_for

    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.content = self._read()
        except BadInput as error:
            # An error in collection would stop every other test from running.
            yield UnreadableFile.from_parent(self, name="file", error=error)
            return
        for scenario in self.content["scenarios"]:
            yield ScenarioTest.from_parent(
                self, name=scenario["name"], scenario=scenario, session_for=self._session_for
            )

    def _read(self) -> Any:
        if self.trusted:  # `verify-course` has checked it, and jsonschema is slow to import.
            return json.loads(self.path.read_bytes())
        from cardwright.documents.scenarios import read_scenario_file

        return read_scenario_file(self.path)


class ScenarioTest(pytest.Item):
    def __init__(self, *, scenario: dict[str, Any], session_for: SessionFor, **keys: Any) -> None:
        super().__init__(**keys)
        self.scenario = scenario
        self._session_for = session_for
        self.purpose: str = scenario["why"]
        self.add_marker(pytest.mark.rule(*scenario["rules"]))

    def runtest(self) -> None:
        from cardwright.play.scenarios.pinning import require_pinned_text
        from cardwright.play.scenarios.play import play_scenario

        file = self.parent.content if isinstance(self.parent, ScenarioFile) else {}
        session = self._session_for(self, game_of(file).name)
        session.left_out.require_none_for(self.scenario)
        # The module that brings in `rebuild`, or a new game, has stages that come before it.
        level, is_the_courses = session.level, course_origin(self.path) is not None
        brings_rebuild = "rebuild" not in level.before.contract.calls and not level.is_first
        replay = not (brings_rebuild or (is_the_courses and level.is_first))
        cards = [dict(card) for card in session.cards]
        if isinstance(self.parent, ScenarioFile) and not self.parent.trusted:
            cards = with_optional_cards(cards, level, self.scenario)
        result = play_scenario(session.engine, cards, self.scenario, level, replay=replay)
        if is_the_courses and result.failure and result.failure.board:
            # The course's scenarios are sound. If a started game cannot go on, that is the engine.
            result.failure.authoring = False
        if result.status != "passed":
            raise result.failure or SetUpWrongly(result.message)
        if isinstance(self.parent, ScenarioFile):
            require_pinned_text(Session(session.engine, level, cards), self.parent.content)

    def steps_through(self, last: str) -> tuple[str, ...]:
        """The actions in words, as far as the step that is described by `last`."""
        from cardwright.play.scenarios.steps import describe_step, is_action

        actions = []
        for number, step in enumerate(self.scenario.get("steps", ()), start=1):
            if is_action(step):
                actions.append(describe_step(number, step))
            if describe_step(number, step) == last:
                break
        return () if last == "set-up" else tuple(actions)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class UnreadableFile(pytest.Item):
    def __init__(self, *, error: BadInput, **keys: Any) -> None:
        super().__init__(**keys)
        self._error = error

    def runtest(self) -> None:
        raise self._error

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
