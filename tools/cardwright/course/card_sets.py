"""The card files that come with the course: those handed out, the drops' answers, and the sets."""

import csv
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE, SETS, SOLUTION
from cardwright.course.registry import default_game, game_of
from cardwright.support.json_values import Json

# The keys that are about a file, and not about the game.
_ENVELOPE = ("$schema", "format")


def read_course_cards(paths: Iterable[Path]) -> list[Json]:
    """Reads files and folders of cards without checking them, as `verify-course` has."""
    return [
        without_envelope(json.loads(file.read_bytes()))
        for path in paths
        for file in (_files_in(path) if path.is_dir() else [path])
    ]


def without_envelope(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: each for key, each in value.items() if key not in _ENVELOPE}


def keys_beyond_the_frame(card: Json) -> set[str]:
    """A card's keys, but for what is printed round its text. A vanilla card has none."""
    return card.keys() - frame_keys(game_of(card))


def frame_keys(game: GameDefinition) -> set[str]:
    return {"game", "name", "type", "flavor", "cost", *game.cards.frame}


def cards_folder(game: GameDefinition) -> str:
    """Where the course, and the reference, keep a game's cards."""
    return "cards" if game.default else f"cards/{game.name}"


def every_card_file(game: GameDefinition) -> list[Path]:
    if not game.is_in_course:
        return []
    return [*_files_in(COURSE / cards_folder(game)), *_unlisted_card_files(game)]


def card_scenario_files(game: GameDefinition) -> list[Path]:
    """A file to a card, for every card of the game's set."""
    return _files_in(_set_folder(game) / "scenarios") if game.is_in_course else []


@cache
def full_set_names() -> tuple[str, ...]:
    """The cards that go in decks. Tokens and heroes come with them, and are not counted."""
    with (_set_folder(default_game()) / "set.csv").open(encoding="utf-8", newline="") as file:
        return tuple(row["name"] for row in csv.DictReader(file))


def full_set_card_files() -> list[Path]:
    """What the full set needs besides the cards that the modules hand out."""
    return _unlisted_card_files(default_game())


def _unlisted_card_files(game: GameDefinition) -> list[Path]:
    return [*_files_in(SOLUTION / cards_folder(game)), *_files_in(_set_folder(game) / "cards")]


def _set_folder(game: GameDefinition) -> Path:
    return SETS / (game.cards.set or game.name)


def _files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.json"))
