"""The call through which a generator of cards keeps a runaway game short."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import EngineError
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.ruleset import Reaction


def limit(game: Game, longest_log: int, largest_amount: int) -> None:
    """From now on the game gives up with `StepLimit` as soon as it passes either bound."""

    def check(game: Game, events: Sequence[Event]) -> None:
        amounts = (abs(getattr(event, "amount", 0)) for event in events)
        if len(game.log) > longest_log or max(amounts) > largest_amount:
            raise EngineError("StepLimit", "The game has passed the limits that it was given.")

    game.rules = replace(game.rules, after_step=(Reaction(check), *game.rules.after_step))
