"""Whether a character could attack anything at all."""

from engine.kernel.commands import Refusal
from engine.kernel.game import Game
from engine.kernel.state import State
from engine.kernel.stats import stat
from engine.tavern.keywords import has
from engine.tavern.table import attack

_NO_ATTACK = Refusal("NoAttack", "It has no Attack.")
_SUMMONING_SICK = Refusal("SummoningSick", "It arrived this turn.")
_ALREADY_ATTACKED = Refusal("AlreadyAttacked", "It has no attack left this turn.")


def readiness_refusal(game: Game, id: int) -> Refusal | None:
    """The first reason why a character cannot attack, if there is one. [combat.readiness]"""
    if attack(game, id) == 0:
        return _NO_ATTACK
    if has(game, id, "cannotAttack"):  # full set
        return Refusal("CannotAttack", "It cannot attack.")  # [set.cannot-attack]
    if has(game, id, "frozen"):  # module 16
        return Refusal("Frozen", "It is Frozen.")  # [combat.freeze]
    return exhaustion_refusal(game, id)


def exhaustion_refusal(game: Game, id: int) -> Refusal | None:
    counters, turn = game.state.entities[id].counters, game.state.turn
    if counters.get("arrived_on") == turn and not has(game, id, "charge"):
        return _SUMMONING_SICK
    if counters.get("attacked_on") == turn and counters["attacks"] >= _attacks_allowed(game, id):
        return _ALREADY_ATTACKED
    return None


def attacks_made(state: State, id: int) -> int:
    # A count with a turn number goes out of date by itself. A flag would have to be cleared.
    attacker = state.entities[id]
    return attacker.counter("attacks") if attacker.counter("attacked_on") == state.turn else 0


def _attacks_allowed(game: Game, id: int) -> int:
    if allowed := stat(game, id, "attacksPerTurn"):  # module 20
        return allowed  # [combat.windfury]
    return 1
