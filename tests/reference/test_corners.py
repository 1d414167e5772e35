"""Corners of the rulebook that the reference must get right, and that no learner is tested on."""

import pytest

from cardwright.course.registry import default_game
from cardwright.engines.connection import connect
from cardwright.play.driver.session import Session
from cardwright.play.engine_under_test import reference_subject
from cardwright.testing import minion, spell


@pytest.fixture(scope="module")
def game_with():
    subject = reference_subject(default_game())
    filler = [card for card in subject.cards if card["name"] == "Test Filler"]
    with connect(subject.spec) as engine:
        yield (
            lambda *cards: Session(engine, subject.level, [*filler, *cards]).load_cards().new_game()
        )


def hit(amount, to):
    return {"damage": {"amount": amount, "to": to}}


def test_a_hit_that_a_shield_stopped_did_nothing(game_with):
    attempt = {"try": hit(1, {"each": {"type": "minion"}}), "then": [{"gainArmor": {"amount": 1}}]}
    game = game_with(
        minion("Squire", health=5, keywords=["divineShield"]), spell("Jab", {"ifYouDo": attempt})
    )
    squire = game.summon(1, "Squire")
    game.play("Jab")
    assert (game.keywords(squire), game.armor(0)) == ([], 0)
    game.play("Jab")
    assert (game.health(squire), game.armor(0)) == (4, 1)


def test_a_step_that_first_damages_a_minion_and_ends_its_health_aura_only_caps(game_with):
    unhurt = {"matches": {"who": "friendlyHero", "filter": {"damaged": False}}}
    game = game_with(
        minion("Guard", health=3, auras=[{"to": "self", "health": 2, "while": unhurt}]),
        spell("Tremor", hit(1, {"each": {}})),
    )
    guard = game.summon(0, "Guard")
    assert game.health(guard) == 5
    game.play("Tremor")
    assert (game.health(guard), game.max_health(guard)) == (3, 3)


@pytest.mark.parametrize(("amount", "left"), [(1, (5, 5)), (3, (2, 3))])
def test_a_health_aura_for_the_undamaged_returns_if_the_cap_leaves_no_damage(
    game_with, amount, left
):
    unhurt = {"matches": {"who": "self", "filter": {"damaged": False}}}
    game = game_with(
        minion("Dandy", health=3, auras=[{"to": "self", "health": 2, "while": unhurt}]),
        spell("Jab", hit(amount, {"each": {"type": "minion"}})),
    )
    dandy = game.summon(0, "Dandy")
    game.play("Jab")
    assert len(game.log("Damaged")) == 1
    assert (game.health(dandy), game.max_health(dandy)) == left


def test_a_hero_with_taunt_guards_nothing(game_with):
    game = game_with(
        minion("Pawn"), spell("Jeer", {"gainKeyword": {"to": "enemyHero", "keyword": "taunt"}})
    )
    mine, theirs = game.summon(0, "Pawn"), game.summon(1, "Pawn")
    game.play("Jeer")
    assert game.keywords(game.hero(1)) == ["taunt"]
    assert game.try_attack(mine, theirs) is None


def test_triggers_granted_to_both_heroes_go_player_0_first(game_with):
    trigger = {"on": {"turnEnded": {}}, "effects": [{"gainArmor": {"amount": 1}}]}
    grants = [{"grant": {"to": to, "triggers": [trigger]}} for to in ("enemyHero", "friendlyHero")]
    game = game_with(spell("Pact", *grants))
    game.play("Pact")
    game.end_turn()
    assert [event.source for event in game.log("Triggered")] == [game.hero(0), game.hero(1)]
