"""The story of a scenario, and of a capture."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.checking.failure import Failure
from cardwright.checking.plugin.diagnosis import as_failure
from cardwright.course.levels import Level
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.captures.replaying import Divergence, Replay
from cardwright.play.differences import first_differing
from cardwright.play.driver.session import Scene
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.play import play_scenario
from cardwright.support.json_values import Json
from cardwright.web.viewer.first_difference import first_differing_event
from cardwright.web.viewer.story import Story, tell
from cardwright.web.viewer.verdicts import of_divergence, of_failure


def scenario_story(
    engine: Engine,
    cards: Sequence[Json],
    scenario: Json,
    level: Level,
    seed: int = 0,
    known_failure: Mismatch | None = None,
) -> Story:
    """`known_failure` is shown if the play itself passes, as it does when only the text differs."""
    error: Exception | None
    try:
        result = play_scenario(engine, cards, scenario, level, seed)
        error = Mismatch(result.message, authoring=True) if result.missing else result.failure
    except Fault as fault:
        error = fault
    calls = engine.history.of()
    story = tell(engine, level, scenario["name"], scenario.get("why", ""), calls)
    if failure := _as_failure(error or known_failure):
        event = None if failure.in_replay else first_differing_event(engine, calls, level)
        if event is None and isinstance(error, Mismatch) and error.is_log and not failure.in_replay:
            event = _unexpected_event(story, error)
        story.verdict = of_failure(failure, scenario.get("rules", ()), event)
    return story


def capture_story(
    engine: Engine, title: str, replay: Replay, divergence: Divergence | None
) -> Story:
    """Of a replay that has just been run on this engine."""
    about = f"A captured game of {len(replay.capture.commands)} commands."
    story = tell(engine, replay.capture.opening.level, title, about, engine.history.of())
    if replay.at >= 0:
        story.numbers = replay.recording.match.numbering.numbers
    if divergence:
        story.verdict = of_divergence(replay, divergence)
    return story


def _unexpected_event(story: Story, mismatch: Mismatch) -> int | None:
    """The reference does as the engine did, so the scenario's own log is all there is to go by."""
    index = first_differing(mismatch.expected, mismatch.actual)
    in_setup = sum(len(step.moments) for step in story.steps if step.action is None)
    return None if index is None else in_setup + min(index, len(mismatch.actual) - 1)


def _as_failure(error: Exception | None) -> Failure | None:
    return (
        as_failure(error, Path(), Scene(None, None, {}), None, trusted_test=True) if error else None
    )
