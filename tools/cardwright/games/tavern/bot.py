"""How good a side of the tavern's table looks to a bot."""

from cardwright.play.bots.strategies import Strategy, worth_of_fighters
from cardwright.support.json_values import Json


def _strength(side: Json) -> int:
    weapon = dict.get(side, "weapon")
    armed = weapon["attack"] * weapon["durability"] if weapon else 0
    hidden = len(side["hand"]) + 4 * len(dict.get(side, "secrets", ()))
    life = side["hero"]["health"] + side["hero"]["armor"]
    return int(2 * life + worth_of_fighters(side["board"]) + armed + hidden)


# A copy of a game rolls the real dice, so no bot that looks ahead here could be called fair.
STRATEGY = Strategy(_strength, fair_bot=None)
