"""Which cards, and which keywords' definitions, a piece of JSON relies on."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from cardwright.course.card_sets import full_set_card_files, read_course_cards
from cardwright.course.levels import FULL_SET, Level
from cardwright.support.json_values import strings_in

Card = dict[str, Any]


def named_by(value: object, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that `value` names, those that they name, and so on."""
    unused, found, names = list(cards), [], set(strings_in(value))
    while more := [card for card in unused if card["name"] in names]:
        found += more
        unused = [card for card in unused if card["name"] not in names]
        names = set(strings_in(more))
    return found


def with_optional_cards(cards: list[Card], level: Level, user: object = None) -> list[Card]:
    """Adds the cards of optional stages and the full set, if these cards or `user` name them."""
    optional = [c for c in read_course_cards(level.optional_card_files) if c not in cards]
    if level.module == FULL_SET:
        taken = {card["name"] for card in cards}
        optional += [card for card in _full_set_cards() if card["name"] not in taken]
    return [*cards, *named_by([cards, user], optional)]


@cache
def _full_set_cards() -> list[Card]:
    return read_course_cards(full_set_card_files())
