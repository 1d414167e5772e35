"""The bots. Each picks one of the legal actions, which it is given in canonical order."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from cardwright.course.definition import GameDefinition
from cardwright.engines.faults import ContractError, EngineCrash
from cardwright.play.match import Match
from cardwright.play.views import View, game_shown, is_pending, open_choice, player_to_act
from cardwright.support.json_values import Json

Bot = Callable[[Match, list[Json], Random], Json]

WIN = 10_000

_IDLE = ("end_turn", "pass")
# How far a move is followed: its own choices that are weighed, their answers, and moves in all.
_CHOICES_WEIGHED, _ANSWERS_WEIGHED, _MOST_FOLLOWED = 2, 8, 30


@dataclass(frozen=True)
class Strategy:
    # How good one player's side of a view is. None follows the definition's `worth`.
    strength: Callable[[Json], int] | None = None
    # The bot that `play` uses by default, if the game has one that cannot see the dice to come.
    fair_bot: Bot | None = None


def strategy_of(game: GameDefinition) -> Strategy:
    return game.extension("bot", "STRATEGY", Strategy())


def worth_of_fighters(board: list[Json]) -> int:
    return sum(3 * ((card["attack"] or 0) + (card["health"] or 0)) + 2 for card in board)


def default_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    # Python promises the same numbers in every version for `random`, and not for `choice`.
    return actions[int(chance.random() * len(actions))]


def look_ahead_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    """Tries each action on a copy. A copy rolls the real dice, so this bot peeks."""
    if len(actions) == 1:
        return actions[0]
    player, worths = actions[0]["player"], []
    for action in actions:
        try:
            is_idle = action["action"] in _IDLE
            if action["action"] == "end_turn" or (is_idle and _is_quiet(match.view())):
                outlook = _worth(match.view(), player)
            else:
                outlook = _outlook(match.after(action), player, _CHOICES_WEIGHED)
        except (ContractError, EngineCrash):
            return action  # Made in the real game, the crash gets into a capture.
        # On a tie it does nothing, so an action that is free and useless is not taken for ever.
        worths.append((outlook, is_idle))
    return actions[worths.index(max(worths))]


BOTS: dict[str, Bot] = {"default": default_bot, "look-ahead": look_ahead_bot}


def _outlook(match: Match, player: int, choices: int) -> int:
    """A spell or an attack shows its worth only once it is over, so everybody passes until then."""
    view = match.view()
    for _ in range(_MOST_FOLLOWED):
        if _is_quiet(view) or not (actions := match.actions()):
            break
        if choices and open_choice(view) and player_to_act(view) == player and len(actions) > 1:
            # The last answers have the largest X.
            answers = actions[-_ANSWERS_WEIGHED:]
            return max(_outlook(match.after(each), player, choices - 1) for each in answers)
        match.act(next((each for each in actions if each["action"] == "pass"), actions[0]))
        view = match.view()
    return _worth(view, player)


def _is_quiet(view: View) -> bool:
    """Nothing is under way. A game without steps does all of a move at once."""
    if "step" not in view:
        return True
    return view["step"] in game_shown(view).whole_games.quiet_steps and not is_pending(view)


def _worth(view: View, player: int) -> int:
    if view["winner"] is not None:
        return WIN if view["winner"] == player else -WIN
    game = game_shown(view)

    def by_weights(side: Json) -> int:
        amounts = ((side[key], weight) for key, weight in game.whole_games.worth.items())
        return sum(weight * (len(n) if isinstance(n, list) else n) for n, weight in amounts)

    strengths = list(map(strategy_of(game).strength or by_weights, view["players"]))
    own = strengths.pop(player)
    return own * len(strengths) - sum(strengths)
