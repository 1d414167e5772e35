"""Stage 1: an amount can be read off the table."""

from cardwright.testing import Damaged, StatsChanged, minion, rule, spell


@rule("values.computed", "effects.nothing")
def test_shield_slam_reads_its_casters_armor_and_does_not_spend_it(new_game):
    game = new_game(p1={"armor": 3})
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Shield Slam", target=yeti)
    game.end_turn()
    game.play("Shield Slam", target=yeti)
    assert game.log(Damaged) == [Damaged(target=yeti, amount=3)]
    assert game.armor(1) == 3


@rule("values.computed")
def test_battle_rage_counts_the_hero_and_every_minion_that_passes_its_filter(new_game):
    game = new_game(p0={"health": 29}, p1={"health": 29})
    for player, damage in [(0, 1), (0, 0), (0, 4), (1, 1)]:
        game.summon(player, "Chillwind Yeti", damage=damage)
    assert len(game.cast("Battle Rage").resolve().drawn(0)) == 3


@rule("values.computed", "play.leaves-hand")
def test_a_hand_is_counted_from_the_casters_side_without_the_spell(new_game):
    envy = spell("Envy", {"gainArmor": {"amount": {"handSize": "enemy"}}})
    game = new_game(p0={"draw": 5}, p1={"draw": 1}, cards=[envy])
    yeti = game.summon(0, "Chillwind Yeti")
    game.end_turn()
    assert game.cast("Weight of Learning").target(yeti).resolve().health_delta(yeti) == -2
    game.play("Envy")
    assert game.armor(1) == 5


@rule("values.computed", "effects.in-order")
def test_any_amount_can_be_computed_and_sees_the_effects_before_it(new_game):
    """The Yeti's Attack is 1 by the time it is read, and Raid Leader makes that 2."""
    attack = {"attackOf": "chosen"}
    tribute = spell(
        "Tribute",
        {"setAttack": {"to": "chosen", "amount": 1}},
        {"heal": {"to": "friendlyHero", "amount": attack}},
        {"summon": {"card": "Watch Recruit", "count": attack}},
        {"splitDamage": {"among": {"type": "hero", "side": "enemy"}, "amount": attack}},
        target={"type": "minion"},
    )
    game = new_game(p0={"health": 20}, cards=[tribute])
    yeti, _ = game.summon(1, "Chillwind Yeti"), game.summon(1, "Raid Leader")
    outcome = game.cast("Tribute").target(yeti).resolve()
    assert (outcome.life_delta(0), len(game.board(0)), outcome.life_delta(1)) == (2, 2, -2)


@rule("values.computed", "effects.area")
def test_an_area_effect_reads_its_amount_once_for_everyone(new_game):
    """The first hit changes the Health that was read, and the second is no smaller."""
    everyone = {"each": {"type": "minion"}}
    echo = spell("Echo", {"damage": {"to": everyone, "amount": {"healthOf": "chosen"}}}, target={})
    game = new_game(cards=[echo])
    hurt, whole = game.summon(0, "Chillwind Yeti", damage=2), game.summon(1, "Chillwind Yeti")
    game.play("Echo", target=hurt)
    assert game.log(Damaged) == [Damaged(target=hurt, amount=3), Damaged(target=whole, amount=3)]


@rule("values.computed")
def test_health_below_0_and_a_minion_that_has_gone_both_read_as_0(new_game):
    legacy = [{"gainArmor": {"amount": {"attackOf": "self"}}}, {"gainArmor": {"amount": 1}}]
    wither = spell(
        "Wither",
        {"damage": {"to": "chosen", "amount": 3}},
        {"setAttack": {"to": "chosen", "amount": {"healthOf": "chosen"}}},
        target={"type": "minion"},
    )
    game = new_game(cards=[wither, minion("Miser", attack=4, deathrattle=legacy)])
    game.summon(1, "Raid Leader")
    first, second = game.summon(1, "Miser"), game.summon(0, "Miser")
    game.play("Wither", target=first)
    assert game.log(StatsChanged) == [StatsChanged(id=first, attack=1, health=-2)]
    game.play("Fireball", target=second)
    assert game.armor(0) == 1


@rule("aura.self")
def test_an_auras_amount_is_read_afresh_from_its_sources_side(new_game):
    aura = {"to": {"adjacent": "self"}, "attack": {"handSize": "friendly"}}
    game = new_game(p0={"draw": 5}, p1={"draw": 2}, cards=[minion("Tutor", auras=[aura])])
    game.summon(1, "Tutor")
    yeti = game.summon(1, "Chillwind Yeti")
    assert game.attack(yeti) == 6
    game.end_turn()
    assert game.attack(yeti) == 7
