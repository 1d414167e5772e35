"""How a scenario came out."""

from dataclasses import dataclass
from typing import Literal

from cardwright.course.levels import Level, module_name
from cardwright.play.mismatch import Mismatch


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


def require(what: str, since: int | None, level: Level) -> None:
    """Stops at a part of the format that the level cannot play. `since` is None if none can."""
    if since is None:
        raise Mismatch(f"no module of this course can play {what} yet.", authoring=True)
    if since > level.module:
        message = f"{what} arrives in {module_name(since)}, and this is {level.name}."
        raise Mismatch(message, authoring=True, playable_from=since)
