"""Control forms: effects that decide which other effects run, and with what in mind."""

from dataclasses import dataclass

from engine.kernel.frames import frame
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Effects, Selector, Value, run_effects
from engine.kernel.ruleset import Ruleset


@dataclass(frozen=True)
class If:
    condition: Condition
    then: Effects
    otherwise: Effects

    def apply(self, game: Game, context: Context) -> None:
        holds = self.condition.holds(game, context)  # [values.condition]
        run_effects(game, self.then if holds else self.otherwise, context)


@dataclass(frozen=True)
class ForEach:
    among: Selector
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        turns = [context._replace(it=id) for id in self.among.select(game, context)]
        exert(game, len(turns))  # full set
        game.push(*(frame(run_effects, self.effects, turn) for turn in turns))  # [values.for-each]


@dataclass(frozen=True)
class Remember:
    value: Value
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        number = self.value.evaluate(game, context)  # [values.remembered]
        run_effects(game, self.effects, context._replace(remembered=number))


@dataclass(frozen=True)
class Remembered:
    def evaluate(self, game: Game, context: Context) -> int:
        return context.remembered


@dataclass(frozen=True)
class IfYouDo:
    attempt: Effects
    then: Effects

    def apply(self, game: Game, context: Context) -> None:
        game.push(
            frame(run_effects, self.attempt, context),
            frame(_run_if_anything_happened, len(game.log), self.then, context),
        )


def _run_if_anything_happened(game: Game, since: int, then: Effects, context: Context) -> None:
    # The log already knows, so no effect has to report whether it worked. [values.if-you-do]
    events = game.log[since:]
    events = [event for event in events if not event.is_prevention]  # module 13
    if any(event.public for event in events):
        run_effects(game, then, context)


@dataclass(frozen=True)
class AtMost:
    value: Value
    limit: Value

    def holds(self, game: Game, context: Context) -> bool:
        return self.value.evaluate(game, context) <= self.limit.evaluate(game, context)


RULES = Ruleset(
    words={
        "effect.if": lambda read, it: If(
            read.condition(it["condition"]),
            read.effects(it["then"]),
            read.effects(it.get("else", ())),
        ),
        "effect.forEach": lambda read, it: ForEach(
            read.selector(it["of"]), read.effects(it["effects"])
        ),
        "effect.remember": lambda read, it: Remember(
            read.value(it["value"]), read.effects(it["effects"])
        ),
        "effect.ifYouDo": lambda read, it: IfYouDo(
            read.effects([it["try"]]), read.effects(it["then"])
        ),
        "value.remembered": lambda read, _: Remembered(),
        "condition.atMost": lambda read, it: AtMost(
            read.value(it["value"]), read.value(it["limit"])
        ),
    }
)
