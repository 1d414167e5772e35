"""Words that fit the tavern's schema, but would do nothing where they stand."""

from cardwright.documents.lint.word_context import Findings, Lint, Place
from cardwright.games.tavern.lint_auras import circular_aura, meaningless_aura
from cardwright.games.tavern.lint_meaning import meaningless
from cardwright.games.tavern.lint_scope import GRANTED_TEXT, out_of_scope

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
    yield from _lacks_its_partner(place)


def _lacks_its_partner(place: Place) -> Findings:
    if place.word == "card.targetIf" and "target" not in place.card:
        yield '"targetIf" needs "target" beside it.', 'Add "target": {}, or delete "targetIf".'
    is_weapon = place.card.get("type") == "weapon"
    if place.word == "card.target" and is_weapon and not place.card.keys() & {"battlecry", "combo"}:
        yield '"target" needs "battlecry" beside it.', 'Add "battlecry", or delete "target".'
    if place.word == "card.secret" and not place.card.keys() & {"triggers", "interceptors"}:
        yield "This Secret waits for nothing.", 'Give it "triggers" or "interceptors".'


def _check_meaning(place: Place) -> Findings:
    yield from meaningless(place)
    yield from circular_aura(place)


LINT = Lint(_check, _NAMED_TYPES, GRANTED_TEXT, _check_meaning)
