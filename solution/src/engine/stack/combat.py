"""Attackers, blockers, and the damage that they deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.kernel.boosts import has
from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.steps import STEP
from engine.kernel.zone_changes import is_new
from engine.stack.effects import deal_damage
from engine.stack.table import attack, creatures, health, is_tapped, seats_from

# A creature's part in combat is written on it, so leaving the board takes it out of combat.
# The notes only keep the order of the declarations.
_ATTACKERS, _BLOCKERS, _ATTACKED = "attackers", "blockers", "attacked players"


@dataclass
class AttackDeclared(Event):
    attacker: int
    target: int

    def apply(self, state: State) -> None:
        _declare(state, _ATTACKERS, self.attacker, against=self.target)
        state.set_counter(self.attacker, "tapped", 1)  # [stack.attack]
        state.notes[_ATTACKED] = (*state.notes.get(_ATTACKED, ()), self.target)


@dataclass
class BlockDeclared(Event):
    blocker: int
    attacker: int

    def apply(self, state: State) -> None:
        _declare(state, _BLOCKERS, self.blocker, against=self.attacker)
        state.set_counter(self.attacker, "blocked", 1)  # [stack.stays-blocked]


def _declare(state: State, side: str, id: int, against: int) -> None:
    state.update(id, targets=(against,))
    state.notes[side] = (*state.notes.get(side, ()), id)


@dataclass
class CombatEnded(PrivateEvent):
    def apply(self, state: State) -> None:
        for id in state.notes.pop(_ATTACKERS) + state.notes.pop(_BLOCKERS, ()):
            state.update(id, targets=())
            state.set_counter(id, "blocked", 0)
        del state.notes[_ATTACKED]


def attacked_players(game: Game) -> Sequence[int]:
    return game.state.notes.get(_ATTACKED, ())


def _opposite(game: Game, side: str, id: int) -> int | None:
    declared = id in game.state.notes.get(side, ())
    return next(iter(game.state.entities[id].targets), None) if declared else None


def attacking(game: Game, id: int) -> int | None:
    """The player whom it is attacking."""
    return _opposite(game, _ATTACKERS, id)


def blocking(game: Game, id: int) -> int | None:
    attacker = _opposite(game, _BLOCKERS, id)
    return None if attacker is None or attacking(game, attacker) is None else attacker


@dataclass
class Attack(Command):
    attacker: int
    target: int | None = None

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        if STEP.get(game.state) == "attack":
            yield from (cls(player, id) for id in creatures(game, player))

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := _declaration_refusal(game, "attack", self.player, self.attacker):
            return refusal
        if is_new(game.state, self.attacker) and not has(game, self.attacker, "swift"):
            return Refusal("SummoningSick", "It entered this turn.")  # [stack.attack]
        return None

    def legal_targets(self, game: Game) -> Sequence[int | None]:
        return seats_from(game, self.player)[1:]

    def target_refusal(self, game: Game) -> Refusal | None:
        if self.target not in self.legal_targets(game):
            return Refusal("IllegalTarget", "Only an opponent can be attacked.")
        return None

    def perform(self, game: Game) -> None:
        assert self.target is not None
        game.push(frame(Game.emit, AttackDeclared(self.attacker, self.target)))


@dataclass
class Block(Command):
    blocker: int
    attacker: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        for attacker in game.state.notes.get(_ATTACKERS, ()):
            yield from (cls(player, id, attacker) for id in creatures(game, player))

    def refusal(self, game: Game) -> Refusal | None:
        if refusal := _declaration_refusal(game, "block", self.player, self.blocker):
            return refusal
        if blocking(game, self.blocker) is not None:  # [stack.block]
            return Refusal("AlreadyBlocking", "It is blocking already.")
        if attacking(game, self.attacker) != self.player:
            return Refusal("IllegalTarget", f"{self.attacker} is not attacking you.")
        if has(game, self.attacker, "soaring") and not has(game, self.blocker, "soaring"):
            return Refusal("OutOfReach", "Only a soaring creature can block it.")
        return None

    def perform(self, game: Game) -> None:
        game.emit(BlockDeclared(self.blocker, self.attacker))


def _declaration_refusal(game: Game, step: str, player: int, id: int) -> Refusal | None:
    if STEP.get(game.state) != step:
        return Refusal("WrongTime", f"This is not the {step} step.")
    if id not in creatures(game, player):
        return Refusal("NotYourCreature", f"{id} is not a creature on your board.")
    return Refusal("Tapped", "It is tapped.") if is_tapped(game, id) else None


def deal_combat_damage(game: Game) -> None:
    """Work out every hit, and only then deal them. [stack.combat-damage]"""
    hits = [hit for id in game.state.notes[_ATTACKERS] for hit in _hits_around(game, id)]
    for target, amount in hits:
        deal_damage(game, target, amount)
    game.emit(CombatEnded())


def _hits_around(game: Game, attacker: int) -> Iterator[tuple[int, int]]:
    if (defender := attacking(game, attacker)) is None:
        return
    left = attack(game, attacker)
    if not game.state.entities[attacker].counter("blocked"):
        yield defender, left
    blockers = [id for id in game.state.notes.get(_BLOCKERS, ()) if blocking(game, id) == attacker]
    for id in blockers:
        share = left if id == blockers[-1] else min(left, health(game, id))
        left -= share
        yield id, share
    yield from ((attacker, attack(game, id)) for id in blockers)


RULES = Ruleset(
    events=(AttackDeclared, BlockDeclared, CombatEnded),
    commands={"attack": Attack, "block": Block},
)
