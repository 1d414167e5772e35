"""Auras: contributions that are never stored, only asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.abilities import Ability
from engine.kernel.cards import Json
from engine.kernel.contributions import Contribution, Layer
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Reader, Selector, Value, Word
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD

AURA_LAYER = Layer(2, "aura")


class Bonus(NamedTuple):
    """What an aura does to one stat."""

    stat: str
    amount: Value
    operation: str = "add"
    layer: Layer = AURA_LAYER  # [aura.after-enchantments]
    floor: int = 0  # module 15


@dataclass(frozen=True)
class Aura(Ability):
    """Gives a bonus to whatever it reaches at the moment of asking. Its key is the stat."""

    to: Selector
    bonus: Bonus
    condition: Condition | None = None  # module 10

    def reach(self, game: Game, source: int) -> Sequence[int]:
        """The cards that the aura applies to now.

        One look round the table serves every card that asks, until the game changes.
        """
        key = ("reach", source, id(self))
        reached: Sequence[int] | None = game.memo.get(key)
        if reached is None:
            reached = game.memo[key] = self._select(game, Context.of(game, source))
        return reached

    def _select(self, game: Game, context: Context) -> Sequence[int]:
        if self.condition and not self.condition.holds(game, context):  # module 10
            return ()  # [aura.self]
        return self.to.select(game, context)


def aura_contributions(game: Game, id: int, stat: str) -> list[Contribution]:
    found = []
    for source, aura in game.state.active_abilities[stat]:  # [aura.zone]
        if id in aura.reach(game, source):  # [aura.continuous]
            contribution = Contribution(
                stat=stat,
                operation=aura.bonus.operation,
                amount=aura.bonus.amount.evaluate(game, Context.of(game, source)),
                source=source,
                layer=aura.bonus.layer,
                timestamp=game.state.entities[source].order_of_play,
                floor=aura.bonus.floor,  # module 15
            )
            found.append(contribution)
    return found


def _read_auras(read: Reader, auras: list[Json]) -> list[Aura]:
    """Compile a card's auras. There is no code to apply or remove one, because none is needed."""
    return [
        Aura(
            zone=each.get("zone", BOARD),  # [aura.zone]
            key=bonus.stat,
            to=read.selector(each["to"]),
            bonus=bonus,
            condition=read.condition(each["while"]) if "while" in each else None,  # module 10
        )
        for each in auras
        for bonus in read.keys("aura", each)
    ]


def bonus_word(stat: str) -> Word:
    """The word for a key of an aura, such as `attack`."""
    return lambda read, amount: [Bonus(stat, read.value(amount))]


RULES = Ruleset(words={"abilities.auras": _read_auras})
