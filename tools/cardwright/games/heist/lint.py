"""Words that fit the heist's schema but mean nothing where they stand."""

from collections.abc import Iterator
from typing import Any

from cardwright.documents.lint.shared import (
    circular_aura,
    word_out_of_scope,
)
from cardwright.documents.lint.word_context import Findings, Lint, Place

_HOMES = {
    "selector.it": (
        'the "effects" of a "forEach" or a "choose"',
        ("effect.forEach.effects", "effect.choose.effects"),
    ),
    "selector.subject": ("a trigger", ("trigger.effects",)),
    "selector.chosen": (
        'the "effects" of a program or an ability',
        ("card.effects", "activated.effects"),
    ),
}
_READERS = {"filter.powerAtMost": "power", "value.powerOf": "power"}


def _check(place: Place, module: int | None) -> Findings:
    yield from word_out_of_scope(place, _HOMES)
    yield from circular_aura(place, _READERS)
    yield from _nobody_chosen(place)
    yield from _wrong_kind_of_card(place)
    yield from _endless_ability(place)


def _aimed(place: Place) -> dict[str, Any]:
    """The program or the ability whose target `chosen` would be."""
    return place.holder("activated") if "activated" in place.around else place.card


def _filter_behind(selector: Any, aimed: dict[str, Any]) -> Any:
    if selector == "chosen":
        return aimed.get("target")
    return selector.get("each") if isinstance(selector, dict) else None


def _nobody_chosen(place: Place) -> Findings:
    is_at_home = place.word == "selector.chosen" and place.is_inside(*_HOMES[place.word][1])
    if is_at_home and "target" not in _aimed(place):
        noun = "ability" if "activated" in place.around else "card"
        fix = f'Add "target": {{}} to the {noun}, with a filter in it to limit the choice.'
        yield f'The {noun} has no "target", so "chosen" would be nobody.', fix


def _wrong_kind_of_card(place: Place) -> Findings:
    kind, spent = place.card.get("type"), place.value if place.word == "cost.spend" else None
    has_host = place.word in ("selector.host", "filter.host") or spent == "host"
    if has_host and kind in ("leader", "unit", "program"):
        fix = 'For the card that has this text, write "self".'
        yield f'"host" means something only on gear, and this is a {kind}.', fix
    if spent == "self" and kind == "gear":  # [heist.spent]
        yield "Gear is never spent, so this could never be paid.", 'Write "spend": "host".'
    if place.word == "card.keywords" and kind == "leader" and "power" not in place.card:
        cause = 'Keywords work only on the board, and a leader without "power" never gets there.'
        yield cause, 'Add "power" and "cost", or delete "keywords".'


def _endless_ability(place: Place) -> Findings:
    """An ability may be used as often as it can be paid for. [heist.activate]"""
    if place.word != "activated.costs":
        return
    ability = place.holder("activated")
    costs, effects = _objects(place.value), list(_at_will(ability.get("effects")))
    spent = [cost["spend"] for cost in costs if "spend" in cost]
    price = _total(cost.get("credits") for cost in costs)
    income = _total(gain.get("amount") for gain in _uses_of("gainCredits", effects))
    readied = [ready.get("to") for ready in _uses_of("ready", effects)]
    comes_back = (any(_takes_in(to, who, place) for to in readied) for who in spent)
    if (spent or price) and income >= price and all(comes_back):
        cause = "The effects give back all of these costs, so the ability could be used for ever."
        yield cause, "Add a cost that it does not give back, or give back less."


def _at_will(effects: Any) -> Iterator[dict[str, Any]]:
    """The effects that a player can be sure of."""
    for effect in _objects(effects):
        yield effect
        for may in _uses_of("may", [effect]):
            yield from _at_will(may.get("effects"))


def _takes_in(selector: Any, who: Any, place: Place) -> bool:
    """Whether the selector is sure to reach the card that was spent, if its player wants it to."""
    tests = _filter_behind(selector, place.holder("activated"))
    if not isinstance(tests, dict):
        return bool(selector == who)
    # A target is picked before the costs are paid, and `each` looks after they are.
    facts = {"side": "friendly", str(who): True, "spent": selector != "chosen"}
    if place.card.get("type") == "leader" and ("zone" in tests or "power" not in place.card):
        facts["zone"] = "leaders"
    is_there = tests.get("zone") == facts.get("zone")
    return is_there and all(facts.get(key) == value for key, value in tests.items())


def _uses_of(word: str, effects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return _objects([effect.get(word) for effect in effects])


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _total(numbers: Iterator[Any]) -> int:
    return sum(number for number in numbers if type(number) is int)


LINT = Lint(_check)
