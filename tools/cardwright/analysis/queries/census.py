"""Finding the cards that share a shape."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.analysis.queries.language import Clause, Query, Test, parse_query
from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, SchemaMatch, card_parts
from cardwright.documents.mentions import Card

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Hit:
    name: str
    # Where in the card's file, as in "auras[0]".
    paths: tuple[str, ...]


def census(query: str, cards: Sequence[Card], game: GameDefinition) -> list[Hit]:
    parsed = parse_query(query, game)
    hits = (_hit(parsed, card) for card in cards)
    return sorted(filter(None, hits), key=lambda hit: hit.name)


def path_text(path: JsonPath) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def _hit(query: Query, card: Card) -> Hit | None:
    parts = list(card_parts(card))
    satisfied = []
    for clauses in query:
        found = [list(_places(clause, parts)) for clause in clauses]
        if all(bool(paths) == each.wanted for each, paths in zip(clauses, found, strict=True)):
            satisfied.append([path_text(path) for paths in found for path in paths if path])
    if not satisfied:
        return None
    return Hit(card["name"], tuple(dict.fromkeys(path for paths in satisfied for path in paths)))


def _places(clause: Clause, parts: list[SchemaMatch]) -> Iterator[JsonPath]:
    for path in _passing(clause.subject, (), parts):
        if all(bool(_passing(test, path, parts)) == wanted for test, wanted in clause.conditions):
            yield path


def _passing(test: Test, within: JsonPath, parts: list[SchemaMatch]) -> list[JsonPath]:
    return [
        path
        for part in parts
        if part.name == test.word.name
        and part.path[: len(within)] == within
        and (not test.is_own_key or len(part.path) == len(within) + 1)
        for path, value in _entries(part)
        if _compares(value, test)
    ]


def _entries(part: SchemaMatch) -> list[tuple[JsonPath, Any]]:
    """A list stands for each of its entries, so `auras without zone` is asked of every aura."""
    if isinstance(part.value, list):
        return [((*part.path, index), entry) for index, entry in enumerate(part.value)]
    return [(part.path, part.value)]


def _compares(value: Any, test: Test) -> bool:
    if not test.sign:
        return True
    if type(value) is not type(test.value):
        return False
    return bool(_COMPARISONS[test.sign](value, test.value))
