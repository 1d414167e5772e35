"""Words that stand for something only inside certain others, as `it` does inside `forEach`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardwright.course.modules import FULL_SET
from cardwright.support.text import one_of, quote

Findings = Iterator[tuple[str, str]]

_RUN_WHEN_PLAYED = ("effects", "battlecry", "combo", "costs")
# Granted text runs later, on another card, and knows nothing of what surrounded the `grant`.
GRANTED_TEXT = tuple(
    f"effect.grant.{key}" for key in ("triggers", "deathrattle", "auras", "interceptors")
)
_ANSWERS = (
    (6, "a trigger", ("trigger.effects", "trigger.if")),
    (18, 'the "then" of an interceptor', ("interceptor.then",)),
)
# Word -> where it means something: from which module, in words, and as the schema names it.
_HOMES = {
    "character.it": (
        (10, 'the "effects" of a "forEach"', ("effect.forEach.effects",)),
        (16, 'the "while" of a "lasts"', ("lasts.while",)),
        (
            17,
            'the "effects" or "rest" of a "choose"',
            ("effect.choose.effects", "effect.choose.rest"),
        ),
        (18, 'the "then" of a "summon"', ("effect.summon.then",)),
        (
            FULL_SET,
            'the "then" of a "draw" or a "summonFresh"',
            ("effect.draw.then", "effect.summonFresh.then"),
        ),
    ),
    "value.remembered": ((10, 'the "effects" of a "remember"', ("effect.remember.effects",)),),
    "character.subject": _ANSWERS,
    "value.thatMuch": _ANSWERS,
    "effect.counter": _ANSWERS[:1],
    "effect.redirect": _ANSWERS[:1],
    "lasts.uses": ((16, 'the "lasts" of a "grant"', ("effect.grant.lasts",)),),
}
_DAMAGE = ("damaged", "selfDamaged")
# Word -> the only patterns of a trigger, or moments of an interceptor, that it works with.
_NEEDS_PATTERN = {
    "value.thatMuch": (*_DAMAGE, "healed"),
    "effect.counter": ("played",),
    "effect.redirect": ("attacks", "played"),
    "trigger.from": _DAMAGE,
}
_NEEDS_MOMENT = dict.fromkeys(
    ("interceptor.to", "interceptor.fatal", "character.subject"), ("damageTaken",)
)
_NEEDS_MOMENT_IN_FULL_SET = _NEEDS_MOMENT | dict.fromkeys(
    ("interceptor.to", "character.subject"), ("damageTaken", "weaponWear")
)


@dataclass(frozen=True)
class Place:
    """Where a word stands."""

    card: dict[str, Any]
    # The word's name in the schema, such as "character.it".
    word: str
    # What holds it, outermost first and no further out than granted text: name -> value.
    around: dict[str, Any]

    @property
    def spelling(self) -> str:
        return quote(self.word.rpartition(".")[2])

    @property
    def value(self) -> Any:
        return self.around[self.word]

    def is_inside(self, *names: str) -> bool:
        return any(name in self.around for name in names)

    def holder(self, name: str) -> dict[str, Any]:
        """The nearest object of that name around the word. Empty if there is none."""
        found = self.around.get(name)
        return found if isinstance(found, dict) else {}

    @property
    def is_granted(self) -> bool:
        return self.is_inside(*GRANTED_TEXT)


def out_of_scope(place: Place, module: int | None) -> Findings:
    homes = _HOMES.get(place.word, ())
    if homes and not any(name in place.around for _, _, names in homes for name in names):
        known = [words for since, words, _ in homes if module is None or since <= module]
        cause = f"{place.spelling} means something only in {', or in '.join(known)}."
        yield cause, "Move it into one, or use another word."
    elif place.word == "character.chosen":
        yield from _nobody_chosen(place)
    elif place.word == "character.host" and (place.is_granted or "attachment" not in place.card):
        cause = '"host" means something only in the own text of an attachment.'
        yield cause, 'For the card that has this text, write "self".'
    else:
        yield from wrong_event(place, "trigger", _NEEDS_PATTERN)
        needs = _NEEDS_MOMENT_IN_FULL_SET if module in (None, FULL_SET) else _NEEDS_MOMENT
        yield from wrong_event(place, "interceptor", needs)


def _nobody_chosen(place: Place) -> Findings:
    card, around = place.card, place.around
    if "mode.effects" in around:
        noun, owner = "mode", around["mode"]
    elif "activated.effects" in around or "activated.costs" in around:
        noun, owner = "ability", around["activated"]
    elif any(f"card.{key}" in around for key in _RUN_WHEN_PLAYED):
        noun, owner = "card", card
    else:
        key = next(name for name in around if "." in name).rpartition(".")[2]
        where = f"granted {quote(key)}" if place.is_granted else quote(key)
        other = 'Write "host".' if "attachment" in card else "Use another selector."
        other = 'Its holder is "self".' if place.is_granted else other
        cause = f'Nothing is chosen for {where}, so "chosen" would be nobody.'
        yield cause, f"A target lasts only while the card is being played. {other}"
        return
    if "target" not in owner:
        fix = f'Add "target": {{}} to the {noun}, with a filter in it to limit the choice.'
        yield f'The {noun} has no "target", so "chosen" would be nobody.', fix


def wrong_event(place: Place, holder: str, needs: Mapping[str, tuple[str, ...]]) -> Findings:
    if place.word not in needs or not isinstance(place.around.get(holder), dict):
        return
    on = place.around[holder].get("on")
    on = next(iter(on), None) if isinstance(on, dict) else on
    if isinstance(on, str) and on not in needs[place.word]:
        cause = f"{place.spelling} means nothing when the {holder} is on {quote(on)}."
        yield cause, f'Delete it, or make "on" {one_of(needs[place.word])}.'
