"""Where a card may be played from. Each permission is an ability that works in its own zone."""

from dataclasses import dataclass

from engine.kernel.abilities import Ability
from engine.kernel.decks import GRAVEYARD
from engine.kernel.game import Game
from engine.kernel.language import Reader
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND
from engine.kernel.zone_changes import Renewed

PLAYABLE = "playable"


@dataclass(frozen=True)
class Barred(Ability):
    """The card cannot be played from the hand."""


def playable_from_any_zone(game: Game, player: int) -> list[int]:
    """The cards that a player may play. No graveyard or deck has to be searched for them."""
    own = [
        (id, isinstance(ability, Barred))
        for id, ability in game.state.active_abilities[PLAYABLE]  # [cost.zones] [cost.any-zone]
        if game.state.entities[id].player == player
    ]
    hand = [id for id in game.state.zones[player, HAND] if (id, True) not in own]
    return [*hand, *dict.fromkeys(id for id, is_barred in own if not is_barred)]


def leave_the_dead_behind(game: Game, id: int) -> None:
    """A minion or weapon that is played from a graveyard is as printed. [cost.any-zone]"""
    card = game.state.entities[id]
    if card.zone == GRAVEYARD and card.card.type != "spell":
        game.emit(Renewed(id))


def _read_zones(read: Reader, zones: list[str]) -> list[Ability]:
    others = [Ability(zone, PLAYABLE) for zone in zones if zone != HAND]
    return others if HAND in zones else [*others, Barred(HAND, PLAYABLE)]


RULES = Ruleset(
    events=(Renewed,),
    words={
        "abilities.alsoPlayableFrom": lambda read, zone: [Ability(zone, PLAYABLE)],
        "abilities.playableFrom": _read_zones,
    },
)
