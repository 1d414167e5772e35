"""How a scenario came out."""

from dataclasses import dataclass
from typing import Any, Literal

from cardwright.course.modules import layer_name

Json = dict[str, Any]

# The last step of every scenario, and the rule that it tests whatever the scenario is about.
REPLAY = "the replay"
REPLAY_RULE = "events.only"


@dataclass
class Mismatch(Exception):
    """The first point at which a scenario and the game parted ways."""

    message: str
    expected: Any = None
    actual: Any = None
    # The scenario asks for something impossible, so this says nothing about the engine.
    authoring: bool = False
    # `expected` and `actual` are lists of events, each as a line of text.
    is_log: bool = False
    step: str = ""
    # The view at that point, if the game got as far as starting.
    board: Json | None = None
    # The later module that could play it, if that is all that is wrong.
    playable_from: int | None = None

    def __str__(self) -> str:
        text = f"{self.step}: {self.message}" if self.step else self.message
        return f"{text} See the rule {REPLAY_RULE}." if self.step == REPLAY else text


@dataclass(frozen=True)
class ScenarioResult:
    name: str
    status: Literal["passed", "failed", "unknown-card"]
    failure: Mismatch | None = None
    # What the scenario needs and the library lacks.
    missing: tuple[str, ...] = ()
    # Of several seeds, the first on which it did not pass.
    seed: int = 0

    @property
    def message(self) -> str:
        if self.missing:
            return f"Not in the library: {', '.join(self.missing)}."
        if self.seed:
            return f"with seed {self.seed}, {self.failure}"
        return str(self.failure or "")


@dataclass(frozen=True)
class Snapshot:
    """A game after one step, with ids renumbered so that any correct engine gives the same."""

    step: str
    refusal: str | None
    view: Json
    # The public events since set-up.
    log: list[Json]


def require(what: str, since: int | None, module: int) -> None:
    """Stop at a part of the format that `module` cannot play. `since` is None if none can."""
    if since is None:
        raise Mismatch(f"no module of this course can play {what} yet.", authoring=True)
    if since > module:
        message = f"{what} arrives in {layer_name(since)}, and this is {layer_name(module)}."
        raise Mismatch(message, authoring=True, playable_from=since)
