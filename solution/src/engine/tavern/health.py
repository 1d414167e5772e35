"""Damage, healing, Armor and fatigue. Every hit in the game goes through `deal_damage`."""

from dataclasses import dataclass

from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.tavern.interception import damage_taken
from engine.tavern.play_area import is_character
from engine.tavern.players import hero
from engine.tavern.table import damage


@dataclass
class Damaged(Event):
    target: int
    amount: int
    source: int

    affects_health = True  # module 07

    def apply(self, state: State) -> None:
        absorbed = min(self.amount, state.entities[self.target].counter("armor"))  # [hero.armor]
        if absorbed:
            state.add_to_counter(self.target, "armor", -absorbed)
        state.add_to_counter(self.target, "damage", self.amount - absorbed)


@dataclass
class Healed(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.target, "damage", -self.amount)


@dataclass
class ArmorGained(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.target, "armor", self.amount)


@dataclass
class Fatigued(Event):
    player: int
    amount: int

    def apply(self, state: State) -> None:
        state.set_counter(hero(self.player), "fatigue", self.amount)


def deal_damage(game: Game, source: int, target: int, amount: int) -> None:
    if not is_character(game, target):  # module 07
        return
    amount = damage_taken(game, source, target, amount)  # module 13
    if amount > 0:  # [effects.nothing]
        game.emit(Damaged(target, amount, source))


def heal(game: Game, target: int, amount: int) -> None:
    if not is_character(game, target):  # module 07
        return
    regained = min(amount, damage(game, target))  # [effects.heal-cap]
    if regained > 0:
        game.emit(Healed(target, regained))


def gain_armor(game: Game, target: int, amount: int) -> None:
    if amount > 0:
        game.emit(ArmorGained(target, amount))


def suffer_fatigue(game: Game, player: int) -> None:
    amount = game.state.entities[hero(player)].counter("fatigue") + 1  # [hero.fatigue]
    game.emit(Fatigued(player, amount))
    deal_damage(game, source=hero(player), target=hero(player), amount=amount)


RULES = Ruleset(events=(Damaged, Healed, ArmorGained, Fatigued))
