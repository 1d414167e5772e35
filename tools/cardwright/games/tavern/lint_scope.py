"""Words that stand for something only inside certain others, as `it` does inside `forEach`."""

from cardwright.course.levels import FULL_SET
from cardwright.documents.lint.shared import wrong_event
from cardwright.documents.lint.word_context import Findings, Place
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

_RUN_WHEN_PLAYED = ("effects", "battlecry", "combo", "costs")
# Granted text runs later, on another card, and knows nothing of what surrounded the `grant`.
GRANTED_TEXT = tuple(
    f"effect.grant.{key}" for key in ("triggers", "deathrattle", "auras", "interceptors")
)
_GO_ON = ("draw", "summonFresh", "damage", "heal", "addToHand", "addToDeck", "move")
_AFTER_THE_PATTERN = ("effects", "if", "from", "costs", "target")
_ANSWERS = (
    (6, "a trigger", tuple(f"trigger.{key}" for key in _AFTER_THE_PATTERN)),
    (18, 'the "then" of an interceptor', ("interceptor.then", "change.atMost", "interceptor.from")),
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
            'the "then" of any other effect, or the "card" of a "transform"',
            (*(f"effect.{word}.then" for word in _GO_ON), "effect.transform.card"),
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
_NEEDS_PATTERN_IN_FULL_SET = _NEEDS_PATTERN | {
    "value.thatMuch": (*_DAMAGE, "healed", "played", "armorGained")
}
_NEEDS_MOMENT = dict.fromkeys(
    ("interceptor.to", "interceptor.fatal", "character.subject"), ("damageTaken",)
)
_NEEDS_MOMENT_IN_FULL_SET = _NEEDS_MOMENT | dict.fromkeys(
    ("interceptor.to", "character.subject"), ("damageTaken", "weaponWear")
)


def is_granted(place: Place) -> bool:
    return place.is_inside(*GRANTED_TEXT)


def out_of_scope(place: Place, module: int | None) -> Findings:
    if place.word == "value.thatMuch" and place.is_inside("effect.damage.then", "effect.heal.then"):
        return
    homes = _HOMES.get(place.word, ())
    if homes and not any(name in place.around for _, _, names in homes for name in names):
        known = [words for since, words, _ in homes if module is None or since <= module]
        cause = f"{place.spelling} means something only in {', or in '.join(known)}."
        yield cause, "Move it into one, or use another word."
    elif place.word == "value.recall":
        yield from _nothing_to_recall(place)
    elif place.word == "character.chosen":
        yield from _nobody_chosen(place)
    elif place.word == "character.host" and (is_granted(place) or "attachment" not in place.card):
        cause = '"host" means something only in the own text of an attachment.'
        yield cause, 'For the card that has this text, write "self".'
    else:
        is_full_set = module in (None, FULL_SET)
        needs = _NEEDS_PATTERN_IN_FULL_SET if is_full_set else _NEEDS_PATTERN
        yield from wrong_event(place, "trigger", needs)
        moments = _NEEDS_MOMENT_IN_FULL_SET if is_full_set else _NEEDS_MOMENT
        yield from wrong_event(place, "interceptor", moments)


def _nothing_to_recall(place: Place) -> Findings:
    names = [
        outer.holder("effect.remember").get("as")
        for outer in place.enclosing
        if outer.word == "effect.remember.effects"
    ]
    if isinstance(place.value, str) and place.value not in names:  # [set.named-number]
        fix = f'Put it in the "effects" of a "remember" that has "as": {quote(place.value)}.'
        cause = f'No "remember" around this has the name {quote(place.value)}.'
        yield cause, suggest(place.value, [each for each in names if isinstance(each, str)], fix)


def _nobody_chosen(place: Place) -> Findings:
    card, around = place.card, place.around
    if "mode.effects" in around:
        noun, owner = "mode", around["mode"]
    elif "activated.effects" in around or "activated.costs" in around:
        noun, owner = "ability", around["activated"]
    elif "target" in place.holder("trigger") and place.is_inside(
        "trigger.effects", "trigger.costs"
    ):
        noun, owner = "trigger", around["trigger"]
    elif any(f"card.{key}" in around for key in _RUN_WHEN_PLAYED):
        noun, owner = "card", card
    else:
        key = next(name for name in around if "." in name).rpartition(".")[2]
        where = f"granted {quote(key)}" if is_granted(place) else quote(key)
        other = 'Write "host".' if "attachment" in card else "Use another selector."
        other = 'Its holder is "self".' if is_granted(place) else other
        cause = f'Nothing is chosen for {where}, so "chosen" would be nobody.'
        yield cause, f"A target lasts only while the card is being played. {other}"
        return
    if "target" not in owner:
        fix = f'Add "target": {{}} to the {noun}, with a filter in it to limit the choice.'
        yield f'The {noun} has no "target", so "chosen" would be nobody.', fix
