"""Filters that no card can pass: by their own tests, or by what the library's cards print."""

import math
from collections.abc import Mapping
from typing import Any

from cardwright.documents.lint.word_context import Findings, Names, Place
from cardwright.support.json_values import JsonLike
from cardwright.support.text import one_of, quote

_STATS = {"cost": "cost", "attack": "Attack", "health": "Health"}
_CHOOSE = "Change one of them, or delete it."


def contradiction(place: Place) -> Findings:
    """Tests of one filter that rule each other out."""
    if place.word == "value.between" and _is_reversed(*place.value):
        yield '"between" has its higher number first.', "Put the lower one first."
    if not place.word.startswith("filter."):
        return
    key, tests = place.word.removeprefix("filter."), place.filter
    is_a_bound = key in _STATS or (key == "attackAtLeast" and "attack" not in tests)
    if is_a_bound:
        stat = key.removesuffix("AtLeast")
        least, most = _bounds(stat, tests)
        if least > most:
            yield f"No {_STATS[stat]} is both at least {least} and at most {most}.", _CHOOSE
    if key == "except" and place.value and place.value.items() <= tests.items():
        asked = one_of(list(place.value), "and")
        yield f'Nothing can pass both this "except" and the {asked} beside it.', _CHOOSE


def no_such_card(place: Place, names: Names, makes: Mapping[str, tuple[str, ...]]) -> Findings:
    """`makes`: a key that holds a new card -> the types that it can use."""
    if place.word == "filter.named" and (card := names.cards.get(place.value)):
        for key, test in place.filter.items():
            if _verdict(key, test, card, names, is_new=False) is False:
                yield f"{quote(place.value)} never passes the {quote(key)} beside it.", _CHOOSE
    if place.word == "newCard.random" and place.parent:  # [set.random-card]
        tests, types = place.value, makes[place.parent.word]
        collectible = [name for name, file in names.sets.items() if file.get("collectible")]
        sets = [tests["set"]] if "set" in tests else collectible
        for card in (names.cards.get(name) for each in sets for name in _members(each, names)):
            if not card or (card.get("type") in types and _passes(tests, card, names) is not False):
                return
        pool = f"the set {quote(tests['set'])}" if "set" in tests else "any collectible set"
        cause = f"No {' or '.join(types)} of {pool} passes this filter, so none would be picked."
        yield cause, 'Loosen the filter, or list such a card in a set file and name it with "set".'


def _passes(tests: JsonLike, card: JsonLike, names: Names, is_new: bool = True) -> bool | None:
    """None if only a game can tell. A card that `is_new` has had nothing done to it."""
    verdicts = {_verdict(key, test, card, names, is_new) for key, test in tests.items()}
    return False if False in verdicts else None if None in verdicts else True


def _verdict(key: str, test: Any, card: JsonLike, names: Names, is_new: bool) -> bool | None:
    match key:
        case "type" | "tribe":
            return bool(card.get(key) == test)
        case "class":
            return bool(card.get(key, "neutral") == test)
        case "named":
            return bool(card["name"] == test)
        case "printedWith":
            return test in card
        case "set":
            return card["name"] in _members(test, names)
        case "property":
            given = [_members(name, names).get(card["name"]) for name in names.sets]
            pairs = [pair for each in given if isinstance(each, dict) for pair in each.items()]
            return all(pair in pairs for pair in test.items())
        case "except":
            verdict = _passes(test, card, names, is_new)
            return None if verdict is None else not verdict
        case "either":
            verdicts = {_passes(each, card, names, is_new) for each in test}
            return True if True in verdicts else None if None in verdicts else False
        case "cost" | "attack" | "health" | "attackAtLeast" | "attackAtMost" if is_new:
            stat = key.removesuffix("AtLeast").removesuffix("AtMost")
            least, most = _bounds(stat, {key: test})
            number = card.get(stat, card.get("durability") if stat == "health" else None)
            return False if isinstance(number, int) and not least <= number <= most else None
    return None


def _members(set_name: str, names: Names) -> JsonLike:
    """A set's file may have faults of its own, which are reported there."""
    cards = names.sets[set_name].get("cards")
    return cards if isinstance(cards, dict) else {}


def _bounds(stat: str, tests: JsonLike) -> tuple[float, float]:
    """The least and the most that a filter allows, by those of its bounds that are numbers."""
    own = tests.get(stat, {})
    lows, highs = ([own.get(key, own.get("is"))] for key in ("atLeast", "atMost"))
    if "withoutAuras" not in own:
        lows.append(tests.get(f"{stat}AtLeast"))
        highs.append(tests.get(f"{stat}AtMost"))
    return (
        max((each for each in lows if isinstance(each, int)), default=-math.inf),
        min((each for each in highs if isinstance(each, int)), default=math.inf),
    )


def _is_reversed(least: Any, most: Any) -> bool:
    return isinstance(least, int) and isinstance(most, int) and least > most
