"""How good a side of the tavern's table looks to a bot."""

from cardwright.play.bots.strategies import WIN, Strategy, worth_of_fighters
from cardwright.play.views import View
from cardwright.support.json_values import Json


def _strength(side: Json) -> int:
    weapon = dict.get(side, "weapon")
    armed = weapon["attack"] * weapon["durability"] if weapon else 0
    hidden = len(side["hand"]) + 4 * len(dict.get(side, "secrets", ()))
    life = side["hero"]["health"] + side["hero"]["armor"]
    return int(2 * life + worth_of_fighters(side["board"]) + armed + hidden)


def _best_attack(view: View, attacks: list[Json]) -> Json | None:
    """The one that gains most by `_strength`, going by Attack and Health alone."""
    sides = view["players"]
    fighters = {card["id"]: card for side in sides for card in (side["hero"], *side["board"])}
    heroes = [side["hero"]["id"] for side in sides]

    def loss(id: int, damage: int) -> int:
        card = fighters[id]
        if id in heroes:
            return WIN if damage >= card["health"] + card["armor"] else 2 * damage
        return worth_of_fighters([card]) if damage >= card["health"] else 3 * damage

    def might(id: int) -> int:
        return dict.get(fighters[id], "attack") or 0

    at_the_hero = [each for each in attacks if each["target"] in heroes]
    together = sum(might(each["attacker"]) for each in at_the_hero)
    if at_the_hero and loss(at_the_hero[0]["target"], together) == WIN:
        return at_the_hero[0]

    def gain(attack: Json) -> int:
        own, other = attack["attacker"], attack["target"]
        return loss(other, might(own)) - (0 if other in heroes else loss(own, might(other)))

    best = max(attacks, key=gain)
    return best if gain(best) >= 0 else None


# A copy of a game rolls the real dice, so no bot that looks ahead here could be called fair.
STRATEGY = Strategy(_strength, fair_bot=None, best_attack=_best_attack)
