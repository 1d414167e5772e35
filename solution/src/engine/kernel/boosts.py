"""Boosts: whatever an aura can give, given once. A keyword is a stat that is above 0."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.kernel.auras import Bonus
from engine.kernel.cards import Json
from engine.kernel.contributions import Enchanted
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.language import Context, Effect, Number, Reader, Selector, Word
from engine.kernel.lifetimes import Lasting, expire_due
from engine.kernel.ruleset import Ruleset
from engine.kernel.stats import stat


@dataclass
class Boosted(Event):
    id: int


@dataclass(frozen=True)
class Boost:
    to: Selector
    bonuses: tuple[Bonus, ...]
    reaches: Callable[[Game, int], bool]

    def apply(self, game: Game, context: Context) -> None:
        amounts = [(each.stat, each.amount.evaluate(game, context)) for each in self.bonuses]
        for id in self.to.select(game, context):
            if self.reaches(game, id):
                for name, amount in amounts:
                    game.emit(Enchanted(id, name, "add", amount, context.source, game.now))
                game.emit(Boosted(id))


def boost_word(reaches: Callable[[Game, int], bool]) -> Word:
    """The word `boost`, in a game where these are the things that can be boosted."""

    def read_boost(read: Reader, json: Json) -> Effect:
        boost = Boost(read.selector(json["to"]), tuple(read.keys("aura", json)), reaches)
        return for_this_turn(boost) if "until" in json else boost

    return read_boost


def for_this_turn(effect: Effect) -> Effect:
    return Lasting(effect, deadline=_this_turn, uses=None, condition=None)


def _this_turn(game: Game, player: int) -> int:
    return game.state.turn


def expire_turn_boosts(game: Game) -> None:
    expire_due(game, game.state.turn)


def printed_stats(file: Json, names: Iterable[str]) -> dict[str, int]:
    """A card file's stats. A flag such as `quick` is a stat of 1, and so is each keyword."""
    numbers = {name: int(file[name]) for name in names if name in file}
    return numbers | dict.fromkeys(file.get("keywords", ()), 1)


def has(game: Game, id: int, keyword: str) -> bool:
    return stat(game, id, keyword) > 0


RULES = Ruleset(
    events=(Boosted,),
    words={"aura.keywords": lambda read, names: [Bonus(name, Number(1)) for name in names]},
)
