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


def _best_attack(view: View, attacks: list[Json]) -> Json | None:
    """A theft if there is a die to take, or else the biggest fight that it would win."""
    power = {unit["id"]: unit["power"] for side in view["players"] for unit in side["board"]}
    hauls = {side["id"]: len(side["haul"]) for side in view["players"]}

    def gain(attack: Json) -> int:
        own, target = power[attack["attacker"]], attack["target"]
        if target in hauls:
            return 100 if own and hauls[target] else 0
        return int(power[target] + 1) if own > power[target] else -1

    best = max(attacks, key=gain)
    return best if gain(best) >= 0 else None


def _best_answer(view: View, answers: list[Json]) -> Json | None:
    """Rolls the largest die, and steals those that show the most."""
    if (key := {"roll": "sides", "steal": "value"}.get(view["choice"]["about"])) is None:
        return None
    dice = {die["id"]: die for side in view["players"] for die in (*side["supply"], *side["haul"])}
    return max(answers, key=lambda answer: sum(dice[id][key] or 0 for id in answer["cards"]))


STRATEGY = Strategy(_strength, _fair_bot, _best_attack, _best_answer)
