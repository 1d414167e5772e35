"""Stage 3: Health enchantments move the maximum, and setting it forgets damage."""

from cardwright.testing import Died, Healed, StatsChanged, rule, spell

EVERY_MINION = {"each": {"type": "minion"}}


@rule("enchant.health", "enchant.announced")
def test_equality_leaves_every_minion_unhurt_at_1_health(new_game):
    """Forgetting damage is not healing, so the Cleric draws nothing."""
    game = new_game()
    yeti, cleric = game.summon(1, "Chillwind Yeti", damage=3), game.summon(0, "Northshire Cleric")
    outcome = game.cast("Equality").resolve()
    assert outcome.log[1:] == [
        StatsChanged(id=cleric, attack=1, health=1),
        StatsChanged(id=yeti, attack=4, health=1),
    ]
    assert (game.max_health(yeti), game.can_play("Backstab", target=yeti)) == (1, None)


@rule("enchant.health", "enchant.order")
def test_setting_health_overrides_earlier_buffs_but_not_later_ones(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    for name in ["Blessing of Kings", "Hunter's Mark", "Blessing of Kings"]:
        game.play(name, target=yeti)
    assert (game.stats(yeti), game.max_health(yeti)) == ((12, 5), 5)


@rule("enchant.health", "effects.heal-cap")
def test_health_can_be_set_upwards_and_healing_stops_at_the_new_maximum(new_game):
    growth = spell("Growth", {"setHealth": {"to": EVERY_MINION, "amount": 8}})
    game = new_game(cards=[growth])
    yeti = game.summon(0, "Chillwind Yeti", damage=4)
    game.play("Growth")
    game.play("Fireball", target=yeti)
    game.play("Healing Touch", target=yeti)
    assert (game.log(Healed), game.health(yeti)) == ([Healed(target=yeti, amount=6)], 8)


@rule("enchant.health", "death.mortal-wound")
def test_more_health_saves_a_mortally_wounded_minion_if_it_is_enough(new_game):
    """The Crocolisk goes to -1 and back to 1. The Raptor goes to -2 and back to 0."""
    hard_lesson = spell(
        "Hard Lesson",
        {"damage": {"to": EVERY_MINION, "amount": 4}},
        {"gainHealth": {"to": EVERY_MINION, "amount": 2}},
    )
    game = new_game(cards=[hard_lesson])
    crocolisk, raptor = game.summon(0, "River Crocolisk"), game.summon(0, "Bloodfen Raptor")
    game.play("Hard Lesson")
    assert (game.health(crocolisk), game.log(Died)) == (1, [Died(id=raptor)])
