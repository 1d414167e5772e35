"""Combat: who may attack whom, and the exchange of blows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.kernel.commands import Command, Refusal
from engine.kernel.events import CounterSet, Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.memo import memoised
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, State
from engine.kernel.triggers import PendingTrigger
from engine.tavern.characters import is_minion
from engine.tavern.health import deal_damage
from engine.tavern.keyword_effects import lose_keyword
from engine.tavern.keywords import has, is_untargetable
from engine.tavern.phases import run_phases
from engine.tavern.play_area import is_character
from engine.tavern.players import hero
from engine.tavern.readiness import attacks_made, readiness_refusal
from engine.tavern.table import attack
from engine.tavern.weapons import wear_weapon


@dataclass
class AttackDeclared(PrivateEvent):
    attacker: int
    defender: int

    def apply(self, state: State) -> None:
        state.set_counter(self.attacker, "attacks", attacks_made(state, self.attacker) + 1)
        state.set_counter(self.attacker, "attacked_on", state.turn)
        state.update(self.attacker, targets=(self.defender,))
        state.set_counter(self.attacker, "attacking", 1)  # full set


@dataclass
class Clashed(PrivateEvent):
    attacker: int
    defender: int


@dataclass
class Attack(Command):
    attacker: int
    target: int | None = None

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, id) for id in _side(game, player) if not readiness_refusal(game, id))

    def refusal(self, game: Game) -> Refusal | None:
        if self.attacker not in _side(game, self.player):
            return Refusal("NotYourAttacker", f"{self.attacker} is not yours to attack with.")
        return readiness_refusal(game, self.attacker)

    def target_refusal(self, game: Game) -> Refusal | None:
        if self.target not in _attackable(game, self.player):  # [combat.target]
            return Refusal("IllegalTarget", f"{self.target} is not an enemy that can be attacked.")
        if self.target not in self.legal_targets(game):
            return Refusal("MustAttackTaunt", "A minion with Taunt is in the way.")
        return None

    def legal_targets(self, game: Game) -> Sequence[int | None]:
        return _taunts(game, self.player) or _attackable(game, self.player)  # [combat.taunt]

    def perform(self, game: Game) -> None:
        assert self.target is not None
        lose_keyword(game, self.attacker, "stealth")  # module 18
        run_phases(
            game,
            frame(Game.emit, AttackDeclared(self.attacker, self.target)),
            frame(_deal_combat_damage, self.attacker),
        )


def _side(game: Game, player: int) -> Sequence[int]:
    return (hero(player), *game.state.zones[player, BOARD])


@memoised
def _attackable(game: Game, attacking: int) -> Sequence[int]:
    enemies = _side(game, opponent(attacking))
    enemies = [id for id in enemies if not is_untargetable(game, id, attacking)]  # module 13
    return enemies


@memoised
def _taunts(game: Game, attacking: int) -> Sequence[int]:
    enemies = _attackable(game, attacking)
    return [id for id in enemies if has(game, id, "taunt") and is_minion(game, id)]


def _deal_combat_damage(game: Game, attacker: int) -> None:
    """Read both numbers, then deal both hits, in one step. [combat.simultaneous]"""
    game.push(frame(Game.emit, CounterSet(attacker, "attacking", 0)))  # full set
    aim = game.state.entities[attacker].targets
    if not (aim and is_character(game, attacker) and is_character(game, aim[0])):  # module 14
        return  # [combat.declared]
    if game.state.entities[attacker].player != game.state.current:  # module 19
        return  # [identity.control]
    [defender] = aim
    blow, counterblow = attack(game, attacker), attack(game, defender)
    counterblow = counterblow if is_minion(game, defender) else 0  # module 14
    game.emit(Clashed(attacker, defender))
    deal_damage(game, attacker, defender, blow)
    deal_damage(game, defender, attacker, counterblow)
    wear_weapon(game, attacker, defender)  # module 14


def trigger_priority(events: Sequence[Event], pending: PendingTrigger) -> int:
    """A trigger's sort key: lower goes first.

    The defender answers a clash before anyone. [combat.defender-first]
    """
    defenders = [event.defender for event in events if isinstance(event, Clashed)]
    return 0 if pending.source in defenders else 1


RULES = Ruleset(events=(AttackDeclared, Clashed), commands={"attack": Attack})
