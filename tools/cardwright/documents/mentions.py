"""Which cards, and which keywords' definitions, a piece of JSON relies on."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cardwright.course.classic import classic_card_files
from cardwright.course.modules import FULL_SET, optional_card_files
from cardwright.documents.cards import read_course_cards

Card = dict[str, Any]


def named_by(value: object, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that `value` names, those that they name, and so on."""
    unused, found, names = list(cards), [], set(strings_in(value))
    while more := [card for card in unused if card["name"] in names]:
        found += more
        unused = [card for card in unused if card["name"] not in names]
        names = set(strings_in(more))
    return found


def with_optional_cards(cards: list[Card], module: int, user: object = None) -> list[Card]:
    """Adds the cards of optional stages and the full set, if these cards or `user` name them."""
    optional = [c for c in read_course_cards(optional_card_files(module)) if c not in cards]
    if module == FULL_SET:
        taken = {card["name"] for card in cards}
        optional += [card for card in _classic_cards() if card["name"] not in taken]
    return [*cards, *named_by([cards, user], optional)]


@cache
def _classic_cards() -> list[Card]:
    return read_course_cards(classic_card_files())


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
