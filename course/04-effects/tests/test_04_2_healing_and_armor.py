"""Stage 2: healing has a ceiling, and Armor has none."""

from cardwright.testing import ArmorGained, Damaged, Healed, Played, rule, spell


@rule("effects.heal-cap")
def test_healing_restores_health_to_whoever_the_card_names(new_game):
    offering = spell("Peace Offering", {"heal": {"to": "enemyHero", "amount": 1}})
    game = new_game(p0={"health": 20}, p1={"health": 20}, cards=[offering])
    game.play("Warm Meal")
    game.play("Peace Offering")
    assert (game.health(game.hero(0)), game.health(game.hero(1))) == (26, 21)
    assert game.log(Healed) == [
        Healed(target=game.hero(0), amount=6),
        Healed(target=game.hero(1), amount=1),
    ]


@rule("effects.heal-cap")
def test_healing_stops_at_the_maximum(new_game):
    """`Healed` reports what was really regained, and not what the card offered."""
    game = new_game(p0={"health": 28})
    outcome = game.cast("Warm Meal").resolve()
    assert outcome.life_delta(0) == 2
    assert game.log(Healed) == [Healed(target=game.hero(0), amount=2)]


@rule("hero.armor")
def test_armor_adds_up_lasts_and_is_not_health(new_game):
    lid = spell("Pot Lid", {"gainArmor": {"amount": 1}})
    game = new_game(p1={"armor": 28}, cards=[lid])
    game.end_turn()
    game.play("Raise Shields")
    game.play("Pot Lid")
    game.end_turn()
    game.end_turn()
    assert (game.armor(0), game.armor(1), game.health(game.hero(1))) == (0, 33, 30)
    assert game.log(ArmorGained) == [
        ArmorGained(target=game.hero(1), amount=4),
        ArmorGained(target=game.hero(1), amount=1),
    ]


@rule("hero.armor")
def test_armor_absorbs_what_it_can_and_the_rest_gets_through(new_game):
    """`Damaged` reports the whole hit, however much of it Armor took."""
    game = new_game(p1={"armor": 7})
    game.play("Mind Blast")
    assert (game.armor(1), game.health(game.hero(1))) == (2, 30)
    game.play("Mind Blast")
    assert (game.armor(1), game.health(game.hero(1))) == (0, 27)
    assert game.log(Damaged) == [Damaged(target=game.hero(1), amount=5)] * 2


@rule("effects.in-order", "effects.heal-cap", "hero.armor")
def test_a_heal_sees_the_damage_before_it_and_does_not_mend_armor(new_game):
    game = new_game(p0={"armor": 1})
    game.play("Blood Tonic")
    assert (game.armor(0), game.health(game.hero(0))) == (0, 30)
    assert game.log(Damaged, Healed) == [
        Damaged(target=game.hero(0), amount=3),
        Healed(target=game.hero(0), amount=2),
    ]


@rule("effects.nothing")
def test_an_effect_that_comes_to_nothing_is_not_logged(new_game):
    """The card is still played, and the rest of its text still runs."""
    promises = spell(
        "Empty Promises",
        {"heal": {"to": "friendlyHero", "amount": 5}},
        {"heal": {"to": "enemyHero", "amount": 0}},
        {"damage": {"to": "enemyHero", "amount": 0}},
        {"gainArmor": {"amount": 0}},
        {"damage": {"to": "enemyHero", "amount": 1}},
    )
    game = new_game(p1={"health": 20}, cards=[promises])
    outcome = game.cast("Empty Promises").resolve()
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        Damaged(target=game.hero(1), amount=1),
    ]
