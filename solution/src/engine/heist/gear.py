"""Gear, and the ways of leaving the board, since gear goes wherever its host goes."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.heist.table import GEAR, GONE, is_unit
from engine.kernel.decks import GRAVEYARD
from engine.kernel.entities import Entity
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.word_builders import boolean_test_word, each_selected_word
from engine.kernel.zone_changes import ReturnedToHand, relocate


@dataclass
class Equipped(Event):
    id: int
    host: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, GEAR)
        state.update(self.id, targets=(self.host,))


class GearPlaced(Equipped):
    """Gear is put on its host in set-up, where nothing is public."""

    public = False


@dataclass
class Defeated(Event):
    id: int

    def apply(self, state: State) -> None:
        is_leader = state.entities[self.id].card.type == "leader"
        relocate(state, self.id, GONE if is_leader else GRAVEYARD)  # [heist.gone] [heist.fresh]


@dataclass
class GearLost(Event):
    id: int

    def apply(self, state: State) -> None:
        relocate(state, self.id, GRAVEYARD)


def host_of(game: Game, id: int) -> int | None:
    return next(iter(game.state.entities[id].targets), None)


def _gear_on(game: Game, host: int) -> list[int]:
    carried = game.state.zones[game.state.entities[host].player, GEAR]
    return [id for id in carried if host_of(game, id) == host]


def defeat(game: Game, id: int) -> None:
    if is_unit(game, id):
        game.emit(Defeated(id))
        for gear in _gear_on(game, id):  # [heist.follow]
            game.emit(GearLost(gear))


def _return_to_hand(game: Game, id: int) -> None:
    entity = game.state.entities[id]
    if entity.card.type == "leader":
        defeat(game, id)  # [heist.gone]
    elif entity.zone in (BOARD, GEAR, GRAVEYARD):
        for each in (id, *_gear_on(game, id)):  # [heist.follow]
            game.emit(ReturnedToHand(entity.player, each))


def _is_equipped(game: Game, id: int) -> bool:
    return bool(_gear_on(game, id))


@dataclass(frozen=True)
class Host:
    """The host of the gear whose text is running, both as a selector and as a filter."""

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return game.state.entities[context.source].targets

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.id == host_of(game, context.source)


RULES = Ruleset(
    events=(Equipped, GearPlaced, Defeated, GearLost),
    words={
        "effect.defeat": each_selected_word(defeat),
        "effect.returnToHand": each_selected_word(_return_to_hand),
        "selector.host": lambda read, _: Host(),
        "filter.host": lambda read, _: Host(),
        "filter.equipped": boolean_test_word(_is_equipped),
    },
)
