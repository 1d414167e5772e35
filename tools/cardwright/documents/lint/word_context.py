"""Where on a card a word stands, and what a game's lint is made of."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardwright.course.schema import JsonPath
from cardwright.support.text import quote

# Each is a cause, and its fix.
Findings = Iterator[tuple[str, str]]
# Each is where on the card, a cause, and its fix.
Located = Iterator[tuple[JsonPath, str, str]]


@dataclass(frozen=True)
class Place:
    """Where a word stands."""

    card: dict[str, Any]
    # The word's name in the schema, such as "character.it".
    word: str
    # What holds it, outermost first and no further out than a text of its own: name -> value.
    around: dict[str, Any]
    # The nearest word around it, unless it begins a text of its own.
    parent: "Place | None" = None

    @property
    def enclosing(self) -> list["Place"]:
        return [self.parent, *self.parent.enclosing] if self.parent else []

    @property
    def spelling(self) -> str:
        return quote(self.word.rpartition(".")[2])

    @property
    def value(self) -> Any:
        return self.around[self.word]

    def is_inside(self, *names: str) -> bool:
        return any(name in self.around for name in names)

    def holder(self, name: str) -> dict[str, Any]:
        """The nearest object of that name around the word. Empty if there is none."""
        found = self.around.get(name)
        return found if isinstance(found, dict) else {}


@dataclass(frozen=True)
class Lint:
    # Given the module whose words the card is held to, or None for all of them.
    check: Callable[[Place, int | None], Findings] = lambda place, module: iter(())
    # A key that names a card -> the types that it may have, and what would be done with it.
    named_types: Mapping[str, tuple[tuple[str, ...], str]] = field(default_factory=dict)
    # The words whose text runs later and elsewhere, and knows nothing of what surrounds it.
    own_texts: tuple[str, ...] = ()
    # A second check, made only of a card that fits its schema and has passed the first.
    check_meaning: Callable[[Place], Findings] = lambda place: iter(())
