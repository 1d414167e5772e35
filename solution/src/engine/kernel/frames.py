"""The stack of work still to do, and the loop that does it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from engine.errors import EngineError
from engine.kernel.open_choice import Suspended

if TYPE_CHECKING:
    from engine.kernel.game import Game

Arguments = ParamSpec("Arguments")

STEP_LIMIT = 20_000  # module 06


@dataclass(slots=True)
class Frame:
    """One step that has not happened yet: which function, with what.

    Its arguments are ids and immutable records, never the game, so a stack of frames can be
    shared with a copy. Python's own call stack could not be.
    """

    function: Callable[..., None]
    arguments: tuple[Any, ...]


def frame(
    function: Callable[Concatenate[Game, Arguments], None],
    /,
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Frame:
    """A frame whose arguments the type checker has matched to its function."""
    if keywords:
        return Frame(_call_with_keywords, (function, keywords, *arguments))
    return Frame(function, arguments)


def _call_with_keywords(
    game: Game, function: Callable[..., None], keywords: dict[str, Any], *arguments: Any
) -> None:
    function(game, *arguments, **keywords)


def resolve(game: Game) -> None:
    """Run steps until none is left, or the game is over."""
    steps = 0  # module 06
    while game.stack and game.state.winner is None:
        if (steps := steps + 1) > STEP_LIMIT:  # module 06
            raise _step_limit_error(game)  # [triggers.loop]
        _step(game, game.stack.pop())
        if game.state.choice:  # module 17
            game.emit(Suspended(tuple(game.stack)))  # [choice.resume]
            break
    game.stack.clear()


def _step(game: Game, top: Frame) -> None:
    """Run one frame, and then let the ruleset react to its events.

    A step is atomic: nothing else gets to look at the game until it has finished.
    """
    before = len(game.log)  # module 06
    top.function(game, *top.arguments)
    if events := game.log[before:]:  # module 06
        for react in game.rules.after_step:
            react(game, events)


def _step_limit_error(game: Game) -> EngineError:  # module 06
    sources = {vars(event).get("source") for event in game.log[-50:]}
    names = sorted({game.state.entities[id].card.name for id in sources if id is not None})
    return EngineError(
        "StepLimit",
        f"The action was still resolving after {STEP_LIMIT:,} steps. "
        f"These cards keep setting each other off: {', '.join(names)}.",
    )
