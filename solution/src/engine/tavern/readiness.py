"""Whether a character could attack anything at all."""

from engine.kernel.commands import Refusal
from engine.kernel.game import Game
from engine.kernel.memo import memoised
from engine.kernel.state import State
from engine.kernel.stats import stat
from engine.tavern.keywords import has
from engine.tavern.table import attack


@memoised
def readiness_refusal(game: Game, id: int) -> Refusal | None:
    """The first reason why a character cannot attack, if there is one. [combat.readiness]"""
    if attack(game, id) == 0:
        return Refusal("NoAttack", "It has no Attack.")
    if has(game, id, "cannotAttack"):  # full set
        return Refusal("CannotAttack", "It cannot attack.")  # [set.cannot-attack]
    if has(game, id, "frozen"):  # module 16
        return Refusal("Frozen", "It is Frozen.")  # [combat.freeze]
    return exhaustion_refusal(game, id)


def exhaustion_refusal(game: Game, id: int) -> Refusal | None:
    is_new = game.state.entities[id].counter("arrived_on") == game.state.turn
    if is_new and not has(game, id, "charge"):
        return Refusal("SummoningSick", "It arrived this turn.")
    if attacks_made(game.state, id) >= _attacks_allowed(game, id):
        return Refusal("AlreadyAttacked", "It has no attack left this turn.")
    return None


def attacks_made(state: State, id: int) -> int:
    # A count with a turn number goes out of date by itself. A flag would have to be cleared.
    attacker = state.entities[id]
    return attacker.counter("attacks") if attacker.counter("attacked_on") == state.turn else 0


def _attacks_allowed(game: Game, id: int) -> int:
    if allowed := stat(game, id, "attacksPerTurn"):  # module 20
        return allowed  # [combat.windfury]
    return 1
