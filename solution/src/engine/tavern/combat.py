"""Combat: who may attack whom, and the exchange of blows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State
from engine.kernel.triggers import Answer
from engine.tavern.health import deal_damage
from engine.tavern.keywords import has, read_keywords
from engine.tavern.phases import run_phases
from engine.tavern.table import BOARD, attack, hero, opponent


@dataclass(frozen=True)
class AttackDeclared(PrivateEvent):
    attacker: int
    defender: int

    def apply(self, state: State) -> None:
        # A turn number goes out of date by itself, where a flag would have to be cleared.
        state.set_counter(self.attacker, "attacked_on", state.turn)


@dataclass(frozen=True)
class Clashed(PrivateEvent):
    attacker: int
    defender: int


@dataclass(frozen=True)
class Attack(Command):
    attacker: int
    target: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        for attacker in _side(game, player):
            if _readiness_refusal(game, attacker) is None:
                yield from (cls(player, attacker, id) for id in _side(game, opponent(player)))

    def refusal(self, game: Game) -> Refusal | None:
        if self.attacker not in _side(game, self.player):
            return Refusal("NotYourAttacker", f"{self.attacker} is not yours to attack with.")
        return _readiness_refusal(game, self.attacker) or self._defender_refusal(game)

    def _defender_refusal(self, game: Game) -> Refusal | None:
        enemies = _side(game, opponent(self.player))
        if self.target not in enemies:  # [combat.target]
            return Refusal("IllegalTarget", f"{self.target} is not an enemy in play.")
        guards = [id for id in enemies if has(game, id, "taunt")]
        if guards and self.target not in guards:  # [combat.taunt]
            return Refusal("MustAttackTaunt", "A minion with Taunt is in the way.")
        return None

    def perform(self, game: Game) -> None:
        run_phases(
            game,
            frame(Game.emit, AttackDeclared(self.attacker, self.target)),
            frame(_trade_blows, self.attacker, self.target),
        )


def _side(game: Game, player: int) -> Sequence[int]:
    return (hero(player), *game.state.zone(player, BOARD))


def _readiness_refusal(game: Game, id: int) -> Refusal | None:
    """Whether a character could attack anything at all. [combat.readiness]"""
    attacker, turn = game.state.entities[id], game.state.turn
    if attack(game, id) == 0:
        return Refusal("NoAttack", "It has no Attack.")
    if attacker.counter("arrived_on") == turn and not has(game, id, "charge"):
        return Refusal("SummoningSick", "It arrived this turn.")
    if attacker.counter("attacked_on") == turn:
        return Refusal("AlreadyAttacked", "It has already attacked this turn.")
    return None


def _trade_blows(game: Game, attacker: int, defender: int) -> None:
    """Read both numbers, then deal both hits, in one step. [combat.simultaneous]"""
    blow, counterblow = attack(game, attacker), attack(game, defender)
    game.emit(Clashed(attacker, defender))
    deal_damage(game, defender, blow)
    deal_damage(game, attacker, counterblow)


def priority(events: Sequence[Event], answer: Answer) -> int:
    """Lower goes first: the defender answers a clash before anyone. [combat.defender-first]"""
    defenders = [event.defender for event in events if isinstance(event, Clashed)]
    return 0 if answer.source in defenders else 1


RULES = Ruleset(
    events=(AttackDeclared, Clashed),
    commands={"attack": Attack},
    words={"abilities.keywords": read_keywords},
)
