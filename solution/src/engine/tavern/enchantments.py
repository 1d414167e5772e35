"""Enchantments and silence, and what a changing maximum does to Health."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.auras import bonus_word, follows_the_rows
from engine.kernel.contributions import Enchanted
from engine.kernel.events import CounterSet, Event
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value, Word
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.state import State
from engine.kernel.stats import stat
from engine.tavern.play_area import in_play, in_reach, minions
from engine.tavern.table import attack, health


@dataclass
class StatsChanged(Event):
    id: int
    attack: int
    health: int


@dataclass
class Silenced(Event):
    id: int

    def apply(self, state: State) -> None:
        state.update(self.id, abilities=(), enchantments=())  # [silence.removes]


@dataclass(frozen=True)
class Enchant:
    stat: str
    operation: str
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        targets = in_reach(game, context, self.to)
        if self.operation == "add" and amount == 0:  # [effects.nothing]
            return
        for id in targets:
            game.emit(Enchanted(id, self.stat, self.operation, amount, context.source, game.now))
            if (self.stat, self.operation) == ("health", "set"):  # [enchant.health]
                game.emit(CounterSet(id, "damage", 0))
        targets = [id for id in targets if in_play(game, id)]  # full set
        _announce_stats(game, targets)


@dataclass(frozen=True)
class Silence:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        targets = [id for id in self.to.select(game, context) if id in minions(game)]
        enchanted = [id for id in targets if game.state.entities[id].enchantments]
        for id in targets:
            game.emit(Silenced(id))
        _announce_stats(game, enchanted)


def _announce_stats(game: Game, ids: Sequence[int]) -> None:
    settle_health(game)
    for id in ids:
        game.emit(StatsChanged(id, attack(game, id), health(game, id)))  # [enchant.announced]


def settle_health(game: Game) -> None:
    """Take any fall in a minion's maximum out of its damage first. [silence.health]

    This is the one fact about stats that depends on history, so each minion remembers the
    maximum that its damage is counted from. Whatever lowered it need not know.
    """
    for id in _with_a_changed_maximum(game):
        minion = game.state.entities[id]
        counters = minion.counters
        before = counters.get("damaged_from", minion.card.stats["health"])
        if (now := stat(game, id, "health")) == before:
            continue
        if now < before and counters.get("damage"):
            game.emit(CounterSet(id, "damage", max(0, counters["damage"] - (before - now))))
            now = stat(game, id, "health")  # An aura may depend on that damage.
        game.emit(CounterSet(id, "damaged_from", now))
        game.needs_check = True


def _with_a_changed_maximum(game: Game) -> Sequence[int]:
    """The minions whose maximum may not be the printed one, or may not have been until now."""
    if game.state.active_abilities["health"]:  # module 09
        return minions(game)
    cards = game.state.entities
    return [
        id for id in minions(game) if cards[id].enchantments or "damaged_from" in cards[id].counters
    ]


def _settle_after(game: Game, events: Sequence[Event]) -> None:  # module 09
    """Settle again, unless every maximum follows from rows that have not changed."""
    if "settled" not in game.state.row_memo:
        settle_health(game)
        if follows_the_rows(game, "health"):
            game.state.row_memo["settled"] = True


def enchant_word(stat: str, operation: str) -> Word:
    return lambda read, it: Enchant(
        stat, operation, read.selector(it["to"]), read.value(it["amount"])
    )


RULES = Ruleset(
    events=(StatsChanged, Silenced),
    words={
        "effect.gainAttack": enchant_word("attack", "add"),
        "effect.gainHealth": enchant_word("health", "add"),
        "effect.setAttack": enchant_word("attack", "set"),
        "effect.setHealth": enchant_word("health", "set"),
        "effect.multiplyAttack": enchant_word("attack", "multiply"),
        "aura.attack": bonus_word("attack"),  # module 09
        "aura.health": bonus_word("health"),  # module 09
        "effect.gainDurability": enchant_word("health", "add"),  # module 14
        "effect.silence": lambda read, it: Silence(read.selector(it["to"])),
    },
    after_step=(Reaction(_settle_after),),  # module 09
)
