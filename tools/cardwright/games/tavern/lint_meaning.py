"""Words that the engine would run where they stand, but to which the rulebook gives no meaning."""

from cardwright.documents.lint.word_context import Findings, Place
from cardwright.support.json_values import objects_in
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
_FIGHTERS = ("character.attacker", "character.defender")
# By these, a card can have a Deathrattle run in the middle of an attack.
_HASTENS_DEATH = ("setOff", "resolveDeaths")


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
    if place.word in _FIGHTERS and _follows_a_death(place):  # [set.attacking]
        cause = f"An attack is over before its victims die, so {place.spelling} would be nobody."
        yield cause, 'Use a trigger on "strikes" or "damaged", and ask there who is "dying".'
    if place.word == "filter.aimedAt" and not _has_an_aim(place):
        cause = (
            '"aimedAt" means something only once an attack is declared or a spell is played, and '
            "this is asked at other times."
        )
        yield cause, 'Ask in a trigger on "attacks" or "played", or add "attacking": true.'


def _follows_a_death(place: Place) -> bool:
    on = place.holder("trigger").get("on", ())
    if not ("died" in on or place.is_inside("card.deathrattle", "effect.grant.deathrattle")):
        return False
    return not any(word in each for each in objects_in(place.card) for word in _HASTENS_DEATH)


def _has_an_aim(place: Place) -> bool:
    """Whether it can be asked of an attacker or a spell while that has its target."""
    filters = [each.filter for each in (place, *place.enclosing)]
    if any("attacking" in each for each in filters):
        return True
    if place.is_inside("aura", "lasts.while"):
        return False
    # A spell's own text may ask about that spell, which is not among the characters.
    finds_spells = place.is_inside("condition.matches") or any(
        "zone" in each or "from" in each for each in filters
    )
    is_being_played = place.is_inside("card.effects", "mode.effects")
    return place.is_inside("trigger", "interceptor") or (is_being_played and finds_spells)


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
