"""Stage 4: heroes attack, and weapons wear out."""

from cardwright.testing import (
    Damaged,
    DurabilityLost,
    Prevented,
    StatsChanged,
    Triggered,
    WeaponDestroyed,
    rule,
    spell,
)


@rule("hero.attack", "hero.weapon", "combat.taunt", "action.legal")
def test_an_armed_hero_attacks_at_once_and_once_a_turn_whatever_it_holds(new_game):
    game = new_game()
    hero, guard = game.hero(0), game.summon(1, "Sen'jin Shieldmasta")
    assert game.can_attack(hero, guard) == "NoAttack"
    axe = game.play("Fiery War Axe")
    assert game.can_attack(axe, guard) == "NotYourAttacker"
    assert game.legal_actions() == [game.attack_action(hero, guard), game.end_turn_action()]
    game.order_attack(hero, guard)
    assert (game.health(hero), game.health(guard), game.durability(axe)) == (27, 2, 1)
    game.play("Fiery War Axe")
    assert game.can_attack(hero, guard) == "AlreadyAttacked"


@rule("hero.weapon", "death.deferred")
def test_durability_goes_with_the_blows_and_a_spent_weapon_at_the_check(new_game):
    game = new_game()
    hero, axe, bell = game.hero(0), game.equip(0, "Fiery War Axe"), game.summon(1, "Test Bell")
    game.order_attack(hero, game.summon(1, "Argent Squire"))
    assert (len(game.log(Prevented)), game.durability(axe)) == (1, 1)
    game.end_turn()
    game.end_turn()
    game.clear_log()
    game.order_attack(hero, bell)
    assert game.log() == [
        Damaged(target=bell, amount=3),
        Damaged(target=hero, amount=1),
        DurabilityLost(id=axe),
        Triggered(source=bell, trigger="damaged"),
        WeaponDestroyed(id=axe),
    ]
    assert (game.weapon(0), game.attack(hero)) == (None, 0)


@rule("hero.attack", "hero.weapon")
def test_a_weapon_does_not_strike_back_and_wears_only_when_its_hero_attacks(new_game):
    game = new_game()
    game.equip(0, "Fiery War Axe")
    game.equip(1, "Fiery War Axe")
    yeti = game.summon(1, "Chillwind Yeti")
    game.end_turn()
    game.order_attack(yeti, game.hero(0))
    game.order_attack(game.hero(1), game.hero(0))
    assert game.log(Damaged, DurabilityLost) == [
        Damaged(target=game.hero(0), amount=4),
        Damaged(target=game.hero(0), amount=3),
        DurabilityLost(id=game.weapon(1)),
    ]


@rule("hero.attack", "hero.power", "enchant.announced")
def test_shapeshift_gives_attack_with_or_without_a_weapon(new_game):
    game = new_game(p0={"hero": "Malfurion Stormrage"})
    hero = game.hero(0)
    game.use_power()
    assert game.log(StatsChanged) == [StatsChanged(id=hero, attack=1, health=30)]
    assert (game.armor(0), game.can_attack(hero, game.hero(1))) == (1, None)
    game.play("Fiery War Axe")
    game.order_attack(hero, game.hero(1))
    assert game.health(game.hero(1)) == 26


@rule("hero.attack", "enchant.lasting")
def test_even_a_hero_with_attack_of_its_own_does_not_strike_back(new_game):
    game = new_game(cards=[spell("Enrage Them", {"gainAttack": {"to": "enemyHero", "amount": 2}})])
    yeti, enemy = game.summon(0, "Chillwind Yeti"), game.hero(1)
    game.play("Enrage Them")
    game.order_attack(yeti, enemy)
    assert (game.attack(enemy), game.health(enemy), game.health(yeti)) == (2, 26, 5)
