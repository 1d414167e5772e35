"""Words that the engine would run where they stand, but to which the rulebook gives no meaning."""

from cardwright.documents.lint.word_context import Findings, Place
from cardwright.support.text import quote

_DICE = ("selector.random", "selector.several", "value.between", "value.oneOf")
# What is only read, and at any time: the schema's name for it -> that in words.
_ONLY_READ = {
    "aura": "An aura",
    "pattern": "A pattern",
    "lasts.while": 'The "while" of a "lasts"',
    "card.targetIf": '"targetIf"',
    **{f"{owner}.requires": '"requires"' for owner in ("card", "mode", "activated")},
    **{f"{owner}.target": 'A "target"' for owner in ("card", "mode", "activated", "trigger")},
    **{f"interceptor.{key}": "An interceptor's filter" for key in ("from", "to")},
}
_PAUSES = ("effect.choose", "effect.may", "effect.resolveDeaths")
_ONE_STEP = {"effect.atOnce": '"atOnce"', "cost": "A cost"}


def meaningless(place: Place) -> Findings:
    if place.word in _DICE:
        for where in [text for name, text in _ONLY_READ.items() if place.is_inside(name)][:1]:
            cause = f"{where} is only read, and {place.spelling} would roll the dice each time."
            yield cause, 'Roll in an effect, and keep what it gives with "addCounters" or "grant".'
    if place.word in _PAUSES:
        for where in [text for name, text in _ONE_STEP.items() if place.is_inside(name)][:1]:
            cause = f"{where} is all one step, and {place.spelling} needs steps of its own."
            yield cause, "Move it before or after."
    yield from _ignored_key(place)


def _ignored_key(place: Place) -> Findings:
    if place.word == "lasts.uses":  # [lifetime.uses] [cost.limited]
        text = place.holder("effect.grant")
        if "triggers" not in text and not any("cost" in aura for aura in text.get("auras", ())):
            cause = 'Only a trigger or a "cost" aura uses up "uses", and this grants neither.'
            yield cause, 'Use "until" or "while".'
    if place.word == "effect.choose.max" and place.value < place.holder("effect.choose").get(
        "min", 1
    ):
        yield '"max" is less than "min".', 'Raise "max", or delete it.'
    swap = place.holder("effect.swap")
    other = {"effect.swapWith.cards": "self", "effect.swap.other": swap.get("one")}.get(place.word)
    if isinstance(other, str) and place.value == other:  # [set.swap]
        yield "A card cannot swap with itself.", "Select another card."
    changes_wear = place.holder("interceptor").get("on") == "weaponWear"
    if place.word == "interceptor.do" and changes_wear and place.value != "prevent":  # [set.wear]
        cause = (
            f"A weapon's wear can only be prevented, so {quote(next(iter(place.value)))} is lost."
        )
        yield cause, 'Write "do": "prevent".'
    if place.word in ("card.target", "card.requires") and "modes" in place.card:
        cause = f"Each mode's {place.spelling} stands in place of the card's, even if it has none."
        yield cause, "Move it into the modes."
