"""The calls that save, load and hash a game, and that ask the bot for a move."""

from engine.calls.events import rebuild
from engine.kernel import saves
from engine.kernel.cards import Json, Library
from engine.kernel.game import Game


def save(game: Game) -> Json:
    return saves.save(game)


def load(library: Library, saved: object) -> Game:
    return rebuild(library, saves.checked_log(library, saved))


def hash_chain(events: list[Json]) -> list[str]:
    return saves.hash_chain(events)


def suggest_action(game: Game) -> Json | None:
    from engine.tavern import bot  # Here, so that a game is loaded only by those who play it.

    return bot.suggest_action(game)
