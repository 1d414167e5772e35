"""Corners in which the reference and the TypeScript engine once parted, played on both."""

import pytest

from cardwright.course.registry import default_game, find_game
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.driver.session import Session
from cardwright.play.engine_under_test import reference_subject
from cardwright.testing import creature, minion, spell, trick

MINIONS = {"each": {"type": "minion"}}
OX = minion("Ox", attack=1, health=5)


@pytest.fixture(
    scope="module", params=["reference", pytest.param("typescript", marks=pytest.mark.proof)]
)
def engine(request):
    is_reference = request.param == "reference"
    spec = REFERENCE if is_reference else request.getfixturevalue("typescript_engine")
    with connect(spec) as connected:
        yield connected


@pytest.fixture(scope="module")
def game_with(engine):
    subject = reference_subject(default_game())
    cards = [OX, *(card for card in subject.cards if card["name"] == "Test Filler")]
    return lambda *more: Session(engine, subject.level, [*cards, *more]).load_cards().new_game()


def hit(amount, to):
    return {"damage": {"amount": amount, "to": to}}


def holder(**filter):
    return {"matches": {"who": "it", "filter": filter}}


def test_a_spell_that_takes_itself_back_keeps_its_target(game_with):
    take_back = {"putInHand": {"cards": {"each": {"zone": "graveyard"}}}}
    game = game_with(spell("Boomerang", take_back, hit(2, "chosen"), target={}))
    ox = game.summon(1, "Ox")
    game.play("Boomerang", target=ox)
    assert game.health(ox) == 3


def test_a_minion_that_returns_itself_keeps_its_target_for_that_play_only(game_with):
    battlecry = [{"returnToHand": {"to": "self"}}, hit(5, "chosen")]
    game = game_with(minion("Raider", cost=0, target={"type": "minion"}, battlecry=battlecry))
    ox, raider = game.summon(1, "Ox"), game.give(0, "Raider")
    game.play(raider, target=ox)
    assert (game.zone_of(ox), game.zone_of(raider)) == ("graveyard", "hand")
    game.play(raider)
    assert game.zone_of(raider) == "board"


def test_a_spell_from_the_graveyard_forgets_its_last_target(game_with):
    unhurt = {"exists": {"type": "minion", "damaged": False}}
    terms = {"target": {}, "targetIf": unhurt, "alsoPlayableFrom": "graveyard"}
    game = game_with(spell("Echo", hit(1, "chosen"), **terms))
    ox, echo = game.summon(1, "Ox"), game.give(0, "Echo")
    game.play(echo, target=ox)
    game.play(echo)
    assert game.health(ox) == 4


def test_a_transformed_minion_keeps_its_place_beside_a_marker(game_with):
    deathrattle = [{"transform": {"to": MINIONS, "card": "Toad"}}, {"summon": {"card": "Ox"}}]
    game = game_with(
        minion("Witch", health=1, deathrattle=deathrattle),
        minion("Toad"),
        spell("Hail", hit(1, MINIONS)),
    )
    game.summon(0, "Ox")
    game.summon(0, "Witch")
    game.play("Hail")
    assert game.names(game.board(0)) == ["Toad", "Ox"]


def test_a_cost_change_of_0_is_no_enchantment(game_with):
    game = game_with(
        spell("Haggle", {"lowerCost": {"cards": {"each": {"zone": "hand"}}, "amount": 0}}),
        spell("Hush", {"silence": {"to": MINIONS}}),
    )
    ox = game.give(0, "Ox")
    for card in ("Haggle", ox, "Hush"):
        game.play(card)
    assert game.log("Silenced") and not game.log("StatsChanged")


def test_a_transformed_minion_cannot_be_discarded(game_with):
    effects = [
        {"putIntoPlay": {"cards": "it"}},
        {"transform": {"to": MINIONS, "card": "Ox"}},
        {"discard": {"cards": "it"}},
    ]
    each_held = {"of": {"each": {"zone": "hand"}}, "effects": effects}
    game = game_with(spell("Shuffle", {"forEach": each_held}))
    game.give(0, "Ox")
    game.play("Shuffle")
    assert game.log("Transformed") and not game.log("Discarded")


def test_an_attacker_that_has_left_play_is_not_redirected(game_with):
    effects = [{"transform": {"to": "subject", "card": "Ox"}}, {"redirect": {"to": "self"}}]
    game = game_with(minion("Warden", triggers=[{"on": {"attacks": {}}, "effects": effects}]))
    ox = game.summon(0, "Ox")
    game.summon(1, "Warden")
    game.order_attack(ox, game.hero(1))
    assert game.log("Transformed") and not game.log("Redirected")


def test_lifetimes_that_fail_together_end_together(game_with):
    some_weak = {"exists": {"type": "minion", "attackAtMost": 1}}
    gift = {"gainAttack": {"to": MINIONS, "amount": 2, "lasts": {"while": some_weak}}}
    game = game_with(spell("Rally", gift))
    oxen = [game.summon(0, "Ox"), game.summon(0, "Ox")]
    game.play("Rally")
    assert [game.attack(ox) for ox in oxen] == [1, 1]


def test_a_lifetime_that_a_cap_on_health_fails_ends_in_that_step(game_with):
    gift = {"gainAttack": {"to": "chosen", "amount": 2, "lasts": {"while": holder(damaged=True)}}}
    effects = [
        gift,
        {"returnToHand": {"to": {"adjacent": "chosen"}}},
        {"gainArmor": {"amount": {"attackOf": "chosen"}}},
    ]
    game = game_with(
        minion("Herder", auras=[{"to": {"adjacent": "self"}, "health": 2}]),
        spell("Goad", *effects, target={"type": "minion"}),
    )
    game.summon(0, "Herder")
    game.play("Goad", target=game.summon(0, "Ox", damage=1))
    assert game.armor(0) == 1


def test_lifetimes_end_and_loans_go_back_in_one_step(game_with):
    """Between two steps the Guard would have a weak friend, and lose its aura and damage."""
    weak_friends = {"count": {"type": "minion", "side": "friendly", "attackAtMost": 1}}
    none = {"atMost": {"value": weak_friends, "limit": 0}}
    effects = [
        {"gainAttack": {"to": "chosen", "amount": 2, "lasts": {"until": "endOfTurn"}}},
        {"takeControl": {"of": "chosen", "thisTurn": True}},
    ]
    game = game_with(
        minion("Guard", attack=3, health=3, auras=[{"to": "self", "health": 2, "while": none}]),
        spell("Lure", *effects, target={"type": "minion"}),
    )
    guard = game.summon(0, "Guard", damage=2)
    game.play("Lure", target=game.summon(1, "Ox"))
    game.end_turn()
    assert (game.health(guard), game.max_health(guard)) == (3, 5)


def test_host_still_names_a_minion_that_its_attachment_has_sent_away(game_with):
    each_host = {"forEach": {"of": "host", "effects": [{"gainArmor": {"amount": 1}}]}}
    terms = {
        "attachment": True,
        "target": {"type": "minion"},
        "auras": [{"to": "host", "attack": 1}],
    }
    game = game_with(spell("Leash", {"returnToHand": {"to": "host"}}, each_host, **terms))
    game.play("Leash", target=game.summon(0, "Ox"))
    assert game.armor(0) == 1


def test_a_triggers_slots_are_judged_with_it_on_the_stack(engine):
    life = {"gainLife": {"amount": 1}}
    is_stacked = {"exists": {"zone": "stack", "type": "trigger"}}
    seer = creature(
        "Seer",
        attack=1,
        auras=[{"to": "self", "attack": 2, "while": is_stacked}],
        triggers=[{"on": {"cast": {}}, "targets": [{"attackAtMost": 1}], "effects": [life]}],
    )
    subject = reference_subject(find_game("stack"))
    cards = [*subject.cards, seer, trick("Sip", life)]
    game = Session(engine, subject.level, cards).load_cards().new_game()
    game.place(0, "Seer", "board")
    game.must({"action": "cast", "player": 0, "card": game.give(0, "Sip")})
    assert game.log("Cast") and not game.log("TriggerStacked")
