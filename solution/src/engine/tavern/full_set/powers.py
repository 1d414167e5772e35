"""What auras do to a Hero Power: they change its cost, or lend it another power's text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.auras import Bonus
from engine.kernel.cards import Card
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.stats import stat

WORKS_AS = "worksAs"


@dataclass(frozen=True)
class OtherPower:
    """It stands where an aura has its amount."""

    name: str

    def evaluate(self, game: Game, context: Context) -> int:
        return 1


def power_under_auras(game: Game, id: int) -> Card:
    """A Hero Power's text and price as they are now. [set.power-auras]"""
    text = game.state.entities[id].card
    if lenders := game.state.active_abilities[WORKS_AS]:
        text = _lent_text(game, id, lenders) or text
    cost = stat(game, id, "cost")
    return text if cost == text.stats["cost"] else replace(text, stats={"cost": cost})


def _lent_text(game: Game, id: int, lenders: Iterable[tuple[int, Any]]) -> Card | None:
    youngest_first = sorted(lenders, key=lambda each: -game.state.entities[each[0]].order_of_play)
    names = (aura.bonus.amount.name for at, aura in youngest_first if id in aura.reach(game, at))
    return next((game.state.library[name] for name in names), None)


RULES = Ruleset(words={"aura.worksAs": lambda read, name: [Bonus(WORKS_AS, OtherPower(name))]})
