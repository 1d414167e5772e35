"""The tavern's clock, and the `lasts` key that any giving word may carry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.language import Effect, Reader, Word
from engine.kernel.lifetimes import LEASES, Lasting, end_broken_leases, expire_due, use_up
from engine.kernel.ruleset import Reaction, Ruleset
from engine.tavern import enchantments, keyword_effects


def _start_of(turn: int) -> int:
    return 2 * turn


def _end_of(turn: int) -> int:
    return 2 * turn + 1


def _end_of_turn(game: Game, player: int) -> int:
    return _end_of(game.state.turn)


def _your_next_turn(game: Game, player: int) -> int:
    return _start_of(game.state.turn + (2 if game.state.current == player else 1))


def _end_of_enemy_turn(game: Game, player: int) -> int:
    return _end_of(game.state.turn + (1 if game.state.current == player else 0))


_DEADLINES = {  # [lifetime.turn]
    "endOfTurn": _end_of_turn,
    "yourNextTurn": _your_next_turn,
    "endOfEnemyTurn": _end_of_enemy_turn,
}


@dataclass(frozen=True)
class AfterTurns:
    """The end of the last of so many turns, or another deadline if that comes sooner."""

    turns: int
    sooner: Callable[[Game, int], int] | None

    def __call__(self, game: Game, player: int) -> int:
        last = _end_of(game.state.turn + self.turns - 1)  # [lifetime.turns]
        return min(last, self.sooner(game, player)) if self.sooner else last


def expire_at_start_of_turn(game: Game) -> None:
    expire_due(game, _start_of(game.state.turn))


def expire_at_end_of_turn(game: Game) -> None:
    expire_due(game, _end_of(game.state.turn))  # [enchant.temporary]


def use_up_discounts(game: Game, card: int) -> None:
    """Spend one use of each cost aura that reaches the card being paid for. [cost.limited]"""
    used = {
        (holder, aura.timestamp): None
        for holder, aura in game.state.active_abilities["cost"]
        if card in aura.reach(game, holder)
    }
    for holder, timestamp in used:
        use_up(game, holder, timestamp)


def _review_after_settling(game: Game, events: Sequence[Event]) -> None:
    """Look once more, since Health that has just been capped may have failed a condition."""
    while end_broken_leases(game):
        enchantments.settle_health(game)


def with_lasts_key(word: Word) -> Word:
    def read_lasting(read: Reader, json: Json) -> Effect:
        effect: Effect = word(read, json)
        if not (terms := json.get("lasts")):
            return effect
        condition = read.condition(terms["while"]) if "while" in terms else None
        deadline: Callable[[Game, int], int] | None = _DEADLINES.get(terms.get("until"))
        deadline = AfterTurns(terms["turns"], deadline) if "turns" in terms else deadline
        return Lasting(effect, deadline, terms.get("uses"), condition)

    return read_lasting


_GIVING = (enchantments.RULES | keyword_effects.RULES).words

RULES = Ruleset(
    extensions={name: with_lasts_key for name in _GIVING if name.startswith("effect.")},
    after_step=(Reaction(_review_after_settling, waits_for=LEASES),),
)
