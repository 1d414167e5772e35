"""Card definitions, and the library that holds one of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from engine.errors import EngineError

if TYPE_CHECKING:
    from engine.kernel.abilities import Ability
    from engine.kernel.costs import Cost
    from engine.kernel.filters import Filter
    from engine.kernel.language import Condition, Effects

Json = dict[str, Any]


@dataclass(frozen=True)
class Card:
    """What is printed on a card. Every copy in every game shares it, so it never changes."""

    name: str
    type: str
    stats: Mapping[str, int]
    tribe: str | None = None  # module 05
    effects: Effects = ()  # module 04
    target: Filter | None = None  # module 05
    abilities: tuple[Ability, ...] = ()  # module 06
    brings: tuple[str, ...] = ()  # module 14
    requires: Condition | None = None  # module 15
    target_if: Condition | None = None  # module 15
    costs: tuple[Cost, ...] = ()  # module 15
    modes: tuple[Card, ...] = ()  # module 17
    # What players see, for a token that goes by another card's name.
    label: str | None = None  # full set
    file: Json = field(default_factory=dict)  # module 20


class Library:
    """Every card that a game may use, by name."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._by_name: dict[str, Card] = {}
        for card in cards:
            if card.name in self._by_name:  # [cards.unique-name]
                raise EngineError("DuplicateName", f"Two cards are named {card.name!r}.")
            self._by_name[card.name] = card

    def __getitem__(self, name: str) -> Card:
        if name not in self._by_name:  # [cards.known]
            raise EngineError("UnknownCard", f"There is no card named {name!r}.")
        return self._by_name[name]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._by_name.values())


def check_files(files: list[Json], schema: Json) -> None:
    """Check every file once, at the door, so that nothing behind it has to doubt a card."""
    validator = Draft202012Validator(schema)
    for number, file in enumerate(files, start=1):
        if error := best_match(validator.iter_errors(file)):  # [cards.schema]
            raise EngineError("InvalidCard", f"Card {number}, {error.json_path}: {error.message}")
