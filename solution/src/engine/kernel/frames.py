"""The stack of work still to do, and the loop that does it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.errors import EngineError
from engine.kernel.full_set.bounds import EFFORT_OF_AN_EVENT, USUAL_EVENTS, exert
from engine.kernel.open_choice import Suspended

if TYPE_CHECKING:
    from typing_extensions import TypeVarTuple, Unpack

    from engine.kernel.game import Game

    Arguments = TypeVarTuple("Arguments")

STEP_LIMIT = 20_000  # module 06

Frame = tuple[Callable[..., None], tuple[Any, ...]]


def frame(
    function: Callable[[Game, Unpack[Arguments]], None], *arguments: Unpack[Arguments]
) -> Frame:
    """One step that has not happened yet: which function, with what.

    Its arguments are ids and immutable records, never the game, so a stack of frames can be
    shared with a copy. Python's own call stack could not be.
    """
    return function, arguments


def repeated(step: Frame, times: int) -> list[Frame]:
    """So many of one step, but no more than it takes to reach the limit."""
    times = min(times, STEP_LIMIT)  # module 06
    return [step] * times


def resolve(game: Game) -> None:
    """Run steps until none is left, or the game is over.

    A step is atomic: nothing else gets to look at the game until it has finished.
    """
    stack, state, log, rules = game.stack, game.state, game.log, game.rules
    game.inner_steps = 0  # module 15
    logged = len(log)
    usual_end = logged + USUAL_EVENTS  # full set
    for _ in range(STEP_LIMIT):
        if not stack or state.winner is not None:
            stack.clear()
            return
        function, arguments = stack.pop()
        function(game, *arguments)
        if len(log) > logged:
            reactions = rules.usual_reactions
            if any(map(state.variables.get, rules.reactions_wait_for)):  # module 16
                reactions = rules.all_reactions
            events = log[logged:]
            if len(log) > usual_end or game.effort:  # full set
                exert(game, EFFORT_OF_AN_EVENT * len(events))
            for react in reactions:
                react(game, events)
            if state.choice:  # module 17
                game.emit(Suspended(tuple(stack)))  # [choice.resume]
                stack.clear()
            logged = len(log)
            if len(stack) > STEP_LIMIT:
                break
    raise _step_limit_error(game)  # [triggers.loop]


def run_at_once(game: Game, work: Frame) -> None:  # module 15
    """Run a frame and all that it pushes within the present step, so that nothing comes between."""
    depth = len(game.stack)
    game.push(work)
    while len(game.stack) > depth:
        if game.state.choice:  # module 17
            return  # Another card's text has asked something, so the rest must wait for the answer.
        game.inner_steps += 1
        if game.inner_steps > STEP_LIMIT:
            raise _step_limit_error(game)
        function, arguments = game.stack.pop()
        logged = len(game.log)  # full set
        function(game, *arguments)
        exert(game, 1 + EFFORT_OF_AN_EVENT * (len(game.log) - logged))  # full set


def _step_limit_error(game: Game) -> EngineError:  # module 06
    sources = {vars(event).get("source") for event in game.log[-50:]}
    names = sorted({game.state.entities[id].card.name for id in sources if id is not None})
    return EngineError(
        "StepLimit",
        f"The action was still resolving after {STEP_LIMIT:,} steps. "
        f"These cards keep setting each other off: {', '.join(names)}.",
    )
