"""Paying for a spell: with mana, and with the help of creatures."""

from dataclasses import dataclass

from engine.kernel.choices import ask, picked
from engine.kernel.entities import Entity
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.stack.effects import tap
from engine.stack.table import creatures, is_tapped, mana


@dataclass
class Cast(Event):
    player: int
    id: int
    mana: int

    def apply(self, state: State) -> None:
        state.add_to_counter(self.player, "mana", -self.mana)


def spare_mana(game: Game, spell: Entity) -> int:
    """What its player could pay beyond the printed cost. Below 0, they cannot afford it."""
    return mana(game, spell.player) + len(_helpers(game, spell)) - spell.card.stats["cost"]


def _helpers(game: Game, spell: Entity) -> tuple[int, ...]:
    if "muster" not in spell.card.stats:
        return ()
    return tuple(id for id in creatures(game, spell.player) if not is_tapped(game, id))


def _price(spell: Entity) -> int:
    return spell.card.stats["cost"] + spell.counter("x")  # [stack.x]


def pay(game: Game, id: int) -> None:
    spell = game.state.entities[id]
    price, helpers = _price(spell), _helpers(game, spell)
    if price and helpers:
        short = max(0, price - mana(game, spell.player))
        choice = Choice(spell.player, helpers, short, price, "payment", id)
        ask(game, choice, then=frame(_pay_with_help, id))
    else:
        game.emit(Cast(spell.player, id, price))


def _pay_with_help(game: Game, id: int) -> None:
    spell = game.state.entities[id]
    for helper in picked(game):
        tap(game, helper)
    game.emit(Cast(spell.player, id, _price(spell) - len(picked(game))))  # [stack.muster]


RULES = Ruleset(events=(Cast,))
