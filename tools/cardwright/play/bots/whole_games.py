"""Bots playing a game to its end."""

from collections.abc import Iterator, Sequence
from random import Random

from cardwright.engines.faults import WrongResult
from cardwright.play.bots.strategies import Bot
from cardwright.play.match import Match
from cardwright.support.json_values import Json

__tracebackhide__ = True


def moves(match: Match, bots: Sequence[Bot], seed: int, mulligan: bool = False) -> Iterator[Json]:
    """Each action that the bots decide on. The caller must take it before asking for the next."""
    chance = Random(seed)
    most = match.level.game.whole_games.most_actions
    for _ in range(most):
        actions = match.actions()
        if not actions:
            if match.view()["winner"] is None:
                raise WrongResult("`legal_actions` gave nothing, but the game has no winner.")
            return
        mulligan = mulligan and actions[0]["action"] == "choose"
        # The first answer to a mulligan is the empty one, which keeps the hand.
        yield actions[0] if mulligan else bots[actions[0]["player"]](match, actions, chance)
    raise WrongResult(f"The game had not ended after {most:,} actions.")
