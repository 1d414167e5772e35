"""The full set is open to the reference alone, and messages call it by its name."""

import json

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.layout import SETS
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.modules import card_files
from cardwright.course.registry import default_game
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.play import play_scenario


def play(expectation, cards, module):
    with connect(REFERENCE, in_process=True) as engine:
        return play_scenario(
            engine, cards, {"name": "test", "expect": [expectation]}, level_of(module)
        )


def test_the_reference_loads_a_set_s_cards_and_not_its_scenarios():
    cards = reference_subject(default_game()).cards
    assert "Gorehowl" in [card.get("name") for card in cards]
    assert not any("scenarios" in card for card in cards)


def test_a_word_of_the_full_set_is_refused_in_a_module():
    with pytest.raises(BadFiles) as raised:
        read_cards([SETS / "classic" / "cards" / "alexstrasza.json"], level_of(20))
    (problem,) = raised.value.problems
    assert '"setCurrentHealth" arrives in the full set' in problem.cause
    assert "99" not in problem.cause + problem.fix


@pytest.mark.parametrize(
    "expectation", [{"turn_seconds": None}, {"card": "p0:hero", "lacks": ["elusive"]}]
)
def test_an_expectation_of_the_full_set_is_played_only_there(expectation):
    cards = read_course_cards(card_files(2))
    assert play(expectation, cards, FULL_SET).status == "passed"
    assert "arrives in the full set" in play(expectation, cards, 20).message


def test_a_wrong_turn_clock_fails():
    result = play({"turn_seconds": 15}, read_course_cards(card_files(2)), FULL_SET)
    assert "the turn clock should be 15" in result.message


def test_a_new_hero_must_be_a_hero(tmp_path):
    effects = [{"becomeHero": {"card": "Fireball"}}]
    card = {"name": "Usurp", "type": "spell", "cost": 1, "effects": effects}
    (tmp_path / "usurp.json").write_text(json.dumps(card), encoding="utf-8")
    with pytest.raises(BadFiles) as raised:
        read_cards([tmp_path], level_of(FULL_SET))
    assert "is a spell, so it cannot be your new hero" in raised.value.problems[0].cause
