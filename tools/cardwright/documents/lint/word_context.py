"""Where on a card a word stands, and what a game's lint is made of."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardwright.support.text import quote

# Each is a cause, and its fix.
Findings = Iterator[tuple[str, str]]
# Each is where on the card, a cause, and its fix.


@dataclass(frozen=True)
class Names:
    """What a card may name. Cards and keywords do not share names."""

    # A card's name -> its type.
    types: Mapping[str, Any]
    # A defined keyword -> its file.
    definitions: Mapping[str, Mapping[str, Any]]
    # The names of other games' cards too, which it may not use.
    in_any_game: Collection[str]
    # A set's name -> its file.
    sets: Mapping[str, Mapping[str, Any]]
    # A card's name -> its file.
    cards: Mapping[str, Mapping[str, Any]]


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
    # For a word of a filter, that filter.
    filter: Mapping[str, Any] = field(default_factory=dict)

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
    # The last check, which holds a card's words to the other cards' files.
    check_library: Callable[[Place, Names], Findings] = lambda place, names: iter(())
    # A word that the schema refuses, or "TYPE.KEY" -> from which module another says it, and how.
    advice: Mapping[str, tuple[int, str]] = field(default_factory=dict)
