"""Auras that fit the schema and have no meaning."""

import json

import pytest

from cardwright.course.levels import FULL_SET, level_of
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles
from cardwright.testing import minion

MINIONS = {"each": {"type": "minion"}}
FRIENDS = {"each": {"side": "friendly"}}
DYING = {"each": {"type": "minion", "dying": True}}
WEAK = {"atMost": {"value": {"attackOf": "self"}, "limit": 2}}


def read(folder, aura, module):
    (folder / "a.json").write_text(json.dumps(minion("A", auras=[aura])), encoding="utf-8")
    return read_cards([folder], level_of(module or FULL_SET))


@pytest.mark.parametrize(
    ("aura", "module", "cause"),
    [
        ({"to": FRIENDS, "attack": 1}, 9, "can reach a hero"),
        ({"to": "enemyHero", "health": 1}, 13, "can reach a hero"),
        ({"to": DYING, "health": 1}, 10, '"dying" reads Health'),
        ({"to": "self", "health": {"healthOf": "self"}}, None, '"healthOf" reads Health'),
        ({"to": "self", "attack": 1, "while": WEAK}, None, '"attackOf" reads Attack'),
    ],
)
def test_a_meaningless_aura_is_rejected(tmp_path, aura, module, cause):
    with pytest.raises(BadFiles) as caught:
        read(tmp_path, aura, module)
    [problem] = caught.value.problems
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("aura", "module"),
    [
        ({"to": FRIENDS, "attack": 1}, 14),
        ({"to": FRIENDS, "spellDamage": 1}, 10),
        ({"to": {"each": {"either": [{"tribe": "beast"}, {"type": "minion"}]}}, "attack": 1}, 13),
        ({"to": DYING, "attack": 1}, 10),
        ({"to": {"each": {"type": "minion", "damaged": True}}, "health": 1}, 9),
        ({"to": MINIONS, "attack": {"healthOf": "self"}}, 10),
    ],
)
def test_its_near_neighbour_is_accepted(tmp_path, aura, module):
    assert [card["name"] for card in read(tmp_path, aura, module)] == ["A"]
