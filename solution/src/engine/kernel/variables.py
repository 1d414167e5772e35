"""Variables: the parts of a game's state that belong to one mechanic."""

from typing import Generic, TypeVar

from engine.kernel.state import State

T = TypeVar("T")


class Variable(Generic[T]):
    """A key to one value in each game's state. With one, a mechanic needs no field there.

    Copies of a game share the value, so it must be immutable. Only an event may set it.
    """

    def __init__(self, initial: T) -> None:
        self._initial = initial

    def get(self, state: State) -> T:
        value: T = state.variables.get(self, self._initial)
        return value

    def set(self, state: State, value: T) -> None:
        state.variables[self] = value
