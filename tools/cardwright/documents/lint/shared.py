"""Checks that several games use. Each game brings its own tables."""

from collections.abc import Mapping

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


def wrong_event(place: Place, holder: str, needs: Mapping[str, tuple[str, ...]]) -> Findings:
    if place.word not in needs or not isinstance(place.around.get(holder), dict):
        return
    on = place.around[holder].get("on")
    on = next(iter(on), None) if isinstance(on, dict) else on
    if isinstance(on, str) and on not in needs[place.word]:
        cause = f"{place.spelling} means nothing when the {holder} is on {quote(on)}."
        yield cause, f'Delete it, or make "on" {one_of(needs[place.word])}.'
