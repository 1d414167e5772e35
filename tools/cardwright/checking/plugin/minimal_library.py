"""A game with invented cards needs a library of its own, which is kept small."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from cardwright.course.file_kinds import identity, is_set
from cardwright.course.levels import Level
from cardwright.documents.mentions import named_by
from cardwright.engines.connection import Engine
from cardwright.play.driver.session import Session
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True


class MinimalSession(Session):
    """Beside invented cards go only the course cards that the test's file names, and theirs.

    An engine checks every card of every library against the schema, and for a hundred cards that
    takes far longer than the game. A test that invents nothing shares one library of them all.
    """

    def __init__(self, engine: Engine, level: Level, cards: Sequence[JsonLike], file: Path) -> None:
        super().__init__(engine, level, cards)
        self._file = file

    def _needed_beside(self, invented: Sequence[JsonLike]) -> Sequence[JsonLike]:
        if not invented:
            return self.cards
        named = _named_in(self._file, tuple(card["name"] for card in self.cards))
        # An invented set may list the course's cards, and a course card may need an invented set.
        files = [*map(dict, self.cards), *(dict(file) for file in invented if _is_named_set(file))]
        found = named_by([self.level.game.cards.filler, named, list(invented)], files)
        needed = set(map(identity, found))
        return [card for card in self.cards if identity(card) in needed]


def _is_named_set(file: JsonLike) -> bool:
    """A test may invent a file that is wrong on purpose."""
    return is_set(file) and isinstance(file.get("name"), str)


@lru_cache(maxsize=8)
def _named_in(file: Path, names: tuple[str, ...]) -> list[str]:
    source = file.read_text(encoding="utf-8")
    return [name for name in names if name in source]
