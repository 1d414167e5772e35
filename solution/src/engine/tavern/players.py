"""The two players: their heroes, and their mana."""

from engine.kernel.cards import Card
from engine.kernel.commands import Refusal
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import Joined

MAX_MANA = 10
NOT_ENOUGH_MANA = Refusal("NotEnoughMana", "It costs more mana than you have.")


class HeroJoined(Joined):
    """A player takes a seat, as a hero."""

    card = Card(name="Hero", type="hero", stats={"health": 30})


def hero(player: int) -> int:
    """The id of a player's hero. Heroes are seated first, so it is the player's number."""
    return player


def mana(game: Game, player: int) -> int:
    return game.state.entities[player].counters["mana"]


def crystals(game: Game, player: int) -> int:
    return game.state.entities[player].counters["crystals"]


RULES = Ruleset(events=(HeroJoined,))
