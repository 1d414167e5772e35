"""Combat: who may attack whom, and the exchange of blows."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.cards import Json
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
from engine.tavern.keywords import holders, without_the_hidden
from engine.tavern.phases import run_phases
from engine.tavern.play_area import is_character
from engine.tavern.readiness import attacks_made, readiness_refusal
from engine.tavern.table import attack
from engine.tavern.weapons import wear_weapon


@dataclass
class AttackDeclared(PrivateEvent):
    attacker: int
    defender: int

    def apply(self, state: State) -> None:
        state.set_counters(
            self.attacker,
            attacks=attacks_made(state, self.attacker) + 1,
            attacked_on=state.turn,
            attacking=1,  # full set
        )
        state.update(self.attacker, targets=(self.defender,))


@dataclass
class Clashed(PrivateEvent):
    attacker: int
    defender: int


@dataclass
class Attack(Command):
    attacker: int
    target: int | None = None

    @classmethod
    def legal(cls, game: Game, stem: Json) -> list[Json]:
        player = stem["player"]
        ready = [id for id in _side(game, player) if readiness_refusal(game, id) is None]
        targets = _defenders(game, player) if ready else ()
        return [
            {"action": "attack", "player": player, "attacker": id, "target": target}
            for id in ready
            for target in targets
        ]

    def refusal(self, game: Game) -> Refusal | None:
        if self.attacker not in _side(game, self.player):
            return Refusal("NotYourAttacker", f"{self.attacker} is not yours to attack with.")
        return readiness_refusal(game, self.attacker)

    def target_refusal(self, game: Game) -> Refusal | None:
        if self.target in _defenders(game, self.player):
            return None
        if self.target in _attackable(game, self.player):
            return Refusal("MustAttackTaunt", "A minion with Taunt is in the way.")
        return Refusal("IllegalTarget", f"{self.target} is not an enemy that can be attacked.")

    def perform(self, game: Game) -> None:
        assert self.target is not None
        lose_keyword(game, self.attacker, "stealth")  # module 18
        run_phases(
            game,
            frame(Game.emit, AttackDeclared(self.attacker, self.target)),
            frame(_deal_combat_damage, self.attacker),
        )


def _side(game: Game, player: int) -> Sequence[int]:
    """A player's hero, whose id is the player's number, and their minions."""
    return (player, *game.state.zones[player, BOARD])


def _attackable(game: Game, attacking: int) -> Sequence[int]:
    enemies = _side(game, opponent(attacking))  # [combat.target]
    enemies = without_the_hidden(game, enemies, attacking)  # module 13
    return enemies


@memoised
def _defenders(game: Game, attacking: int) -> Sequence[int]:
    """Whom a player may attack."""
    enemies, taunting = _attackable(game, attacking), holders(game, "taunt")
    taunts = [id for id in enemies if id in taunting and is_minion(game, id)]
    return taunts or enemies  # [combat.taunt]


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
