"""Every card of the course, as much of it as the book may show."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.card_sets import CardSet, read_course_cards, sets_of
from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE
from cardwright.course.modules import Module, all_modules
from cardwright.course.registry import default_game, game_of
from cardwright.course.schema import matches, whole_schema
from cardwright.play.rules_text import reference_texts
from cardwright.web.book.pages import BrokenBook

# Nearly every card has these, so they would tell nobody anything.
_COMMON_WORDS = {
    f"card.{key}" for key in ("game", "name", "type", "class", "cost", "attack", "health")
}
# A face shows that a card is a Secret or has Taunt, so these give away nothing of a drop.
WORDS_ON_A_FACE = ("card", "keyword")


@dataclass(frozen=True)
class Card:
    file: Path
    data: dict[str, Any]
    # The rules text, as the reference renders it.
    text: str
    # None for a card that only a set has.
    module: Module | None
    # The file is a drop's answer. Its face may be shown, but not its JSON.
    is_answer: bool

    @property
    def anchor(self) -> str:
        return self.file.stem if self.game.default else f"{self.game.name}-{self.file.stem}"

    @property
    def card_set(self) -> CardSet | None:
        """The set that brings it, if no module does."""
        return None if self.module else _set_files()[self.file]

    @property
    def listed_in(self) -> CardSet | None:
        """The set that has it as a member, whether or not a module hands it out first."""
        return _members().get(self.data["name"]) if self.game.default else None

    @property
    def game(self) -> GameDefinition:
        return game_of(self.data)

    @property
    def source(self) -> str | None:
        return None if self.is_answer else self.file.read_text(encoding="utf-8")

    @property
    def words(self) -> list[str]:
        """The catalog's words that the card uses, such as "effect.damage", that may be shown."""
        # The card's own `allOf` only forbids things, and is by far the slowest part to walk.
        found = matches(self.data, {**whole_schema(self.game), "allOf": []})
        # "effect.damage.amount" is a part of a word.
        names = {match.name for match in found if match.is_word and match.name.count(".") == 1}
        if self.is_answer:
            names = {name for name in names if name.partition(".")[0] in WORDS_ON_A_FACE}
        return sorted(names - _COMMON_WORDS)


@cache
def all_cards() -> dict[Path, Card]:
    """By file, in the order in which a learner meets them."""
    origins: dict[Path, tuple[Module | None, bool]] = {}
    for file, module, is_answer in _origins():
        origins.setdefault(file, (module, is_answer))
    files = read_course_cards(origins)
    return {
        path: Card(path, data, text, *origins[path])
        for path, data, text in zip(origins, files, reference_texts(files), strict=True)
    }


def course_card(stem: str, game: GameDefinition) -> Card:
    """As a `card` directive names it. In a game's own lesson, its folder may be left out."""
    for name in (f"{game.name}/{stem}", stem):
        if card := all_cards().get(COURSE / "cards" / f"{name}.json"):
            return card
    raise BrokenBook(f"No stage hands out a card called {stem}.", "Add it to a module.toml.")


def _origins() -> Iterator[tuple[Path, Module | None, bool]]:
    for module in all_modules():
        yield from ((file, module, False) for stage in module.stages for file in stage.card_files)
        yield from ((file, module, True) for file in module.drop.answer_files)
    yield from ((file, None, False) for file in _set_files())


@cache
def _set_files() -> dict[Path, CardSet]:
    return {file: each for each in sets_of(default_game()) for file in each.card_files}


@cache
def _members() -> dict[str, CardSet]:
    return {name: each for each in sets_of(default_game()) for name in each.members}
