"""How good a side of the heist's table looks to a bot, and a bot that does not see the dice."""

from random import Random

from cardwright.play.bots.strategies import Strategy, look_ahead_bot
from cardwright.play.match import Match
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _strength(side: Json) -> int:
    crew = sum(3 * card["power"] + 6 for card in side["board"])
    helpers = 4 * len(side["leaders"]) + 2 * len(side["gear"])
    return int(30 * len(side["haul"]) + side["reputation"] + crew + helpers + len(side["hand"]))


class _Blindfolded(Match):
    """A game in which every die is worth half its size, whatever it shows."""

    def view(self) -> View:
        view = super().view()
        for side in view["players"]:
            side["reputation"] = sum(die["sides"] // 2 for die in side["haul"])
        return view


def _fair_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    """Looks ahead as the other does, but never at what a die shows."""
    return look_ahead_bot(_Blindfolded(match.engine, match.handle, match.level), actions, chance)


STRATEGY = Strategy(_strength, _fair_bot)
