"""Abilities that a card is given, rather than printed with."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.kernel.abilities import Ability
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.serialization import EventWithRecords
from engine.kernel.state import State


@dataclass
class Granted(EventWithRecords):
    id: int
    abilities: tuple[Ability, ...]
    timestamp: int

    def apply(self, state: State) -> None:
        state.update(self.id, abilities=state.entities[self.id].abilities + self.abilities)


def grant(game: Game, id: int, abilities: Iterable[Ability]) -> None:
    """Give a card abilities. A timestamp tells this grant from any other of the same text."""
    exert(game, len(game.state.entities[id].abilities) ** 2 // 2)  # full set
    stamped = tuple(replace(each, timestamp=game.now) for each in abilities)
    game.emit(Granted(id, stamped, game.now))


def moved_to_zone(abilities: Iterable[Ability], old: str, new: str) -> tuple[Ability, ...]:
    """The same text, working from another zone."""
    return tuple(replace(each, zone=new) if each.zone == old else each for each in abilities)


RULES = Ruleset(events=(Granted,))
