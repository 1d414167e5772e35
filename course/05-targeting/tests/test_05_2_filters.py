"""Stage 2: a filter says which targets are legal."""

import pytest

from cardwright.testing import minion, rule, spell

PRICK = {"damage": {"to": "chosen", "amount": 1}}


@rule("targeting.filter", "targeting.required", "action.legal")
def test_backstab_needs_a_minion_that_is_undamaged_now(new_game):
    game = new_game()
    whole, hurt = game.summon(0, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti", damage=1)
    backstab = game.give(0, "Backstab")
    assert game.can_play(backstab, target=hurt) == "IllegalTarget"
    assert game.can_play(backstab, target=game.hero(1)) == "IllegalTarget"
    assert game.legal_targets(backstab) == [whole]
    game.play("Healing Touch", target=hurt)
    assert game.legal_targets(backstab) == [whole, hurt]


@pytest.mark.parametrize("player", [0, 1])
@rule("targeting.filter", "targeting.side")
def test_hunting_spear_needs_a_target_that_is_both_an_enemy_and_a_beast(new_game, player):
    game = new_game(cards=[minion("Newt", health=3, tribe="murloc")])
    if player == 1:
        game.end_turn()
    game.summon(player, "River Crocolisk")
    game.summon(1 - player, "Chillwind Yeti")
    game.summon(1 - player, "Newt")
    prey = game.summon(1 - player, "Bloodfen Raptor")
    spear = game.give(player, "Hunting Spear")
    assert game.legal_targets(spear) == [prey]
    outcome = game.cast(spear).target(prey).resolve()
    assert (outcome.health_delta(prey), len(outcome.drawn(player))) == (-1, 1)


@rule("targeting.filter")
def test_a_filter_can_ask_for_a_hero_and_armor_does_not_hide_damage(new_game):
    salt = spell("Salt", PRICK, target={"type": "hero", "damaged": True})
    game = new_game(p1={"health": 29, "armor": 5}, cards=[salt])
    game.summon(1, "Chillwind Yeti", damage=1)
    assert game.legal_targets(game.give(0, "Salt")) == [game.hero(1)]


@rule("targeting.required", "action.legal")
def test_a_card_is_listed_once_for_each_legal_target_and_not_at_all_with_none(new_game):
    game = new_game(p0={"mana": 3})
    yeti = game.summon(1, "Chillwind Yeti")
    touch, blast = game.give(0, "Healing Touch"), game.give(0, "Mind Blast")
    spear = game.give(0, "Hunting Spear")
    game.give(0, "Fireball")
    assert game.legal_actions() == [
        game.play_action(touch, target=game.hero(0)),
        game.play_action(touch, target=game.hero(1)),
        game.play_action(touch, target=yeti),
        game.play_action(blast),
        game.end_turn_action(),
    ]
    assert game.try_play(spear) == "TargetRequired"


@rule("targeting.chosen")
def test_a_target_stays_chosen_when_it_no_longer_passes_the_filter(new_game):
    game = new_game(cards=[spell("One-Two", PRICK, PRICK, target={"damaged": False})])
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("One-Two", target=yeti)
    assert game.health(yeti) == 3
