"""Lists of costs: rehearsed on a copy of the game, and only then paid on the real one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Context


class Cost(Protocol):
    def pay(self, game: Game, context: Context) -> bool:
        """Pay, and say whether it could be paid in full."""


def can_pay(
    game: Game, context: Context, first: Callable[[Game], None], costs: Sequence[Cost]
) -> bool:
    """Whether all the costs could be paid, found by paying them on a copy of the game.

    Each cost changes what the next one finds, so the only honest test is to pay them.

    A copy has its own log and its own dice, and is thrown away. [cost.rehearsal]
    """
    rehearsal = game.copy()
    first(rehearsal)
    is_paid = all(cost.pay(rehearsal, context) for cost in costs)
    exert(game, rehearsal.effort - game.effort + len(game.log) // 100)  # full set
    return is_paid


def pay_all(game: Game, context: Context, costs: Sequence[Cost]) -> None:
    for cost in costs:  # [cost.list]
        cost.pay(game, context)
