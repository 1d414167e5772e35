"""Stage 2: a bad card is stopped at the door."""

import pytest

from cardwright.testing import minion, raises, rule


@rule("cards.schema")
def test_a_minion_with_no_health_key_is_invalid(load_cards):
    with raises("InvalidCard"):
        load_cards([{"name": "Ghost", "type": "minion", "cost": 1, "attack": 1}])


@rule("cards.schema")
@pytest.mark.parametrize(
    "card",
    [
        pytest.param(minion("Debtor", cost=-1), id="negative-cost"),
        pytest.param(minion("Corpse", health=0), id="zero-health"),
        pytest.param(minion("Poet", attack="3"), id="attack-as-text"),
        pytest.param(minion("Scribe", helth=3), id="misspelt-key"),
    ],
)
def test_a_card_that_does_not_fit_the_schema_is_invalid(load_cards, card):
    with raises("InvalidCard"):
        load_cards([card])


@rule("cards.schema")
def test_one_bad_card_spoils_the_set(load_cards):
    """The bad card has no name, so it must be checked before anything reads it."""
    nameless = {"type": "minion", "cost": 1, "attack": 1, "health": 1}
    with raises("InvalidCard"):
        load_cards([minion("Rat"), nameless, minion("Bat")])


@rule("cards.unique-name")
def test_two_cards_may_not_share_a_name(load_cards):
    with raises("DuplicateName"):
        load_cards([minion("Rat", attack=1), minion("Bat"), minion("Rat", attack=2)])


@rule("cards.unique-name")
def test_the_same_card_twice_is_a_duplicate_too(load_cards):
    with raises("DuplicateName"):
        load_cards([minion("Rat"), minion("Rat")])


@rule("cards.unique-name")
def test_names_are_compared_exactly(load_cards):
    library = load_cards([minion("Rat"), minion("RAT")])
    assert sorted(library.cards()) == ["RAT", "Rat"]
