"""Stage 2: Spell Damage raises the damage of spells, and nothing else."""

from cardwright.testing import Damaged, minion, rule, spell


def hits(game):
    return [event.amount for event in game.log(Damaged)]


@rule("values.spell-damage", "aura.silence")
def test_spell_damage_adds_up_for_the_hero_that_it_reaches(new_game):
    """Player 0's Turncoat gives its Spell Damage to player 1."""
    game = new_game(cards=[minion("Turncoat", auras=[{"to": "enemyHero", "spellDamage": 3}])])
    game.summon(0, "Turncoat")
    kobold = game.summon(1, "Kobold Geomancer")
    game.play("Mind Blast")
    game.end_turn()
    game.play("Mind Blast")
    game.play("Silence", target=kobold)
    game.play("Mind Blast")
    assert hits(game) == [5, 9, 8]


@rule("values.spell-damage", "effects.nothing")
def test_spell_damage_raises_every_hit_even_one_of_0(new_game):
    game = new_game()
    game.summon(0, "Kobold Geomancer")
    left, middle, _ = (game.summon(1, "Chillwind Yeti") for _ in range(3))
    game.play("Explosive Shot", target=middle)
    game.play("Shield Slam", target=left)
    assert hits(game) == [6, 3, 3, 1]


@rule("values.spell-damage", "targeting.split")
def test_spell_damage_adds_a_missile_and_makes_none_bigger(new_game):
    game = new_game()
    game.summon(0, "Kobold Geomancer")
    game.play("Arcane Missiles")
    assert hits(game) == [1, 1, 1, 1]


@rule("values.spell-damage")
def test_spell_damage_leaves_healing_fatigue_and_minions_alone(new_game):
    """A spell causes them all, but Knife Juggler's knives are its own."""
    game = new_game(p0={"health": 10, "deck": []})
    game.summon(0, "Kobold Geomancer")
    game.summon(0, "Knife Juggler")
    assert game.cast("Warm Meal").resolve().life_delta(0) == 6
    assert game.cast("Arcane Intellect").resolve().life_delta(0) == -3
    assert game.cast("Call the Watch").resolve().life_delta(1) == -2


@rule("values.spell-damage", "values.computed")
def test_spell_damage_is_read_as_each_effect_resolves(new_game):
    zap = {"damage": {"to": "enemyHero", "amount": 2}}
    game = new_game(cards=[spell("Crescendo", zap, {"summon": {"card": "Kobold Geomancer"}}, zap)])
    game.play("Crescendo")
    assert hits(game) == [2, 3]
