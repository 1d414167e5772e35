"""The table: its zones, who is on it, and how to read their numbers."""

from engine.kernel.commands import Refusal
from engine.kernel.game import Game
from engine.kernel.state import BOARD
from engine.kernel.stats import stat
from engine.kernel.steps import STEP

# Text works only in its own zone, so a leader in this one is inert with no rule to say so.
FACE_DOWN = "face_down"  # [heist.face-down]
LEADERS = "leaders"
GEAR = "gear"
GONE = "gone"
SUPPLY = "supply"
HAUL = "haul"


def units(game: Game) -> list[int]:
    return [id for player in game.state.players for id in game.state.zones[player, BOARD]]


def is_unit(game: Game, id: int) -> bool:
    """Whether it is on the board. Even a leader is a unit there. [heist.deploy]"""
    return game.state.entities[id].zone == BOARD


def crew(game: Game, player: int) -> tuple[int, ...]:
    """A player's cards that can be spent, and can carry gear. [heist.spent] [heist.gear]"""
    return game.state.zones[player, BOARD] + game.state.zones[player, LEADERS]


def is_spent(game: Game, id: int) -> bool:
    return bool(game.state.entities[id].counter("spent"))


def power(game: Game, id: int) -> int:
    return stat(game, id, "power")  # [heist.power]


def credits(game: Game, player: int) -> int:
    return game.state.entities[player].counter("credits")


def price_refusal(game: Game, player: int, price: int) -> Refusal | None:
    if price > (available := credits(game, player)):
        return Refusal("NotEnoughCredits", f"It costs {price}, and you have {available}.")
    return None


def step_refusal(game: Game, step: str) -> Refusal | None:
    if STEP.get(game.state) != step:  # [heist.defend]
        return Refusal("WrongTime", f"That can be done only in the {step} step.")
    return None
