"""The story of a scenario, and of a capture."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.checking.plugin.capture import capture
from cardwright.checking.plugin.failure import Failure
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.captures.replaying import Divergence, Replay
from cardwright.play.driver.session import Scene
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.scenarios.results import Mismatch
from cardwright.web.viewer.filming import Json
from cardwright.web.viewer.story import Story, tell
from cardwright.web.viewer.verdicts import of_divergence, of_failure


def scenario_story(
    engine: Engine,
    cards: Sequence[Json],
    scenario: Json,
    module: int,
    seed: int = 0,
    known_failure: Mismatch | None = None,
) -> Story:
    """`known_failure` is shown if the play itself passes, as it does when only the text differs."""
    error: Exception | None
    try:
        result = play_scenario(engine, cards, scenario, module, seed)
        error = Mismatch(result.message, authoring=True) if result.missing else result.failure
    except Fault as fault:
        error = fault
    story = tell(engine, module, scenario["name"], scenario.get("why", ""))
    if failure := _as_failure(error or known_failure):
        story.verdict = of_failure(failure, scenario.get("rules", ()), story.events)
    return story


def capture_story(
    engine: Engine, title: str, replay: Replay, divergence: Divergence | None
) -> Story:
    """Of a replay that has just been run on this engine."""
    about = f"A captured game of {len(replay.capture.commands)} commands."
    story = tell(engine, replay.capture.opening.module, title, about)
    if replay.at >= 0:
        story.numbers = replay.recording.match.numbers
    if divergence:
        story.verdict = of_divergence(replay, divergence)
    return story


def _as_failure(error: Exception | None) -> Failure | None:
    return capture(error, Path(), Scene(None, None, {}), None, trusted_test=True) if error else None
