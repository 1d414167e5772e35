"""Events: facts about what happened, each of which knows how it changes the state."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from engine.kernel.cards import Json
from engine.kernel.state import State


class Event:
    """A fact about what happened, which knows how it changes the state.

    Rules decide what happens and emit an event; `apply` only writes the decision down.

    Copies of a game share their events, so never assign to one. They are not frozen only because
    a frozen dataclass is slower to make, and a game makes hundreds.
    """

    public: ClassVar[bool] = True
    kind: ClassVar[str]
    changes_state: ClassVar[bool]  # module 08
    # Whether it can wound, destroy or move a maximum, and so calls for a check.
    affects_health: ClassVar[bool] = False  # module 07
    # Whether it only reports that something was stopped.
    is_prevention: ClassVar[bool] = False  # module 13

    def __init_subclass__(cls) -> None:
        cls.kind = cls.__name__ if cls.public else f"_{cls.__name__}"
        cls.changes_state = cls.apply is not Event.apply  # module 08

    def apply(self, state: State) -> None:
        """Change the state. Some events only announce something, and change nothing."""

    def to_json(self) -> Json:
        fields = {key: list(x) if isinstance(x, tuple) else x for key, x in vars(self).items()}
        return {"event": self.kind, **fields}

    @classmethod
    def from_json(cls, entry: Json) -> Event:
        fields = {key: tuple(x) if isinstance(x, list) else x for key, x in entry.items()}
        del fields["event"]
        return cls(**fields)


class PrivateEvent(Event):
    """Bookkeeping that a rebuild needs, and that the contract does not name."""

    public = False


@dataclass
class Created(PrivateEvent):
    name: str
    player: int

    def apply(self, state: State) -> None:
        state.add(state.library[self.name], self.player)


@dataclass
class Moved(PrivateEvent):
    id: int
    zone: str

    def apply(self, state: State) -> None:
        state.move(self.id, self.zone)


@dataclass
class CounterSet(PrivateEvent):
    id: int
    name: str
    value: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, self.name, self.value)


@dataclass
class Noted(PrivateEvent):  # module 07
    """A list of cards that a rule will want to look back at."""

    name: str
    ids: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.notes[self.name] = self.ids
