"""The cards that a scenario names, wherever it names them."""

from collections.abc import Iterable, Iterator, Sequence

from cardwright.course.contract import ID_FIELDS
from cardwright.play.scenarios.results import Json
from cardwright.play.scenarios.setup import DEFAULT_CLASS, cards_in, hero_of
from cardwright.play.scenarios.table import HERO, PLAYERS, parse_reference

_SETUP_ZONES = ("board", "hand", "deck", "weapon", "secrets")
_NAMING_KEYS = ("board", "hand", "secrets", "attachments", "weapon")


def cards_lacking(scenario: Json, cards: Sequence[Json]) -> tuple[str, ...]:
    """Each card that it needs and these lack, in the order of first mention."""
    return unknown_among(mentions(scenario, cards), cards)


def unknown_among(names: Iterable[str], cards: Sequence[Json]) -> tuple[str, ...]:
    known = {card["name"] for card in cards if card["type"] != "keyword"}
    known |= {card["shownAs"] for card in cards if "shownAs" in card}
    return tuple(dict.fromkeys(name for name in names if name not in known))


def mentions(scenario: Json, cards: Sequence[Json]) -> Iterator[str]:
    sides = [scenario.get("setup", {}).get(player, {}) for player in PLAYERS]
    for side in sides:
        yield from (card["card"] for zone in _SETUP_ZONES for card in cards_in(side, zone))
        yield from [side["hero"]] if "hero" in side else ()
    expectations, turns_ended = list(scenario.get("expect", ())), 0
    for step in scenario.get("steps", ()):
        yield from _referred_to(step)
        yield from step.get("cards", ())
        expectations += step.get("that", ())
        if step["op"] == "end_turn" and not step.get("refused"):
            turns_ended += 1
        elif step["op"] == "power" and not hero_of(side := sides[turns_ended % 2], cards):
            yield f"the {side.get('class', DEFAULT_CLASS)}'s hero power"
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
