"""Answers that stay true until the game next changes, and so need working out only once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from engine.kernel.game import Game

Answer = TypeVar("Answer")


def memoised(question: Callable[[Game, int], Answer]) -> Callable[[Game, int], Answer]:
    """Only events change a game, so only `emit` has to forget. Answers must not be altered."""

    @wraps(question)
    def ask(game: Game, about: int) -> Answer:
        key = (question, about)
        if key not in game.memo:
            game.memo[key] = question(game, about)
        answer: Answer = game.memo[key]
        return answer

    return ask
