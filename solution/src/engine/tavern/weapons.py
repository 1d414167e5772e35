"""Weapons. Durability is Health under another name, so enchanting and destroying already work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.kernel.arrivals import mark_arrival
from engine.kernel.cards import Card
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.grants import moved_to_zone
from engine.kernel.interceptors import Proposal, intercept
from engine.kernel.language import Context, Reader
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, State
from engine.tavern.death import is_dying
from engine.tavern.play_area import WEAPON
from engine.tavern.players import hero


@dataclass
class Equipped(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, WEAPON)
        mark_arrival(state, self.id)


@dataclass
class DurabilityLost(Event):
    id: int

    affects_health = True

    def apply(self, state: State) -> None:
        state.add_to_counter(self.id, "damage", 1)


@dataclass
class WeaponDestroyed(Event):
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)


def equip(game: Game, id: int) -> None:
    player = game.state.entities[id].player
    for old in game.state.zones[player, WEAPON]:  # [hero.weapon]
        game.emit(WeaponDestroyed(old))
    game.emit(Equipped(player, id))


def wear_weapon(game: Game, attacker: int, defender: int) -> None:
    player = game.state.entities[attacker].player
    if attacker == hero(player):
        for weapon in game.state.zones[player, WEAPON]:
            if intercept(game, Proposal("weaponWear", defender, weapon, 1)) is None:  # full set
                return  # [set.wear]
            game.emit(DurabilityLost(weapon))  # [hero.weapon]


def remove_broken_weapons(game: Game) -> bool:
    held = game.state.zones[0, WEAPON] + game.state.zones[1, WEAPON]
    broken = [id for id in held if is_dying(game, id)]
    for weapon in broken:
        game.emit(WeaponDestroyed(weapon))
    return bool(broken)


@dataclass(frozen=True)
class Equip:
    name: str

    def apply(self, game: Game, context: Context) -> None:
        equip(game, create(game, self.name, context.player))


@dataclass(frozen=True)
class Weapon:
    friendly: bool

    def select(self, game: Game, context: Context) -> Sequence[int]:
        player = context.player if self.friendly else opponent(context.player)
        return game.state.zones[player, WEAPON]


def _as_weapon(read: Reader, durability: int) -> list[Callable[[Card], Card]]:
    def reshape(card: Card) -> Card:
        abilities = moved_to_zone(card.abilities, BOARD, WEAPON)  # [hero.weapon-text]
        return replace(card, stats={**card.stats, "health": durability}, abilities=abilities)

    return [reshape]


RULES = Ruleset(
    events=(Equipped, DurabilityLost, WeaponDestroyed),
    words={
        "card.durability": _as_weapon,
        "effect.equip": lambda read, it: Equip(it["card"]),
        "selector.friendlyWeapon": lambda read, _: Weapon(friendly=True),
        "selector.enemyWeapon": lambda read, _: Weapon(friendly=False),
    },
)
