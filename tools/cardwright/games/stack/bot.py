"""How good a side of the stack game's table looks to a bot."""

from cardwright.play.bots.strategies import WIN, Strategy, look_ahead_bot, worth_of_fighters
from cardwright.support.json_values import Json


def _strength(side: Json) -> int:
    if side["out"]:
        return -WIN // 10
    return int(2 * side["life"] + worth_of_fighters(side["board"]) + len(side["hand"]))


# Once the decks are shuffled this game has no dice, so looking ahead shows the bot none.
STRATEGY = Strategy(_strength, fair_bot=look_ahead_bot)
