"""Card definitions, and the library that holds one of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError, best_match
from jsonschema.validators import extend

from engine.errors import EngineError

if TYPE_CHECKING:
    from engine.kernel.abilities import Ability
    from engine.kernel.costs import Cost
    from engine.kernel.filters import Filter
    from engine.kernel.language import Condition, Effects

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Card:
    """What is printed on a card. Every copy in every game shares it, so it never changes."""

    name: str
    type: str
    stats: Mapping[str, int]
    effects: Effects = ()  # module 04
    target: Filter | None = None  # module 05
    abilities: tuple[Ability, ...] = ()  # module 06
    # The names of cards that come into the game with it.
    brings: tuple[str, ...] = ()  # module 14
    requires: Condition | None = None  # module 15
    target_if: Condition | None = None  # module 15
    costs: tuple[Cost, ...] = ()  # module 15
    modes: tuple[Card, ...] = ()  # module 17
    slots: tuple[Filter, ...] = ()  # module 23
    # What players see, for a token that goes by another card's name.
    label: str | None = None  # full set
    file: Json = field(default_factory=dict)  # module 20


class Library:
    """Every card that a game may use, by name."""

    def __init__(
        self,
        cards: Iterable[Card],
        game: str = "",  # module 23
    ) -> None:
        self.game = game  # module 23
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

    def plus(self, card: Card) -> Library:  # module 21
        return Library(
            [*self, card],
            self.game,  # module 23
        )


def check_files(files: list[Json], schema: Json) -> None:
    """Check every file once, at the door, so that nothing behind it has to doubt a card."""
    validator = Draft202012Validator(schema)
    if "$defs" in schema:  # full set
        validator = _with_cache(schema)
    for number, file in enumerate(files, start=1):
        if error := best_match(validator.iter_errors(file)):  # [cards.schema]
            raise EngineError("InvalidCard", f"Card {number}, {error.json_path}: {error.message}")


def _with_cache(schema: Json) -> Draft202012Validator:  # full set
    """A validator that skips a value which has already fitted the same part of the schema.

    Cards repeat each other, so this saves most of the time of loading a large set.
    """
    definitions = {f"#/$defs/{name}": part for name, part in schema["$defs"].items()}
    fitted: set[tuple[int, str]] = set()

    def errors_in(inner: Any, value: Any, part: Json, key: str | None) -> list[ValidationError]:
        if (seen := (id(part), repr(value))) in fitted:
            return []
        if not (errors := list(inner.descend(value, part, path=key, schema_path=key))):
            fitted.add(seen)
        return errors

    def reference(inner: Any, name: str, phrase: Any, _: Json) -> list[ValidationError]:
        return errors_in(inner, phrase, definitions[name], None)

    def properties(inner: Any, parts: Json, phrase: Any, _: Json) -> Iterator[ValidationError]:
        for key in phrase if isinstance(phrase, dict) else ():
            if key in parts:
                yield from errors_in(inner, phrase[key], parts[key], key)

    keywords = {"$ref": reference, "properties": properties}
    kind: type[Draft202012Validator]
    kind = extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
    return kind(schema)
