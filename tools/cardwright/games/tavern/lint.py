"""Words that fit the tavern's schema, but would do nothing where they stand."""

from typing import Any

from cardwright.documents.lint.word_context import Findings, Lint, Place
from cardwright.games.tavern.lint_auras import meaningless_aura
from cardwright.games.tavern.lint_scope import GRANTED_TEXT, is_granted, out_of_scope

_GIVEN_TO_HEROES = ("aura.spellDamage", "aura.twice")


_HELD = ("minion", "spell", "weapon")
_NAMED_TYPES = {
    "names": (("minion",), "summoned"),
    "effect.summon.card": (("minion",), "summoned"),
    "effect.equip.card": (("weapon",), "equipped"),
    "card.power": (("power",), "a hero's power"),
    "effect.transform.card": (_HELD, "what a card turns into"),
    "effect.become.card": (("minion", "hero"), "what a character becomes"),
    "effect.addToHand.card": (_HELD, "added to a hand"),
    "effect.addToDeck.card": (_HELD, "added to a deck"),
    "aura.worksAs": (("power",), "what a Hero Power works as"),
    "effect.becomeHero.card": (("hero",), "your new hero"),
    "effect.replacePower.card": (("power",), "a hero's power"),
}


def _check(place: Place, module: int | None) -> Findings:
    yield from out_of_scope(place, module)
    yield from meaningless_aura(place, module)
    yield from _wrong_subject(place)
    yield from _lacks_its_partner(place)


def _wrong_subject(place: Place) -> Findings:
    if place.word == "character.self" and _is_a_passing_spell(place):
        cause = '"self" is a minion, and this card is a spell.'
        yield cause, 'For your hero, write "friendlyHero".'
    if place.word in _GIVEN_TO_HEROES:
        to = place.around["aura"].get("to")
        # A hero can be given text, and can gain a keyword.
        may_be_hero = to == "self" and (is_granted(place) or place.card.get("type") == "keyword")
        if _reaches_only_minions(to) and not may_be_hero:
            cause = f'{place.spelling} is given to a hero, and this aura\'s "to" reaches none.'
            yield cause, 'Write "to": "friendlyHero".'


def _is_a_passing_spell(place: Place) -> bool:
    """Whether "self" is a spell that is neither in play nor being handled as a card."""
    handled = any(name == "aura" or name.endswith(".cards") for name in place.around)
    handled |= "zone" in place.holder("trigger") or not place.is_inside("effect.damage.to")
    stays = is_granted(place) or "attachment" in place.card
    return place.card.get("type") == "spell" and not (handled or stays)


def _reaches_only_minions(selector: Any) -> bool:
    if not isinstance(selector, dict):
        return selector in ("self", "host")
    tests = selector.get("each")
    return "adjacent" in selector or (
        isinstance(tests, dict) and ("tribe" in tests or tests.get("type", "hero") != "hero")
    )


def _lacks_its_partner(place: Place) -> Findings:
    if place.word == "card.targetIf" and "target" not in place.card:
        yield '"targetIf" needs "target" beside it.', 'Add "target": {}, or delete "targetIf".'
    is_weapon = place.card.get("type") == "weapon"
    if place.word == "card.target" and is_weapon and not place.card.keys() & {"battlecry", "combo"}:
        yield '"target" needs "battlecry" beside it.', 'Add "battlecry", or delete "target".'
    if place.word == "card.secret" and not place.card.keys() & {"triggers", "interceptors"}:
        yield "This Secret waits for nothing.", 'Give it "triggers" or "interceptors".'


LINT = Lint(_check, _NAMED_TYPES, GRANTED_TEXT)
