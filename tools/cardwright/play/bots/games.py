"""Bots playing a game to its end."""

from collections.abc import Iterator, Sequence
from random import Random

from cardwright.course.games import STACK
from cardwright.course.modules import game_at
from cardwright.engines.faults import WrongResult
from cardwright.play.bots.players import Bot, default_bot
from cardwright.play.captures.match import LAST_MODULE, Match
from cardwright.play.captures.places import Json
from cardwright.play.captures.playback import match_of
from cardwright.play.driver.tavern.game import TavernGame

__tracebackhide__ = True

# Fatigue ends a real game after a few hundred.
MOST_ACTIONS = 3000
# Three players with a hundred cards each have 285 turns, and pass some twenty times in each.
MOST_STACK_ACTIONS = 10_000


def moves(match: Match, bots: Sequence[Bot], seed: int, mulligan: bool = False) -> Iterator[Json]:
    """Each action that the bots decide on. The caller must take it before asking for the next."""
    chance = Random(seed)
    most = MOST_STACK_ACTIONS if game_at(match.module) == STACK else MOST_ACTIONS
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


def play_against_default_bot(game: TavernGame, player: int, seed: int) -> int | str | None:
    """For tests: the engine's `suggest_action` takes this player's side. Gives the winner."""
    match = match_of(game, LAST_MODULE)
    bots: list[Bot] = [default_bot, default_bot]
    bots[player] = lambda *_: game.suggest_action()
    for action in moves(match, bots, seed):
        match.act(action)
    winner: int | str | None = game.winner
    return winner
