"""Stage 3: interceptors that change a number, and the order in which they do it."""

from cardwright.testing import Damaged, Healed, KeywordLost, Prevented, minion, rule


def guard(name, *changes, **keys):
    """A 1/30 that makes each of these changes to the hits that it takes."""
    own = [{"on": "damageTaken", "to": {"self": True}, "do": change} for change in changes]
    return minion(name, health=30, interceptors=own, **keys)


@rule("intercept.adjust", "intercept.moments")
def test_padded_sentry_takes_1_less_from_each_hit_and_pads_nobody_else(new_game):
    game = new_game()
    raptor, sentry = game.summon(0, "Bloodfen Raptor"), game.summon(1, "Padded Sentry")
    second, yeti = game.summon(1, "Padded Sentry"), game.summon(1, "Chillwind Yeti")
    game.order_attack(raptor, sentry)
    game.play("Consecration")
    assert [game.health(each) for each in (sentry, second, yeti)] == [1, 3, 3]


@rule("intercept.adjust", "intercept.order")
def test_a_hit_reduced_to_0_is_not_logged_and_leaves_a_shield_alone(new_game):
    game = new_game(
        cards=[guard("Cushion", {"reduce": 2}, {"reduce": 3}, keywords=["divineShield"])]
    )
    cushion = game.summon(1, "Cushion")
    game.play("Whirlwind")
    game.play("Explosive Shot", target=cushion)
    assert game.log(Damaged, Healed, Prevented, KeywordLost) == []
    game.play("Fireball", target=cushion)
    assert game.log(Damaged, Healed, Prevented, KeywordLost) == [
        Prevented(target=cushion),
        KeywordLost(id=cushion, keyword="divineShield"),
    ]


@rule("values.doubling")
def test_velen_doubles_the_damage_and_healing_of_his_own_players_spells(new_game):
    game = new_game(p0={"health": 10}, p1={"health": 25})
    game.summon(1, "Prophet Velen")
    assert game.cast("Mind Blast").resolve().life_delta(1) == -5
    assert game.cast("Warm Meal").resolve().life_delta(0) == 6
    game.end_turn()
    assert game.cast("Mind Blast").resolve().life_delta(0) == -10
    assert game.cast("Elven Archer").target(game.hero(0)).resolve().life_delta(0) == -1
    assert game.cast("Warm Meal").resolve().life_delta(1) == 10


@rule("values.doubling", "intercept.adjust", "values.spell-damage")
def test_doublings_multiply_together_and_come_after_spell_damage(new_game):
    game = new_game(p0={"health": 1})
    for name in ("Prophet Velen", "Prophet Velen", "Kobold Geomancer"):
        game.summon(0, name)
    assert game.cast("Mind Blast").resolve().life_delta(1) == -24
    assert game.cast("Warm Meal").resolve().life_delta(0) == 24


@rule("values.doubling", "intercept.moments", "targeting.split")
def test_doubled_split_damage_is_twice_as_many_hits_of_1(new_game):
    game = new_game()
    game.summon(0, "Prophet Velen")
    game.summon(0, "Kobold Geomancer")
    game.play("Arcane Missiles")
    assert game.log(Damaged) == [Damaged(target=game.hero(1), amount=1)] * 8


@rule("intercept.moments")
def test_effects_pass_damage_dealt_and_attacks_and_fatigue_do_not(new_game):
    triple = {"on": "damageDealt", "do": {"multiply": 3}}
    game = new_game(p1={"deck": []}, cards=[minion("Amplifier", interceptors=[triple])])
    amplifier, enemy = game.summon(0, "Amplifier"), game.hero(1)
    game.play("Elven Archer", target=enemy)
    game.order_attack(amplifier, enemy)
    game.end_turn()
    assert [hit.amount for hit in game.log(Damaged)] == [3, 1, 1]


@rule("intercept.order", "intercept.moments")
def test_at_each_moment_multiplying_comes_before_reducing_whoever_came_first(new_game):
    """Fireball is dealt as 6 x 2 - 1 = 11, and taken as 11 x 2 - 3 = 19."""
    damper = minion("Damper", interceptors=[{"on": "damageDealt", "do": {"reduce": 1}}])
    game = new_game(cards=[damper, guard("Brittle", {"reduce": 3}, {"multiply": 2})])
    game.summon(0, "Damper")
    game.summon(0, "Prophet Velen")
    brittle = game.summon(1, "Brittle")
    assert game.cast("Fireball").target(brittle).resolve().health_delta(brittle) == -19


@rule("intercept.order")
def test_immune_is_asked_before_a_reduction_and_prevention_after_it_but_before_a_shield(new_game):
    cards = [
        guard("Ghost", {"reduce": 1}, keywords=["immune"]),
        guard("Wall", "prevent", {"reduce": 1}, keywords=["divineShield"]),
    ]
    game = new_game(cards=cards)
    ghost, wall = game.summon(0, "Ghost"), game.summon(0, "Wall")
    game.play("Whirlwind")
    assert game.log(Prevented, Damaged, KeywordLost) == [Prevented(target=ghost)]
    game.clear_log()
    game.play("Fireball", target=wall)
    assert game.log(Prevented, Damaged, KeywordLost) == [Prevented(target=wall)]
