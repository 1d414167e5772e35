"""Which games there are: the course's, and any that the workspace defines for itself."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.definition import FILE, GameDefinition, read_definition
from cardwright.course.layout import GAMES
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

# In a workspace. They are part of its engine, and so cannot change during a drop.
OWN_GAMES = "src/games"

_own_folders: list[Path] = []


class UnknownGame(BadInput):
    pass


@cache
def course_games() -> tuple[GameDefinition, ...]:
    """In the order in which the course teaches them."""
    games = (read_definition(file.parent) for file in GAMES.glob(f"*/{FILE}"))
    return tuple(sorted(games, key=lambda game: game.first_module))


@cache
def default_game() -> GameDefinition:
    return next(game for game in course_games() if game.default)


@contextmanager
def games_of_workspace(root: Path) -> Iterator[None]:
    """Within the block, `find_game` also knows the games that this workspace defines."""
    before = _own_folders[:]
    _own_folders[:] = sorted(file.parent for file in (root / OWN_GAMES).glob(f"*/{FILE}"))
    try:
        yield
    finally:
        _own_folders[:] = before
        _own_game.cache_clear()


def own_games() -> list[GameDefinition]:
    """Those that the workspace defines."""
    return [_own_game(folder) for folder in _own_folders]


def game_names() -> list[str]:
    return [*(game.name for game in course_games()), *(folder.name for folder in _own_folders)]


def find_game(name: object) -> GameDefinition:
    """A workspace's own definition is read only when it is asked for, and spoils nothing else."""
    for game in course_games():
        if game.name == name:
            return game
    for folder in _own_folders:
        if folder.name == name:
            return _own_game(folder)
    raise UnknownGame(f"There is no game {quote(name)}.", suggest(str(name), game_names()))


def game_of(document: Mapping[str, Any]) -> GameDefinition:
    """The game of a card, deck or scenario file, or of a view."""
    return find_game(document["game"]) if "game" in document else default_game()


def cards_of(game: GameDefinition, cards: Iterable[Json]) -> list[Json]:
    """One game's share of some cards: a library never holds two games."""
    return [card for card in cards if card.get("game", default_game().name) == game.name]


_own_game = cache(read_definition)
