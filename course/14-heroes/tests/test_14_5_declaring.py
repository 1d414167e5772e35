"""Stage 5: cards answer an attack between its declaration and its blows."""

from cardwright.testing import Damaged, Died, DurabilityLost, Triggered, minion, rule


def trap(effect):
    """A 2/9 that answers every attack."""
    return minion(
        "Trap", attack=2, health=9, triggers=[{"on": {"attacks": {}}, "effects": [effect]}]
    )


@rule("combat.declared", "death.deferred")
def test_an_attacker_that_dies_of_the_declaration_deals_no_blow(new_game):
    game = new_game()
    yeti, rider = game.summon(0, "Chillwind Yeti"), game.summon(0, "Wolfrider")
    keeper = game.summon(1, "Tripwire Keeper")
    game.clear_log()
    game.order_attack(yeti, game.hero(1))
    game.order_attack(rider, keeper)
    assert game.log() == [
        Triggered(source=keeper, trigger="attacks"),
        Damaged(target=yeti, amount=1),
        Damaged(target=game.hero(1), amount=4),
        Triggered(source=keeper, trigger="attacks"),
        Damaged(target=rider, amount=1),
        Died(id=rider),
    ]


@rule("combat.declared", "hero.weapon")
def test_losing_the_defender_uses_up_the_attack_but_no_durability(new_game):
    game = new_game(cards=[trap({"destroy": {"to": "self"}})])
    axe, defender = game.equip(0, "Fiery War Axe"), game.summon(1, "Trap")
    game.order_attack(game.hero(0), defender)
    assert game.log(Damaged, DurabilityLost, Died) == [Died(id=defender)]
    assert game.durability(axe) == 2
    assert game.can_attack(game.hero(0), game.hero(1)) == "AlreadyAttacked"


@rule("combat.declared", "combat.simultaneous")
def test_attack_is_read_at_the_blows_so_a_disarmed_hero_only_takes_one(new_game):
    game = new_game(cards=[trap({"destroy": {"to": "enemyWeapon"}})])
    game.equip(0, "Fiery War Axe")
    game.order_attack(game.hero(0), game.summon(1, "Trap"))
    assert game.log(Damaged, DurabilityLost) == [Damaged(target=game.hero(0), amount=2)]


@rule("events.only", "events.copy", "activate.own", "hero.weapon")
def test_powers_abilities_and_weapons_survive_a_rebuild_and_a_copy(new_game):
    game = new_game(p0={"hero": "Valeera Sanguinar"})
    hero, cook = game.hero(0), game.summon(0, "Tavern Cook")
    game.use_power()
    pike = game.play("Boarding Pike")
    game.order_attack(hero, game.hero(1))
    game.activate(cook, cook)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert [each.can_use_power(), each.can_activate(cook, cook)] == ["AlreadyUsed"] * 2
        each.end_turn()
        each.end_turn()
        each.order_attack(hero, each.hero(1))
        assert (each.durability(pike), each.armor(0)) == (1, 2)
        each.use_power()
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
