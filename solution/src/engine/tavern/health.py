"""Damage, healing, Armor and fatigue. Every hit in the game goes through `deal_damage`."""

from dataclasses import dataclass

from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.tavern.table import damage, hero


@dataclass(frozen=True)
class Damaged(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        absorbed = min(self.amount, state.entities[self.target].counter("armor"))  # [hero.armor]
        state.add_to_counter(self.target, "armor", -absorbed)
        state.add_to_counter(self.target, "damage", self.amount - absorbed)


@dataclass(frozen=True)
class Healed(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.target, "damage", -self.amount)


@dataclass(frozen=True)
class ArmorGained(Event):
    target: int
    amount: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.target, "armor", self.amount)


@dataclass(frozen=True)
class Fatigued(Event):
    player: int
    amount: int

    def apply(self, state: State) -> None:
        state.set_counter(hero(self.player), "fatigue", self.amount)


def deal_damage(game: Game, target: int, amount: int) -> None:
    if amount > 0:  # [effects.nothing]
        game.emit(Damaged(target, amount))


def heal(game: Game, target: int, amount: int) -> None:
    regained = min(amount, damage(game, target))  # [effects.heal-cap]
    if regained > 0:
        game.emit(Healed(target, regained))


def gain_armor(game: Game, target: int, amount: int) -> None:
    if amount > 0:
        game.emit(ArmorGained(target, amount))


def suffer_fatigue(game: Game, player: int) -> None:
    amount = game.state.entities[hero(player)].counter("fatigue") + 1  # [hero.fatigue]
    game.emit(Fatigued(player, amount))
    deal_damage(game, hero(player), amount)


RULES = Ruleset(events=(Damaged, Healed, ArmorGained, Fatigued))
