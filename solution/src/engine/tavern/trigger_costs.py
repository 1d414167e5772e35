"""Triggers that take a target and have costs. The target comes first, since a cost may need it."""

from dataclasses import dataclass, replace

from engine.kernel.cards import Json
from engine.kernel.choices import ask, picked
from engine.kernel.costs import Cost, can_pay, pay_all
from engine.kernel.filters import Filter
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Effects, Reader, Word, run_effects
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Slot
from engine.kernel.triggers import Trigger
from engine.tavern.targeting import targetable


@dataclass(frozen=True)
class PaidText:
    """It is both the trigger's last condition and its last effect."""

    target: Filter | None
    costs: tuple[Cost, ...]
    effects: Effects

    def holds(self, game: Game, context: Context) -> bool:
        if self.target is None:
            return self._can_pay(game, context)  # [triggers.cost]
        return bool(self._targets(game, context))  # [triggers.target]

    def apply(self, game: Game, context: Context) -> None:
        if self.target is not None:
            choice = Choice(context.player, self._targets(game, context), least=1, most=1)
            ask(game, choice, then=frame(_aim_and_pay, self, context))
        elif self._can_pay(game, context):
            _pay(game, self, context)

    def _targets(self, game: Game, context: Context) -> tuple[int, ...]:
        """The legal ones for which the costs could be paid."""
        assert self.target is not None
        legal = self.target.among(game, context, targetable(game, context.player))
        return tuple(id for id in legal if self._can_pay(game, context._replace(targets=(id,))))

    def _can_pay(self, game: Game, context: Context) -> bool:
        return not self.costs or can_pay(game, context, lambda rehearsal: None, self.costs)


def _aim_and_pay(game: Game, text: PaidText, context: Context) -> None:
    # The target travels with the text. Its card may be attacking something else meanwhile.
    _pay(game, text, context._replace(targets=picked(game)))


def _pay(game: Game, text: PaidText, context: Context) -> None:
    pay_all(game, context, text.costs)
    run_effects(game, text.effects, context)


def _with_targets_and_costs(word: Word) -> Word:
    def read_trigger(read: Reader, json: Json) -> Trigger:
        is_plain = json.keys().isdisjoint(("target", "costs"))
        trigger: Trigger = word(read, [json if is_plain else json | {"effects": []}])[0]
        if is_plain:
            return trigger
        target = read.filter(json["target"]) if "target" in json else None
        read = read.meaning("selector.chosen", Slot(1)) if target else read
        costs = tuple(read.word("cost", each) for each in json.get("costs", ()))
        text = PaidText(target, costs, read.effects(json["effects"]))
        conditions, effects = (*trigger.conditions, text), (*trigger.effects, text)
        return replace(trigger, conditions=conditions, effects=effects)

    return lambda read, every: [read_trigger(read, json) for json in every]


RULES = Ruleset(extensions={"abilities.triggers": _with_targets_and_costs})
