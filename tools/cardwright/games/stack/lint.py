"""Words that fit the stack game's schema but mean nothing where they stand."""

from typing import Any

from cardwright.course.schema import card_parts
from cardwright.documents.lint.shared import (
    circular_aura,
    word_out_of_scope,
    wrong_event,
)
from cardwright.documents.lint.word_context import Findings, Lint, Place

_IN_A_TRIGGER = ("a trigger", ("trigger.effects", "trigger.if"))
_HOMES = {
    "selector.it": ('the "effects" of a "forEach"', ("effect.forEach.effects",)),
    "selector.subject": _IN_A_TRIGGER,
    "value.amount": _IN_A_TRIGGER,
}
_NEEDS_PATTERN = {"value.amount": ("damaged", "lifeGained")}
_READERS = {
    "filter.attackAtMost": "attack",
    "value.attackOf": "attack",
    "filter.keyword": "keywords",
}


def _check(place: Place, module: int | None) -> Findings:
    yield from word_out_of_scope(place, _HOMES)
    yield from wrong_event(place, "trigger", _NEEDS_PATTERN)
    yield from circular_aura(place, _READERS)
    yield from _no_such_slot(place)
    yield from _unmatched_x(place)
    yield from _too_few_modes(place)


def _slots(place: Place) -> tuple[str, list[Any]]:
    """What the word's text belongs to, and the slots of that. [stack.slots]"""
    noun = next((name for name in ("mode", "trigger", "aura") if name in place.around), "card")
    slots = (place.card if noun == "card" else place.holder(noun)).get("targets", [])
    return noun, slots if isinstance(slots, list) else [slots]


def _no_such_slot(place: Place) -> Findings:
    if place.word != "selector.target" or type(place.value) is not int:
        return
    noun, slots = _slots(place)
    if noun == "aura":
        yield "An aura has no targets.", 'Use "self" or "each".'
    elif place.is_inside("trigger.if"):  # [stack.trigger-if]
        cause = 'A trigger\'s "if" is first asked before it has any target.'
        yield cause, 'Ask about "subject", or use an "if" among the effects.'
    elif not slots:
        fix = f'Add "targets": [{{}}] to the {noun}, with a filter in it to limit the choice.'
        yield f'The {noun} has no "targets", so slot {place.value} would be nobody.', fix
    elif place.value > len(slots):
        cause = f"There is no slot {place.value}: the {noun} has only {len(slots)}."
        each = " Each mode numbers its own from 1." * (noun == "mode")
        yield cause, f'Use a lower number, or add a filter to "targets".{each}'


def _unmatched_x(place: Place) -> Findings:
    if place.word == "value.x" and "x" not in place.card:
        is_spell = place.card.get("type") not in ("creature", "relic")
        fix = 'Add "x": true to the card, or write a number.' if is_spell else "Write a number."
        yield 'This card\'s price has no X, so "x" stands for nothing.', fix
    if place.word == "card.x" and place.card.get("type") in ("trick", "ritual"):
        parts = card_parts(place.card)
        if not any(part.name == "value.x" for part in parts):
            yield "X is paid for, but no effect uses it.", 'Use "x" as a number, or delete this.'


def _too_few_modes(place: Place) -> Findings:
    modes = place.card.get("modes")
    is_counted = place.word == "card.choose" and type(place.value) is int
    if is_counted and isinstance(modes, list) and place.value > len(modes):  # [stack.modes]
        cause = f'"choose" is {place.value}, but "modes" has only {len(modes)}.'
        yield cause, "No mode can be picked twice: lower it, or add a mode."


LINT = Lint(_check, {"effect.summon.card": (("creature",), "summoned")})
