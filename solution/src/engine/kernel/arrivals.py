"""The order of play: each card that arrives is numbered, so that the oldest can go first."""

from engine.kernel.state import State
from engine.kernel.variables import Variable

_ARRIVALS = Variable(0)


def mark_arrival(state: State, id: int) -> None:
    """Make a card the youngest in the order of play."""
    _ARRIVALS.set(state, number := _ARRIVALS.get(state) + 1)
    state.update(id, order_of_play=number)
