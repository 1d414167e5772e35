"""The cards that a scenario names, wherever it names them."""

from collections.abc import Iterator

from cardwright.course.contract import ID_FIELDS
from cardwright.scenarios.results import Json
from cardwright.scenarios.setup import cards_in
from cardwright.scenarios.table import HERO, PLAYERS, parse_reference

_SETUP_ZONES = ("board", "hand", "deck", "weapon", "secrets")
_NAMING_KEYS = ("board", "hand", "secrets", "weapon")


def cards_needed(scenario: Json) -> list[str]:
    """Each card once, in the order of first mention."""
    return list(dict.fromkeys(_mentions(scenario)))


def _mentions(scenario: Json) -> Iterator[str]:
    sides = [scenario.get("setup", {}).get(player, {}) for player in PLAYERS]
    for side in sides:
        yield from (card["card"] for zone in _SETUP_ZONES for card in cards_in(side, zone))
    expectations, turns_ended = list(scenario.get("expect", ())), 0
    for step in scenario.get("steps", ()):
        yield from _referred_to(step)
        yield from step.get("cards", ())
        expectations += step.get("that", ())
        if step["op"] == "end_turn" and not step.get("refused"):
            turns_ended += 1
        elif step["op"] == "power":
            # A hero power is a card like any other, and no library has one yet.
            yield f"the {sides[turns_ended % 2].get('class', 'mage')}'s hero power"
    for expectation in expectations:
        yield from _referred_to(expectation)
        for key in _NAMING_KEYS:
            yield from (card["card"] for card in cards_in(expectation, key))
        for event in expectation.get("log", ()):
            yield from _referred_to(event)


def _referred_to(table: Json) -> Iterator[str]:
    for key, value in table.items():
        reference = parse_reference(str(value)) if key in ID_FIELDS else None
        if reference and reference.name != HERO:
            yield reference.name
