"""Which cards, and which keywords' definitions, a piece of JSON relies on."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardwright.course.modules import optional_card_files
from cardwright.files.cards import read_course_cards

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
    """Adds the cards of optional stages, but only such as these cards or `user` name."""
    optional = read_course_cards(optional_card_files(module))
    return [*cards, *named_by([cards, user], (card for card in optional if card not in cards))]


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
