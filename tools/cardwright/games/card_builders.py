"""The parts of `cardwright.testing` that belong to one game: mostly, cards that a test invents."""

from typing import Any

from cardwright.course.registry import find_game
from cardwright.games.tavern.driver import TavernGame
from cardwright.play.bots.strategies import Bot, default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.captures.playback import match_of
from cardwright.play.match import whole_game_level

__tracebackhide__ = True


def minion(
    name: str, cost: Any = 1, attack: Any = 1, health: Any = 1, **keys: Any
) -> dict[str, Any]:
    stats = {"cost": cost, "attack": attack, "health": health}
    return {"name": name, "type": "minion", **stats, **keys}


def spell(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    text: dict[str, Any] = {} if "modes" in keys or keys.get("secret") else {"effects": []}
    if effects:
        text["effects"] = list(effects)
    return {"name": name, "type": "spell", "cost": cost, **text, **keys}


def weapon(
    name: str, cost: Any = 1, attack: Any = 1, durability: Any = 1, **keys: Any
) -> dict[str, Any]:
    stats = {"cost": cost, "attack": attack, "durability": durability}
    return {"name": name, "type": "weapon", **stats, **keys}


def creature(
    name: str, cost: Any = 1, attack: Any = 1, health: Any = 1, **keys: Any
) -> dict[str, Any]:
    return _card("stack", name, "creature", cost=cost, attack=attack, health=health, **keys)


def relic(name: str, cost: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card("stack", name, "relic", cost=cost, **keys)


def trick(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card("stack", name, "trick", *effects, cost=cost, **keys)


def ritual(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card("stack", name, "ritual", *effects, cost=cost, **keys)


def unit(name: str, cost: Any = 1, power: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card("heist", name, "unit", cost=cost, power=power, **keys)


def leader(name: str, **keys: Any) -> dict[str, Any]:
    return _card("heist", name, "leader", **keys)


def program(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card("heist", name, "program", *effects, cost=cost, **keys)


def gear(name: str, cost: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card("heist", name, "gear", cost=cost, **keys)


def die(sides: int, value: int, *, owner: int) -> dict[str, int]:
    """A die in a heist seat's `haul`."""
    return {"owner": owner, "sides": sides, "value": value}


def fillers(count: int) -> list[str]:
    """A heist deck whose cards do not matter."""
    return [str(find_game("heist").cards.filler)] * count


def _card(game: str, name: str, kind: str, /, *effects: Any, **keys: Any) -> dict[str, Any]:
    text = {"effects": list(effects)} if effects else {}
    return {"game": game, "name": name, "type": kind, **text, **keys}


def keyword(name: str, **text: Any) -> dict[str, Any]:
    """A keyword's definition, which goes in `cards` beside the cards that have it."""
    return {"name": name, "type": "keyword", **text}


def play_against_default_bot(game: TavernGame, player: int, seed: int) -> int | str | None:
    """Plays to the end, with the engine's `suggest_action` as this player. Gives the winner."""
    match = match_of(game, whole_game_level(game.library.context.level))
    bots: list[Bot] = [default_bot, default_bot]
    bots[player] = lambda *_: game.suggest_action()
    for action in moves(match, bots, seed):
        match.act(action)
    winner: int | str | None = game.winner
    return winner
