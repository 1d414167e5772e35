"""Checks that several games use. Each game brings its own tables."""

from collections.abc import Mapping
from typing import Any

from cardwright.documents.lint.word_context import Findings, Place
from cardwright.support.text import one_of, quote


def word_out_of_scope(place: Place, homes: Mapping[str, tuple[str, tuple[str, ...]]]) -> Findings:
    """`homes`: word -> where it stands for something, in words and as the schema names it."""
    if place.word in homes:
        where, names = homes[place.word]
        if not place.is_inside(*names):
            cause = f"{place.spelling} means something only in {where}."
            yield cause, "Move it into one, or use another word."


def circular_aura(place: Place, readers: Mapping[str, str]) -> Findings:
    """`readers`: word -> the key of an aura that changes what the word reads."""
    stat = readers.get(place.word)
    if stat in place.holder("aura"):
        cause = f"{place.spelling} reads {stat}, and an aura may not depend on the stat it changes."
        yield cause, 'Read something else, or use a "boost", which reads its numbers once.'


def filter_never_matches(place: Place, zones: Mapping[str, tuple[str, ...]]) -> Findings:
    """`zones`: word of a filter -> the only zones in which something can pass it."""
    tests = place.holder("filter")
    # A pattern's filter is shown the event's subject, and a branch shares its parent's zone.
    is_a_search = not place.is_inside("pattern", "filter.either") and "either" not in tests
    if place.word in zones and is_a_search and tests.get("zone") not in zones[place.word]:
        where = f"in {quote(tests['zone'])}" if "zone" in tests else "on the board"
        cause = f"{place.spelling} finds nothing {where}, which is where this filter looks."
        yield cause, f'Give the filter a "zone" of {one_of(zones[place.word])}.'


def effect_never_reaches(
    place: Place, tests: Any, zones: Mapping[str, tuple[str, ...]]
) -> Findings:
    """`zones`: word -> the only zones that it reaches. `tests` is the filter that it selects by."""
    if place.word not in zones or not isinstance(tests, dict) or "either" in tests:
        return
    if tests.get("zone") not in zones[place.word]:
        verb, wanted = quote(place.word.split(".")[1]), one_of(zones[place.word])
        cause = f"{verb} reaches only the zone {wanted}, and what it selects is never there."
        yield cause, f'Give the filter that it selects by a "zone" of {wanted}.'


def wrong_event(place: Place, holder: str, needs: Mapping[str, tuple[str, ...]]) -> Findings:
    if place.word not in needs or not isinstance(place.around.get(holder), dict):
        return
    on = place.around[holder].get("on")
    on = next(iter(on), None) if isinstance(on, dict) else on
    if isinstance(on, str) and on not in needs[place.word]:
        cause = f"{place.spelling} means nothing when the {holder} is on {quote(on)}."
        yield cause, f'Delete it, or make "on" {one_of(needs[place.word])}.'
