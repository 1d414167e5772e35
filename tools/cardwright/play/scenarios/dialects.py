"""What differs from game to game in a scenario: its set-up, its steps and its expectations."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardwright.course.games import HEIST, STACK, TAVERN
from cardwright.course.modules import game_at
from cardwright.play.driver.session import Session
from cardwright.play.scenarios.expectations import TAVERN_CHECKS, Checks
from cardwright.play.scenarios.later_games.expectations import HEIST_CHECKS, STACK_CHECKS
from cardwright.play.scenarios.later_games.setup import set_up_heist, set_up_stack
from cardwright.play.scenarios.later_games.steps import attempt_action, attempt_stack_step
from cardwright.play.scenarios.later_games.table import cards_named
from cardwright.play.scenarios.needs import mentions
from cardwright.play.scenarios.results import Json
from cardwright.play.scenarios.setup import set_up
from cardwright.play.scenarios.steps import Attempt, attempt
from cardwright.play.scenarios.table import Table


class Dialect(NamedTuple):
    set_up: Callable[[Session, Json, int], Table]
    attempt: Attempt
    checks: Checks
    # The names of the cards that a scenario needs, given the library's cards.
    mentions: Callable[[Json, Sequence[Json]], Iterable[str]]


_DIALECTS = {
    TAVERN: Dialect(set_up, attempt, TAVERN_CHECKS, mentions),
    STACK: Dialect(
        set_up_stack, attempt_stack_step, STACK_CHECKS, lambda play, _: cards_named(play, STACK)
    ),
    HEIST: Dialect(
        set_up_heist, attempt_action, HEIST_CHECKS, lambda play, _: cards_named(play, HEIST)
    ),
}


def dialect_at(module: int) -> Dialect:
    return _DIALECTS[game_at(module)]
