"""All that the viewer's page is given: a recorded game, its cards, and what went wrong in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardwright.course.levels import Level
from cardwright.engines.connection import Engine
from cardwright.engines.history import Call
from cardwright.play.differences import Row
from cardwright.play.views import named_in
from cardwright.support.json_values import Json
from cardwright.web.viewer.faces import faces_of
from cardwright.web.viewer.timeline import TimelineStep, record_timeline


@dataclass(frozen=True)
class FailureView:
    """A failure, as the page shows it."""

    label: str
    summary: str
    rows: Sequence[Row] = ()
    # Under each heading, text to be shown as it is: the failing line, what was printed.
    notes: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    # The public event at which it first differs, counted from 0. None is the end of the game.
    event: int | None = None
    # The engine's own part of a traceback, outermost first: a place, and then its line of code.
    frames: Sequence[str] = ()
    advice: str = ""
    # The file and section that teach this.
    lesson: str = ""
    # The title of the known misconception that this looks like, and its hint.
    misconception: tuple[str, str] | None = None


@dataclass
class Story:
    title: str
    about: str
    steps: list[TimelineStep]
    names: dict[int, str]
    faces: dict[str, Json]
    verdict: FailureView | None = None
    # The numbers that the verdict knows cards by, if they are not the engine's ids.
    numbers: Mapping[int, int] | None = None


def tell(engine: Engine, level: Level, title: str, about: str, calls: Sequence[Call]) -> Story:
    """Of the game that these calls made. It frees the engine's games."""
    steps = record_timeline(engine, calls, level)
    views = [[step.view, *(moment.view for moment in step.moments)] for step in steps]
    names = dict(named_in(views))
    faces = faces_of(set(names.values()), calls[0].arguments[0], level.game) if names else {}
    return Story(title, about, steps, names, faces)
