"""Which games there are: the course's, and any that the workspace defines for itself."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.definition import FILE, GameDefinition, read_definition
from cardwright.course.layout import GAMES, OWN_GAMES
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote

Reader = Callable[[Path], GameDefinition]

# The folder of each of the workspace's games, and what reads it.
_own: dict[Path, Reader] = {}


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
def games_of_workspace(root: Path, read: Reader) -> Iterator[None]:
    """Within the block, `find_game` also knows the games that this workspace defines.

    `read` checks a definition as it reads it, which takes more than this package knows.
    """
    before = dict(_own)
    folders = sorted(file.parent for file in (root / OWN_GAMES).glob(f"*/{FILE}"))
    _own.clear()
    _own.update(dict.fromkeys(folders, read))
    try:
        yield
    finally:
        _own.clear()
        _own.update(before)
        reread_own_games()


def reread_own_games() -> None:
    """Has `find_game` look at their files again."""
    _own_game.cache_clear()


def own_games() -> list[GameDefinition]:
    """Those that the workspace defines."""
    return list(map(_own_game, _own))


def own_game_names() -> list[str]:
    return [folder.name for folder in _own]


def own_game_folders(paths: Iterable[str]) -> tuple[str, ...]:
    """Each folder that defines a game, with a `/` after it, given a workspace's files."""
    pattern = re.compile(rf"({OWN_GAMES}/[^/]+/){re.escape(FILE)}")
    return tuple(found[1] for path in paths if (found := pattern.fullmatch(path)))


def game_names() -> list[str]:
    return [*(game.name for game in course_games()), *own_game_names()]


def find_game(name: object) -> GameDefinition:
    """A workspace's own definition is read only when it is asked for, and spoils nothing else."""
    for game in course_games():
        if game.name == name:
            return game
    for folder in _own:
        if folder.name == name:
            return _own_game(folder)
    own = f"A game of your own needs {OWN_GAMES}/NAME/{FILE}, which `cardwright new game` writes."
    fix = suggest(str(name), game_names(), f"Use {one_of(game_names())}. {own}")
    raise UnknownGame(f"There is no game {quote(name)}.", fix)


def game_of(document: Mapping[str, Any]) -> GameDefinition:
    """The game of a card, deck or scenario file, or of a view."""
    return find_game(document["game"]) if "game" in document else default_game()


def cards_of(game: GameDefinition, cards: Iterable[Json]) -> list[Json]:
    """One game's share of some cards: a library never holds two games."""
    return [card for card in cards if card.get("game", default_game().name) == game.name]


@cache
def _own_game(folder: Path) -> GameDefinition:
    return _own[folder](folder)
