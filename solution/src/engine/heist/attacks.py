"""An attack in three steps: declare, defend and resolve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.heist.gear import defeat
from engine.heist.prizes import Stolen
from engine.heist.table import HAUL, is_spent, is_unit, power, step_refusal
from engine.kernel.boosts import has
from engine.kernel.choices import ask, picked
from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event, Noted
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, State
from engine.kernel.steps import STEP, ActorSet, Passed, StepStarted
from engine.kernel.word_builders import boolean_test_word
from engine.kernel.zone_changes import is_new

_POWER_FOR_TWO_DICE = 6


class CurrentAttack(NamedTuple):
    """The attack in progress. It outlasts several actions, so it is state and not a frame."""

    attacker: int
    target: int
    blocked: int = 0


def current_attack(game: Game) -> CurrentAttack | None:
    noted = game.state.notes.get("attack")
    return CurrentAttack(*noted) if noted else None


def _is_attacking(game: Game, id: int) -> bool:
    """Whether a unit is the attacker in the attack in progress.

    A bonus "while attacking" is an aura that asks this, so nothing has to take it away.
    """
    now = current_attack(game)
    return now is not None and now.attacker == id and _has_stayed(game, id)  # [heist.attacking]


def _has_stayed(game: Game, id: int) -> bool:
    """Whether a unit in the attack is still there. One that left and came back lost its mark."""
    return is_unit(game, id) and bool(game.state.entities[id].counter("fighting"))


@dataclass
class AttackDeclared(Event):
    attacker: int
    target: int

    def apply(self, state: State) -> None:
        state.set_counters(self.attacker, spent=1, fighting=1)  # [heist.declare]
        state.set_counter(self.target, "fighting", 1)
        state.notes["attack"] = CurrentAttack(self.attacker, self.target)


@dataclass
class Blocked(Event):
    blocker: int

    def apply(self, state: State) -> None:
        state.set_counters(self.blocker, spent=1, fighting=1)  # [heist.block]
        state.notes["attack"] = CurrentAttack(state.notes["attack"][0], self.blocker, blocked=1)


def _unit_refusal(game: Game, step: str, player: int, id: int) -> Refusal | None:
    if refusal := step_refusal(game, step):
        return refusal
    if id not in game.state.zones[player, BOARD]:
        return Refusal("NotYourUnit", f"{id} is not a unit on your board.")
    return Refusal("Spent", "It is spent.") if is_spent(game, id) else None


@dataclass
class Attack(Command):
    attacker: int
    target: int | None = None

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        if STEP.get(game.state) == "main":
            yield from (cls(player, id) for id in game.state.zones[player, BOARD])

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := _unit_refusal(game, "main", self.player, self.attacker):
            return refusal
        if is_new(game.state, self.attacker) and not has(game, self.attacker, "eager"):
            return Refusal("SummoningSick", "It entered this turn.")
        return None

    def legal_targets(self, game: Game) -> Sequence[int | None]:
        them = opponent(self.player)
        exposed = [id for id in game.state.zones[them, BOARD] if is_spent(game, id)]
        return [them, *exposed]  # [heist.declare]

    def target_refusal(self, game: Game) -> Refusal | None:
        if self.target not in self.legal_targets(game):
            return Refusal("IllegalTarget", "Attack the rival, or one of their spent units.")
        return None

    def perform(self, game: Game) -> None:
        assert self.target is not None
        game.emit(StepStarted("declare"))
        declaration = frame(Game.emit, AttackDeclared(self.attacker, self.target))
        game.push(declaration, frame(_let_them_defend, opponent(self.player)))


def _let_them_defend(game: Game, defender: int) -> None:
    game.emit(StepStarted("defend"))
    game.emit(ActorSet(defender))  # [heist.defend]


@dataclass
class Block(Command):
    blocker: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        if STEP.get(game.state) == "defend":
            yield from (cls(player, id) for id in game.state.zones[player, BOARD])

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := _unit_refusal(game, "defend", self.player, self.blocker):
            return refusal
        if not has(game, self.blocker, "blocker"):  # [heist.block]
            return Refusal("NotABlocker", "It cannot block.")
        if (now := current_attack(game)) and now.blocked:
            return Refusal("AlreadyBlocked", "This attack has been blocked.")
        return None

    def perform(self, game: Game) -> None:
        game.push(frame(Game.emit, Blocked(self.blocker)))


class Pass(Command):
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        yield cls(player)

    def refusal(self, game: Game) -> Refusal | None:
        return step_refusal(game, "defend")

    def perform(self, game: Game) -> None:
        game.emit(Passed(self.player))
        game.emit(StepStarted("resolve"))
        game.push(frame(_resolve, self.player), frame(_end_the_attack))


def _resolve(game: Game, defender: int) -> None:
    attacker, target, _ = game.state.notes["attack"]
    if not _has_stayed(game, attacker):  # [heist.broken-off]
        return
    if target == defender:
        _ask_for_loot(game, attacker, defender)
    elif _has_stayed(game, target):
        ours, theirs = power(game, attacker), power(game, target)  # [heist.fight]
        if ours >= theirs:
            defeat(game, target)
        if theirs >= ours:
            defeat(game, attacker)


def _ask_for_loot(game: Game, attacker: int, victim: int) -> None:
    if strength := power(game, attacker):  # [heist.steal]
        count = 2 if strength >= _POWER_FOR_TWO_DICE else 1
        thief, loot = opponent(victim), game.state.zones[victim, HAUL]
        choice = Choice(thief, loot, count, count, "steal", attacker)
        ask(game, choice, then=frame(_take_the_picks, thief, attacker))


def _take_the_picks(game: Game, thief: int, attacker: int) -> None:
    for id in picked(game):
        game.emit(Stolen(thief, id, attacker))


def _end_the_attack(game: Game) -> None:
    game.emit(Noted("attack", ()))
    game.emit(StepStarted("main"))


RULES = Ruleset(
    events=(AttackDeclared, Blocked),
    commands={"attack": Attack, "block": Block, "pass": Pass},
    words={"filter.attacking": boolean_test_word(_is_attacking)},
)
