"""Words that fit the tavern's schema, but would do nothing where they stand."""

from cardwright.course.levels import FULL_SET
from cardwright.documents.lint.word_context import Findings, Lint, Names, Place
from cardwright.games.tavern.lint_auras import circular_aura, meaningless_aura
from cardwright.games.tavern.lint_filters import contradiction, no_such_card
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
_MAKES = {word: types for word, (types, _) in _NAMED_TYPES.items()}
_GRANT_IT = (
    'Only a Secret or an attachment stays in play. Any other spell can "grant" that text to '
    '"friendlyHero", with "lasts".'
)
_IN_A_SET = 'A file of "type": "set" lists its cards under "cards"'
_ADVICE = {
    "weapon.keywords": (
        14,
        'Lend them to its hero: "auras": [{"to": "friendlyHero", "keywords": [...]}].',
    ),
    "hero.keywords": (FULL_SET, 'Write "auras": [{"to": "self", "keywords": [...]}].'),
    **{f"spell.{key}": (19, _GRANT_IT) for key in ("triggers", "auras", "interceptors")},
    "card.text": (1, "Delete it: a card's rules text is made from its other keys."),
    "card.set": (20, f"Delete it. {_IN_A_SET}."),
    "card.rarity": (20, f'Delete it. {_IN_A_SET}, and "declares" such properties for them.'),
    "inspire": (
        FULL_SET,
        'Write a trigger with "on": {"afterUse": {"type": "power", "side": "friendly"}}.',
    ),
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
    yield from contradiction(place)


def _check_library(place: Place, names: Names) -> Findings:
    return no_such_card(place, names, _MAKES)


LINT = Lint(_check, _NAMED_TYPES, GRANTED_TEXT, _check_meaning, _check_library, _ADVICE)
