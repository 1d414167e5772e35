"""A game in progress: the one object that every rule is handed."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from engine.kernel.cards import Json, Library
from engine.kernel.events import Event
from engine.kernel.state import State

if TYPE_CHECKING:
    from engine.kernel.frames import Frame
    from engine.kernel.ruleset import Ruleset


@dataclass(slots=True)
class Game:
    state: State
    rules: Ruleset  # module 02
    log: list[Event] = field(default_factory=list)  # module 02
    stack: list[Frame] = field(default_factory=list)  # module 04
    # Whether anyone's Health may have fallen since deaths were last checked.
    needs_check: bool = True  # module 07
    # How many steps this action has run inside other steps.
    inner_steps: int = 0  # module 15
    # How much work has been done since an action was last judged or listed.
    effort: int = 0  # full set
    # Whatever has been worked out from the state since it last changed.
    memo: dict[Hashable, Any] = field(default_factory=dict)  # module 08

    def emit(self, event: Event) -> None:  # module 02
        """Apply an event and log it. This is the only way to change the state. [events.only]"""
        event.apply(self.state)
        self.log.append(event)
        if event.affects_health:  # module 07
            self.needs_check = True
        if self.memo and event.changes_state:  # module 08
            self.memo.clear()

    def announce(self, event: Event) -> None:  # module 06
        """Emit a private event that is only there to be heard, if any card is listening."""
        if self.state.active_abilities[event.kind]:
            self.emit(event)

    @property
    def now(self) -> int:  # module 08
        """A timestamp. The log only grows, so its length is a clock."""
        return len(self.log)

    def push(self, *frames: Frame) -> None:  # module 04
        """Have these run next, first to last, ahead of all that is already waiting."""
        self.stack.extend(frames[::-1])

    def copy(self) -> Game:  # module 02
        return replace(
            self,
            state=self.state.copy(),  # [events.copy]
            log=self.log.copy(),
            stack=self.stack.copy(),  # module 04
            inner_steps=0,  # module 15
            memo={},  # module 08
        )

    @classmethod
    def rebuild(cls, rules: Ruleset, library: Library, log: list[Json]) -> Game:  # module 02
        """Fold a log into a game. No rule runs: the events already say what the rules decided."""
        kinds = {event.kind: event for event in rules.events}
        game = cls(State(library), rules)
        for entry in log:
            game.emit(kinds[entry["event"]].from_json(entry))
        return game
