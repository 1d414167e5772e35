"""What a minimal library holds of sets."""

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.file_kinds import is_card, is_set
from cardwright.course.levels import FULL_SET, level_of
from cardwright.documents.mentions import named_by, with_optional_cards


def plain(name):
    return {"name": name, "type": "minion", "cost": 1, "attack": 1, "health": 1}


def spell(effect):
    return {"name": "Trial", "type": "spell", "cost": 1, "effects": [effect]}


def pick(**tests):
    return spell({"addToHand": {"card": {"random": tests}}})


def hit(**tests):
    return spell({"damage": {"to": {"random": tests}, "amount": 1}})


BIG = {"name": "Big", "type": "set", "collectible": True, "cards": {"Ant": {}}}
TOYS = {"name": "Toys", "type": "set", "declares": {"hue": ["Ant"]}, "cards": {"Top": {}}}
FILES = [BIG, TOYS, plain("Ant"), plain("Top"), plain("Big")]


def needs(card, **options):
    found = named_by(card, FILES, **options)
    return sorted(f"{'set ' * is_set(file)}{file['name']}" for file in found)


@pytest.mark.parametrize(
    "card, needed, for_a_real_game",
    [
        (hit(type="minion"), [], []),
        (spell({"summon": {"card": "Big"}}), ["Big"], []),
        (hit(set="Toys"), ["Top", "set Toys"], []),
        (hit(property={"hue": "red"}), ["Top", "set Toys"], []),
        (pick(set="Toys"), ["Top", "set Toys"], []),
        (pick(type="minion"), ["set Big"], ["Ant"]),
    ],
)
def test_a_set_comes_only_when_a_filter_needs_it(card, needed, for_a_real_game):
    assert needs(card) == needed
    assert needs(card, whole_pools=True) == sorted([*needed, *for_a_real_game])


@pytest.mark.parametrize("module", [20, FULL_SET])
def test_an_engine_is_handed_no_set_unasked(module):
    level = level_of(module)
    cards = with_optional_cards(read_course_cards(level.card_files), level, ["Onyxia", "Classic"])
    assert not any(map(is_set, cards))


def test_a_learners_own_set_brings_the_cards_that_it_lists():
    own = [{"name": "Mine", "type": "set", "cards": {"Wisp": {}}}, pick(set="Mine")]
    assert [card["name"] for card in with_optional_cards(own, level_of(FULL_SET))[2:]] == ["Wisp"]


def test_another_game_may_have_cards_of_a_type_called_set():
    assert is_card({"game": "tennis", "name": "Love", "type": "set"})
