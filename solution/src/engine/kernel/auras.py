"""Auras: contributions that are never stored, only asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from engine.kernel.abilities import Ability
from engine.kernel.cards import Json
from engine.kernel.contributions import Contribution, Layer
from engine.kernel.filters import reads_only_rows
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Number, Reader, Selector, Value, Word
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import SELF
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

    @cached_property
    def reads_only_rows(self) -> bool:
        """Whether all that it does follows from which cards stand where, as with most auras."""
        return (
            reads_only_rows(self.to)
            and isinstance(self.bonus.amount, Number)
            and self.condition is None  # module 10
        )

    def reach(self, game: Game, source: int) -> Sequence[int]:
        """The cards that the aura applies to now. One look serves every card that asks."""
        if self.to is SELF and self.condition is None:  # module 12
            return (source,)
        memo = game.state.row_memo if self.reads_only_rows else game.memo
        reached: Sequence[int] | None = memo.get(key := (source, id(self)))
        if reached is None:
            # Auras that ask about each other in a circle find this, and not a loop.
            memo[key] = ()  # full set
            reached = memo[key] = self._select(game, Context.of(game, source))
        return reached

    def _select(self, game: Game, context: Context) -> Sequence[int]:
        if self.condition and not self.condition.holds(game, context):  # module 10
            return ()  # [aura.self]
        return self.to.select(game, context)


def follows_the_rows(game: Game, stat: str) -> bool:
    """Whether what the auras give to a stat can change only when the rows in play do."""
    for _, aura in game.state.active_abilities[stat]:  # noqa: SIM110 (`all` takes twice as long)
        if not aura.reads_only_rows:
            return False
    return True


def aura_contributions(game: Game, id: int, stat: str) -> list[Contribution]:
    """What the auras give one card, by layer, and within a layer oldest first."""
    if game.effort:  # full set
        exert(game, len(game.state.active_abilities[stat]))
    found = []
    for source, aura in game.state.active_abilities[stat]:  # [aura.zone]
        if id in aura.reach(game, source):  # [aura.continuous]
            bonus, holder = aura.bonus, game.state.entities[source]
            contribution = Contribution(
                stat,
                bonus.operation,
                bonus.amount.evaluate(game, Context(source, holder.player)),
                source,
                bonus.layer,
                holder.order_of_play,
                bonus.floor,  # module 15
            )
            found.append(contribution)
    return sorted(found, key=_in_order) if len(found) > 1 else found


_in_order = attrgetter("layer", "timestamp")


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
