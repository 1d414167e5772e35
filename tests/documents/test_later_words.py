"""The sense of the words that come after module 12."""

import json

import pytest

from cardwright.course.levels import FULL_SET, level_of
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles
from cardwright.testing import keyword, minion, spell, weapon

DRAW = {"draw": {"count": 1}}
CHEAPER = {"to": "self", "zone": "hand", "cost": {"less": 1}}


def hit(to="enemyHero", amount=1):
    return {"damage": {"to": to, "amount": amount}}


def when(on, *effects, **keys):
    return [{"on": on, "effects": list(effects), **keys}]


def grant(**text):
    return spell("A", {"grant": {"to": "chosen", **text}}, target={})


def read(folder, *cards, module=FULL_SET):
    for index, card in enumerate(cards):
        (folder / f"{index}.json").write_text(json.dumps(card), encoding="utf-8")
    return read_cards([folder], level_of(module or FULL_SET))


MISTAKES = [
    (
        spell("A", modes=[{"effects": [hit("chosen")]}, {"target": {}, "effects": [DRAW]}]),
        "mode has no",
    ),
    (minion("A", activated={"cost": 1, "effects": [hit("chosen")]}), "ability has no"),
    (minion("A", combo=[hit("chosen")]), "card has no"),
    (grant(deathrattle=[hit("chosen")]), 'chosen for granted "deathrattle"'),
    (spell("A", {"choose": {"from": "it", "effects": [DRAW]}}), '"it" means'),
    (spell("A", hit("subject")), '"subject" means something only in a trigger'),
    (spell("A", hit(amount="thatMuch")), '"thatMuch" means something only'),
    (minion("A", triggers=when({"died": {}}, hit(amount="thatMuch"))), 'is on "died"'),
    (spell("A", {"counter": {}}), '"counter" means something only'),
    (minion("A", triggers=when("selfDamaged", {"redirect": {"to": "self"}})), '"redirect" means'),
    (minion("A", triggers=when({"healed": {}}, DRAW, **{"from": {}})), '"from" means nothing'),
    (minion("A", battlecry=[hit("host")]), "of an attachment"),
    (spell("A", {"equip": {"card": "Sheep"}}), "is a minion, so it cannot be equipped"),
    (spell("A", {"summonMissing": {"cards": ["Fireblast"]}}), "is a power, so it cannot be"),
    (spell("A", {"transform": {"to": {"each": {}}, "card": "Doomhammer"}}), "is a weapon"),
    ({"name": "A", "type": "hero", "health": 30, "power": "Fireball"}, "is a spell"),
    (spell("A", {"summon": {"card": "poison"}}), 'No card is named "poison"'),
    (minion("A", keywords=["poisson"]), 'Did you mean "poison"?'),
    (minion("A", keywords=["Poison"]), "the first in lower case"),
    (minion("A", keywords=["divine_shield"]), 'Did you mean "divineShield"?'),
    (keyword("taunt", keywords=["charge"]), "is a built-in keyword"),
    (keyword("poison", keywords=["charge"]), "Rename your keyword"),
    (keyword("echo", keywords=["echo"]), "in terms of itself"),
    (
        minion("A", interceptors=[{"on": "damageDealt", "to": {}, "do": {"reduce": 1}}]),
        '"to" means',
    ),
    (
        spell("A", {"gainAttack": {"to": "friendlyHero", "amount": 1, "lasts": {"uses": 1}}}),
        "grant",
    ),
    (spell("A", DRAW, auras=[{"to": "friendlyHero", "attack": 1}]), "not belong on a spell"),
    (spell("A", DRAW, targetIf="combo"), 'needs "target"'),
    (weapon("A", target={}), 'needs "battlecry"'),
    (spell("A", secret=True), "waits for nothing"),
]


@pytest.mark.parametrize(("card", "said"), MISTAKES, ids=[said for _, said in MISTAKES])
def test_one_mistake_gets_one_problem(tmp_path, card, said):
    with pytest.raises(BadFiles) as caught:
        read(tmp_path, card)
    [problem] = caught.value.problems
    assert said in f"{problem.cause} {problem.fix}"


@pytest.mark.parametrize(
    "cards",
    [
        [spell("A", DRAW, auras=[CHEAPER])],
        [grant(triggers=when("selfDamaged", hit("self")), lasts={"uses": 1})],
        [minion("wary", keywords=["wary"]), keyword("wary", keywords=["poison"])],
    ],
)
def test_what_makes_sense_is_accepted(tmp_path, cards):
    assert read(tmp_path, *cards) == cards


def test_a_message_names_no_later_word(tmp_path):
    with pytest.raises(BadFiles) as caught:
        read(tmp_path, spell("A", hit("it")), module=10)
    [problem] = caught.value.problems
    assert problem.cause == '"it" means something only in the "effects" of a "forEach".'
