"""Stage 1: the player points, and the spell lands there."""

from cardwright.testing import Damaged, Healed, Played, minion, rule, spell

WALL = minion("Wall", health=20)


@rule("targeting.chosen", "effects.damage")
def test_fireball_hits_the_one_minion_that_it_is_aimed_at(new_game):
    game = new_game(cards=[WALL])
    spared, struck = game.summon(1, "Wall"), game.summon(1, "Wall")
    outcome = game.cast("Fireball").target(struck).resolve()
    assert outcome.log == [Played(player=0, id=outcome.card), Damaged(target=struck, amount=6)]
    assert (game.health(spared), game.health(struck)) == (20, 14)


@rule("targeting.chosen", "targeting.side")
def test_each_fireball_has_its_own_target_and_either_hero_will_do(new_game):
    """An id of 0 is a target like any other."""
    game = new_game()
    game.play("Fireball", target=game.hero(1))
    game.play("Fireball", target=game.hero(0))
    assert game.log(Damaged) == [
        Damaged(target=game.hero(1), amount=6),
        Damaged(target=game.hero(0), amount=6),
    ]


@rule("targeting.chosen", "effects.heal-cap")
def test_healing_touch_heals_a_minion_up_to_its_own_maximum(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    game.play("Healing Touch", target=yeti)
    assert game.log(Healed) == [Healed(target=yeti, amount=3)]
    assert game.health(yeti) == 5


@rule("targeting.required", "action.refused")
def test_a_target_is_given_exactly_when_the_card_asks_for_one(new_game):
    game = new_game()
    fireball, blast = game.give(0, "Fireball"), game.give(0, "Mind Blast")
    yeti = game.give(0, "Chillwind Yeti")
    before = game.view(), game.full_log()
    assert game.try_play(fireball) == "TargetRequired"
    assert game.try_play(blast, target=game.hero(0)) == "TargetNotAllowed"
    assert game.try_play(yeti, target=game.hero(1)) == "TargetNotAllowed"
    assert (game.view(), game.full_log()) == before


@rule("targeting.required")
def test_only_a_character_in_play_can_be_a_target(new_game):
    game = new_game()
    fireball, in_hand = game.give(0, "Fireball"), game.give(1, "Chillwind Yeti")
    spent = game.play("Mind Blast")
    for target in (in_hand, game.deck(1)[0], spent, fireball, 987_654_321):
        assert game.try_play(fireball, target=target) == "IllegalTarget"
    assert game.try_play(fireball, target=game.hero(1)) is None


@rule("targeting.required", "action.refused")
def test_the_target_is_the_last_thing_to_be_checked(new_game):
    game = new_game(p0={"mana": 3})
    fireball, filler = game.give(0, "Fireball"), game.give(0, "Test Filler")
    assert game.can_play(fireball) == "NotEnoughMana"
    assert game.can_play(filler, target=game.hero(1), position=3) == "BadPosition"
    assert game.can_play(filler, target=game.hero(1), position=0) == "TargetNotAllowed"


@rule("targeting.chosen", "effects.in-order")
def test_chosen_means_the_same_character_all_through_the_text(new_game):
    surgery = spell(
        "Surgery",
        {"damage": {"to": "chosen", "amount": 3}},
        {"damage": {"to": "enemyHero", "amount": 1}},
        {"heal": {"to": "chosen", "amount": 2}},
        target={},
    )
    game = new_game(cards=[surgery])
    yeti = game.summon(0, "Chillwind Yeti")
    assert game.cast("Surgery").target(yeti).resolve().log[1:] == [
        Damaged(target=yeti, amount=3),
        Damaged(target=game.hero(1), amount=1),
        Healed(target=yeti, amount=2),
    ]
