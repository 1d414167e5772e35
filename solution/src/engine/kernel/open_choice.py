"""The choice that a game is waiting for, and the work that waits with it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.kernel.serialization import EventWithRecords
from engine.kernel.state import State
from engine.kernel.variables import Variable

if TYPE_CHECKING:
    from engine.kernel.frames import Frame


class Choice(NamedTuple):
    """A question: pick from `least` to `most` of the options."""

    player: int
    options: tuple[int, ...]
    least: int
    most: int
    # What the question is, and whose text asks it.
    about: str = "pick"  # module 23
    source: int | None = None  # module 23


SUSPENDED: Variable[tuple[Frame, ...]] = Variable(())


@dataclass
class Suspended(EventWithRecords):
    """The work that waits for a choice. It is in the log, so a rebuilt game can finish it."""

    stack: tuple[Frame, ...]

    def apply(self, state: State) -> None:
        SUSPENDED.set(state, self.stack)
