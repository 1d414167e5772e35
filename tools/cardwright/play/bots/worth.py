"""How good a position looks to the look-ahead bot."""

from collections.abc import Callable

from cardwright.course.games import HEIST, STACK, TAVERN, CardGame
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View, game_shown

_WIN = 10_000


def worth(view: View, player: int) -> int:
    if view["winner"] is not None:
        return _WIN if view["winner"] == player else -_WIN
    strengths = list(map(_STRENGTHS[game_shown(view)], view["players"]))
    own = strengths.pop(player)
    return own * len(strengths) - sum(strengths)


def _bodies(board: list[Json]) -> int:
    return sum(3 * ((card["attack"] or 0) + (card["health"] or 0)) + 2 for card in board)


def _in_the_tavern(side: Json) -> int:
    weapon = dict.get(side, "weapon")
    armed = weapon["attack"] * weapon["durability"] if weapon else 0
    hidden = len(side["hand"]) + 4 * len(dict.get(side, "secrets", ()))
    life = side["hero"]["health"] + side["hero"]["armor"]
    return int(2 * life + _bodies(side["board"]) + armed + hidden)


def _in_the_stack_game(side: Json) -> int:
    return (
        -_WIN // 10
        if side["out"]
        else 2 * side["life"] + _bodies(side["board"]) + len(side["hand"])
    )


def _in_the_heist(side: Json) -> int:
    crew = sum(3 * card["power"] + 6 for card in side["board"])
    helpers = 4 * len(side["leaders"]) + 2 * len(side["gear"])
    return int(30 * len(side["haul"]) + side["reputation"] + crew + helpers + len(side["hand"]))


_STRENGTHS: dict[CardGame, Callable[[Json], int]] = {
    TAVERN: _in_the_tavern,
    STACK: _in_the_stack_game,
    HEIST: _in_the_heist,
}
