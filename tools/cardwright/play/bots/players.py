"""The bots. Each picks one of the legal actions, which it is given in canonical order."""

from collections.abc import Callable
from random import Random

from cardwright.engines.faults import ContractError, EngineCrash
from cardwright.play.bots.worth import worth
from cardwright.play.captures.match import Match
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View

Bot = Callable[[Match, list[Json], Random], Json]

_IDLE = ("end_turn", "pass")
# How far a move is followed: its own choices that are weighed, their answers, and moves in all.
_CHOICES_WEIGHED, _ANSWERS_WEIGHED, _MOST_FOLLOWED = 2, 8, 30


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
                outlook = worth(match.view(), player)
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
        if choices and view["choice"] and view["to_act"] == player and len(actions) > 1:
            # The last answers have the largest X.
            answers = actions[-_ANSWERS_WEIGHED:]
            return max(_outlook(match.after(each), player, choices - 1) for each in answers)
        match.act(next((each for each in actions if each["action"] == "pass"), actions[0]))
        view = match.view()
    return worth(view, player)


def _is_quiet(view: View) -> bool:
    """Nothing is under way. A game without steps does all of a move at once."""
    if "step" not in view:
        return True
    return view["step"] in ("main", "end") and not (view["choice"] or dict(view).get("stack"))
