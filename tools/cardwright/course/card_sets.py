"""The card files that come with the course: those handed out, the drops' answers, and the sets."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE, SETS, SOLUTION
from cardwright.course.modules import card_files, modules_of
from cardwright.course.registry import default_game, game_of
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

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


@dataclass(frozen=True)
class CardSet:
    """A set that comes with the course: a folder of `solution/sets`, with its set file."""

    game: GameDefinition
    # The name of its folder, which is also what commands call it.
    name: str

    @property
    def title(self) -> str:
        return str(self._set_file["name"])

    @property
    def members(self) -> list[str]:
        """The cards that go in decks. Tokens and heroes come with them, and are not counted."""
        return list(self._set_file["cards"])

    @property
    def is_expansion(self) -> bool:
        return self.name in self.game.cards.expansions

    @property
    def card_files(self) -> list[Path]:
        """What it needs besides the modules' cards and earlier sets. The first has the answers."""
        answers = [] if self.is_expansion else _files_in(SOLUTION / cards_folder(self.game))
        return [*answers, *_files_in(SETS / self.name / "cards")]

    @property
    def scenario_files(self) -> list[Path]:
        """A file to a card."""
        return _files_in(SETS / self.name / "scenarios")

    @cached_property
    def _set_file(self) -> Json:
        return read_course_cards([SETS / self.name / "cards" / f"set-{self.name}.json"])[0]


@cache
def sets_of(game: GameDefinition) -> tuple[CardSet, ...]:
    """The game's first set, and then its expansions in order."""
    names = (game.cards.set or game.name, *game.cards.expansions) if game.is_in_course else ()
    return tuple(CardSet(game, name) for name in names)


def full_set() -> CardSet:
    return sets_of(default_game())[0]


def find_set(name: str) -> CardSet:
    """The set that a user means by its folder's name or by its title."""
    known = {each.name: each for each in sets_of(default_game())}
    wanted = "-".join(name.lower().rstrip("/").split())
    if wanted not in known:
        fix = suggest(wanted, known, f"The sets are: {', '.join(known)}.")
        raise BadInput(f"There is no set {quote(name)}.", fix)
    return known[wanted]


def set_card_files(game: GameDefinition) -> list[Path]:
    """Every file that the modules do not hand out."""
    return [file for each in sets_of(game) for file in each.card_files]


def every_card_file(game: GameDefinition) -> list[Path]:
    if not game.is_in_course:
        return []
    return [*_files_in(COURSE / cards_folder(game)), *set_card_files(game)]


def base_card_files(game: GameDefinition) -> list[Path]:
    """The game without expansions or the cards of optional stages, bar its `decks.also_dealt`.

    Decks are dealt from these, so that adding a set or a stage changes no seed's game.
    """
    required = set(card_files(modules_of(game)[-1].number))
    handed_out = _files_in(COURSE / cards_folder(game))
    dealt = (file for file in handed_out if file in required or file.stem in game.decks.also_dealt)
    return [*dealt, *sets_of(game)[0].card_files]


def card_scenario_files(game: GameDefinition) -> list[Path]:
    """A file to a card, for every card of the game's sets."""
    return [file for each in sets_of(game) for file in each.scenario_files]


def _files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.json"))
