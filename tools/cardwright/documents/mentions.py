"""Which cards, and which definitions of keywords and sets, a piece of JSON relies on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from cardwright.course.card_sets import read_course_cards, set_card_files
from cardwright.course.file_kinds import identity, is_card, is_set
from cardwright.course.levels import FULL_SET, Level
from cardwright.course.registry import default_game
from cardwright.support.json_values import objects_in, strings_in

Card = dict[str, Any]


def named_by(value: object, files: Iterable[Card], whole_pools: bool = False) -> list[Card]:
    """Those of the files that `value` names, those that they name, and so on.

    A set's file comes only if some filter needs it. Its members come too, unless it is collectible:
    such a set is large, and an engine passes over the names that it lacks. With `whole_pools`, so
    do all the cards that a random pick could give, as a real game needs.
    """
    unused: list[Card] = []
    sets: list[Card] = []
    for file in files:
        (sets if is_set(file) else unused).append(file)
    found: list[Card] = []
    needed_sets: dict[str, Card] = {}
    while True:
        names, members = set(strings_in(value)), set[str]()
        for file, is_pool in _sets_needed(value, sets):
            needed_sets[file["name"]] = file
            if not file.get("collectible") or (is_pool and whole_pools):
                members.update(_table(file, "cards"))
        value = more = [
            file
            for file in unused
            if file["name"] in names or (file["name"] in members and is_card(file))
        ]
        if not more:
            return [*found, *needed_sets.values()]
        found += more
        taken = set(map(id, more))
        unused = [file for file in unused if id(file) not in taken]


def needed_beside(own: Sequence[Card], others: Iterable[Card], user: object = None) -> list[Card]:
    """Those of `others` that the files of `own`, or `user`, rely on. `own` hides its namesakes."""
    taken = set(map(identity, own))
    if not (spare := [file for file in others if identity(file) not in taken]):
        return []
    needed = named_by([list(own), user], [*filter(is_set, own), *spare])
    return [file for file in needed if identity(file) not in taken]


def with_optional_cards(cards: list[Card], level: Level, user: object = None) -> list[Card]:
    """Adds the cards of optional stages and of the sets, if these cards or `user` name them."""
    optional = read_course_cards(level.optional_card_files)
    if level.module == FULL_SET:
        optional += _cards_of_the_sets()
    return [*cards, *needed_beside(cards, optional, user)]


def picks_from_the_library(file: Card) -> bool:
    return any("random" in _table(part, "card") for part in objects_in(file))


def _sets_needed(value: object, sets: Sequence[Card]) -> Iterator[tuple[Card, bool]]:
    """Each set that a filter in `value` asks about, and whether a card is picked from it."""
    for part in objects_in(value) if sets else ():
        pick = _table(part, "card").get("random")
        if pick is None and "set" not in part and "property" not in part:
            continue
        for file in sets:
            if isinstance(pick, dict) and _is_picked_from(file, pick):
                yield file, True
            declared = _table(part, "property").keys() & _table(file, "declares").keys()
            if declared or part.get("set") == file["name"]:
                yield file, False


def _is_picked_from(file: Card, pick: Card) -> bool:
    return bool(pick["set"] == file["name"] if "set" in pick else file.get("collectible"))


def _table(owner: Card, key: str) -> Card:
    """The object under that key. A file that no schema has checked may have anything there."""
    return found if isinstance(found := owner.get(key), dict) else {}


@cache
def _cards_of_the_sets() -> list[Card]:
    return read_course_cards(set_card_files(default_game()))
