"""The bots. Each picks one of the legal actions, which it is given in canonical order."""

from collections.abc import Callable
from random import Random

from cardwright.driver.views import View
from cardwright.engines.faults import ContractError, EngineCrash
from cardwright.replays.match import Match
from cardwright.replays.places import Json

Bot = Callable[[Match, list[Json], Random], Json]

_WIN = 10_000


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
            view = match.view() if action["action"] == "end_turn" else match.view_after(action)
        except (ContractError, EngineCrash):
            return action  # Made in the real game, the crash gets into a capture.
        # On a tie it ends the turn, so an action that is free and useless is not taken for ever.
        worths.append((_worth(view, player), action["action"] == "end_turn"))
    return actions[worths.index(max(worths))]


BOTS: dict[str, Bot] = {"default": default_bot, "look-ahead": look_ahead_bot}


def _worth(view: View, player: int) -> int:
    if view["winner"] is not None:
        return _WIN if view["winner"] == player else -_WIN
    return _strength(view["players"][player]) - _strength(view["players"][1 - player])


def _strength(side: Json) -> int:
    board = sum(3 * (card["attack"] + card["health"]) + 2 for card in side["board"])
    weapon = dict.get(side, "weapon")
    armed = weapon["attack"] * weapon["durability"] if weapon else 0
    hidden = len(side["hand"]) + 4 * len(dict.get(side, "secrets", ()))
    return int(2 * (side["hero"]["health"] + side["hero"]["armor"]) + board + armed + hidden)
