"""More control forms: for whom, how often and in how many steps other effects run."""

from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.dice import roll
from engine.kernel.frames import frame, run_at_once
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import (
    Condition,
    Context,
    Effect,
    Effects,
    Reader,
    Selector,
    Value,
    Word,
    run_effects,
)
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.tavern.health import Damaged, Healed
from engine.tavern.phases import check


@dataclass(frozen=True)
class AsOpponent:
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        swapped = context._replace(player=opponent(context.player))  # [set.as-opponent]
        run_effects(game, self.effects, swapped)


@dataclass(frozen=True)
class AsOwner:
    of: Selector
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        for id in self.of.select(game, context)[:1]:  # [set.as-owner]
            run_effects(game, self.effects, context._replace(player=game.state.entities[id].player))


@dataclass(frozen=True)
class AtRandom:
    options: tuple[Effects, ...]

    def apply(self, game: Game, context: Context) -> None:
        run_effects(game, self.options[roll(game, len(self.options))], context)  # [set.at-random]


@dataclass(frozen=True)
class AtOnce:
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        run_at_once(game, frame(run_effects, self.effects, context))  # [set.at-once]


@dataclass(frozen=True)
class Repeat:
    count: Value
    condition: Condition | None
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        _repeat(game, self, self.count.evaluate(game, context), context)


def _repeat(game: Game, loop: Repeat, left: int, context: Context) -> None:
    if left and (loop.condition is None or loop.condition.holds(game, context)):  # [set.repeat]
        exert(game, 1)
        game.push(frame(_repeat, loop, left - 1, context))
        run_effects(game, loop.effects, context)


@dataclass(frozen=True)
class ResolveDeaths:
    def apply(self, game: Game, context: Context) -> None:
        check(game)  # [set.resolve-deaths]


@dataclass(frozen=True)
class ForEachHit:
    """Wraps `damage` or `heal`, and goes on for each character that it really reached."""

    effect: Effect
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        before = game.now
        self.effect.apply(game, context)
        hits = [each for each in game.log[before:] if isinstance(each, Damaged | Healed)]
        turns = [context._replace(it=hit.target, amount=hit.amount) for hit in hits]
        game.push(*[frame(run_effects, self.then, turn) for turn in turns])  # [set.hit-then]


def _with_then_key(word: Word) -> Word:
    def read_hit(read: Reader, json: Json) -> Effect:
        effect: Effect = word(read, json)
        return ForEachHit(effect, read.effects(json["then"])) if "then" in json else effect

    return read_hit


RULES = Ruleset(
    words={
        "effect.asOpponent": lambda read, it: AsOpponent(read.effects(it["effects"])),
        "effect.asOwner": lambda read, it: AsOwner(
            read.selector(it["of"]), read.effects(it["effects"])
        ),
        "effect.atRandom": lambda read, it: AtRandom(tuple(map(read.effects, it["options"]))),
        "effect.atOnce": lambda read, it: AtOnce(read.effects(it["effects"])),
        "effect.repeat": lambda read, it: Repeat(
            read.value(it["count"]),
            read.condition(it["while"]) if "while" in it else None,
            read.effects(it["effects"]),
        ),
        "effect.resolveDeaths": lambda read, _: ResolveDeaths(),
    },
    extensions={"effect.damage": _with_then_key, "effect.heal": _with_then_key},
)
