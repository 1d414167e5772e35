"""Values that are read off the cards which a selector names."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.kernel.full_set.bounds import LARGEST_NUMBER
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Word

Measure = Callable[[Game, int], int]


@dataclass(frozen=True)
class Total:
    """The sum of one measure over the selected cards. With none selected it is 0."""

    measure: Measure
    of: Selector
    floor: int | None = None

    def evaluate(self, game: Game, context: Context) -> int:
        total = sum(self.measure(game, id) for id in self.of.select(game, context))
        total = max(-LARGEST_NUMBER, min(total, LARGEST_NUMBER))  # full set
        return total if self.floor is None else max(self.floor, total)


def total_word(measure: Measure) -> Word:  # module 23
    """The word for a value such as `{"attackOf": ...}`."""
    return lambda read, selector: Total(measure, read.selector(selector))
