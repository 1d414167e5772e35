"""Playing a surprise drop on a student's engine, so that nothing it says reaches the student."""

from collections.abc import Iterator

from cardwright.engines.spec import EngineSpec
from cardwright.grading.private_engine import private_engine
from cardwright.grading.result import PlayOutcome
from cardwright.grading.surprise.proof import ProvedDrop, play_on


def play_privately(spec: EngineSpec, proved: ProvedDrop) -> Iterator[PlayOutcome]:
    """Only an outcome's `detail` holds the engine's words."""
    with private_engine(spec, f"the surprise drop {proved.drop.name}") as engine:
        yield from play_on(engine, proved)
