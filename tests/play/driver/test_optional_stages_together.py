"""Clauses of the optional stages' rules that need a later module, or another optional stage."""

import pytest

from cardwright.testing import ArmorGained, Damaged, Disabled, Triggered, minion, spell

ARMOR = {"gainArmor": {"amount": 1}}


@pytest.fixture
def new_game(session):
    return session(20).new_game


def meddler(name, do, **keys):
    return minion(name, interceptors=[{"on": "effect", "do": do, **keys}])


def test_a_triggers_effects_follow_the_triggers_of_its_costs(new_game):
    hurt = {"effect": {"damage": {"to": "self", "amount": 1}}}
    ping = {"damage": {"to": "enemyHero", "amount": 1}}
    trigger = {"on": {"turnEnded": {}}, "costs": [hurt], "effects": [ping]}
    game = new_game(cards=[minion("Martyr", health=3, triggers=[trigger])])
    game.summon(0, "Martyr")
    game.summon(0, "Armorsmith")
    game.end_turn()
    kinds = [event.kind for event in game.log(Triggered, Damaged, ArmorGained)]
    assert kinds == ["Triggered", "Damaged", "Triggered", "ArmorGained", "Damaged"]


def test_a_minion_whose_costs_shorten_the_row_goes_at_its_end(new_game):
    everyone = {"each": {"type": "minion", "side": "friendly"}}
    game = new_game(cards=[minion("Bore", costs=[{"effect": {"returnToHand": {"to": everyone}}}])])
    game.summon(0, "Chillwind Yeti")
    bore = game.play("Bore", position=1)
    assert game.board(0) == [bore]


def test_each_of_several_abilities_has_its_own_costs_and_reactivate_renews_them_all(new_game):
    abilities = [{"cost": 0, "costs": [{"health": n}], "effects": [ARMOR]} for n in (1, 2, 30)]
    renew = spell("Renew", {"reactivate": {"to": {"each": {"type": "minion"}}}})
    game = new_game(cards=[minion("Donor", abilities=abilities), renew])
    donor = game.summon(0, "Donor")
    for _ in range(2):
        assert [game.try_activate(donor, ability=n) for n in range(3)] == [None, None, "CannotPay"]
        game.play("Renew")
    assert (game.health(game.hero(0)), game.armor(0)) == (24, 4)


def test_only_the_named_word_is_disabled_and_both_players_are_told(new_game):
    game = new_game(cards=[meddler("Plain", "prevent", effect="gainKeyword")])
    plain = game.summon(1, "Plain")
    game.play("Frost Nova")
    hand = game.play("Hand of Protection", target=plain)
    assert game.keywords(plain) == ["frozen"]
    assert game.log_for(1, Disabled) == [Disabled(source=hand, name="gainKeyword")]


def test_a_remembered_value_and_the_size_of_a_choice_can_be_intercepted(new_game):
    note = {"remember": {"value": 2, "effects": [{"gainArmor": {"amount": "remembered"}}]}}
    cards = [
        meddler("Boaster", {"multiply": 3}, effect="remember", number="value"),
        meddler("Glutton", {"add": 1}, effect="choose", number="max"),
        spell("Note", note),
    ]
    game = new_game(cards=cards)
    game.summon(0, "Boaster")
    game.summon(0, "Glutton")
    game.play("Note")
    game.play("Tracking")
    assert (game.armor(0), game.choice["min"], game.choice["max"]) == (6, 1, 2)
