"""Stage 3: a weapon is a card in play that is not a character."""

from cardwright.testing import (
    Destroyed,
    Died,
    Drawn,
    Equipped,
    Played,
    StatsChanged,
    Triggered,
    WeaponDestroyed,
    minion,
    rule,
    spell,
    weapon,
)


@rule("cards.data", "hero.weapon-text")
def test_a_stat_that_a_card_lacks_is_none(load_cards, new_game):
    listed = load_cards().cards()
    stats = [
        [listed[name][stat] for stat in ("type", "cost", "attack", "health")]
        for name in ("Fiery War Axe", "Rexxar", "Steady Shot")
    ]
    assert stats == [["weapon", 2, 3, None], ["hero", None, None, 30], ["power", 2, None, None]]
    game = new_game()
    axe, yeti = game.give(0, "Fiery War Axe"), game.give(0, "Chillwind Yeti")
    keys = ("attack", "health", "max_health", "durability")
    assert [game.card(axe)[key] for key in keys] == [3, None, None, 2]
    assert [game.card(yeti)[key] for key in keys] == [4, 5, 5, None]


@rule("hero.weapon", "hero.weapon-text")
def test_a_weapon_needs_no_room_and_arms_its_hero_on_that_players_turn(new_game):
    game = new_game()
    for _ in range(7):
        game.summon(0, "Knife Juggler")
    game.equip(1, "Wicked Knife")
    game.clear_log()
    axe = game.play("Fiery War Axe", position=9)
    assert game.log() == [Played(player=0, id=axe), Equipped(player=0, id=axe)]
    assert (game.weapon(0), game.mana(0)) == (axe, 8)
    assert [game.attack(game.hero(player)) for player in (0, 1)] == [3, 0]
    game.end_turn()
    assert [game.attack(game.hero(player)) for player in (0, 1)] == [0, 1]


@rule("hero.weapon", "hero.power")
def test_a_new_weapon_destroys_the_old_one_first(new_game):
    game = new_game(p1={"hero": "Valeera Sanguinar"})
    other, axe = game.equip(0, "Fiery War Axe"), game.equip(1, "Fiery War Axe")
    game.end_turn()
    game.use_power()
    knife = game.weapon(1)
    assert game.log(WeaponDestroyed, Equipped, Died)[-2:] == [
        WeaponDestroyed(id=axe),
        Equipped(player=1, id=knife),
    ]
    assert (game.name(knife), game.attack(knife), game.durability(knife)) == ("Wicked Knife", 1, 2)
    assert (game.graveyard(1), game.weapon(0)) == ([axe], other)


@rule("hero.weapon-text", "enchant.announced", "effects.area")
def test_a_weapon_can_be_enchanted_but_is_not_a_character(new_game):
    game = new_game()
    game.equip(1, "Wicked Knife")
    game.play("Captain Greenskin")
    axe = game.equip(0, "Fiery War Axe")
    game.play("Captain Greenskin")
    assert game.log(StatsChanged) == [
        StatsChanged(id=axe, attack=4, health=2),
        StatsChanged(id=axe, attack=4, health=3),
    ]
    game.end_turn()
    assert game.can_play("Fireball", target=axe) == "IllegalTarget"
    game.play("Hellfire")
    assert (game.attack(axe), game.durability(axe)) == (4, 3)


@rule("hero.weapon", "hero.weapon-text", "death.deferred", "values.computed")
def test_a_destroyed_weapon_stays_until_the_check_so_harrison_can_read_it(new_game):
    game = new_game(cards=[weapon("Old Mace", attack=1, durability=3)])
    game.equip(0, "Fiery War Axe")
    mace, deck = game.equip(1, "Old Mace"), game.deck(0)
    game.clear_log()
    game.play("Harrison Jones")
    game.play("Harrison Jones")
    assert game.log(Destroyed, Drawn, WeaponDestroyed) == [
        Destroyed(target=mace),
        *[Drawn(player=0, id=card) for card in deck[:3]],
        WeaponDestroyed(id=mace),
    ]
    assert (game.weapon(1), game.graveyard(1)) == (None, [mace])


@rule("hero.weapon", "death.simultaneous")
def test_a_check_removes_minions_and_then_weapons_before_anything_answers(new_game):
    doomed = ("enemyWeapon", "friendlyWeapon", {"each": {"type": "minion"}})
    game = new_game(cards=[spell("Rust", *[{"destroy": {"to": to}} for to in doomed])])
    theirs, mine = game.equip(1, "Wicked Knife"), game.equip(0, "Wicked Knife")
    hoarder = game.summon(1, "Loot Hoarder")
    game.play("Rust")
    assert game.log(Died, WeaponDestroyed, Triggered) == [
        Died(id=hoarder),
        WeaponDestroyed(id=mine),
        WeaponDestroyed(id=theirs),
        Triggered(source=hoarder, trigger="deathrattle"),
    ]


@rule("hero.weapon-text", "triggers.order", "battlecry.target", "triggers.play")
def test_a_weapons_text_works_from_the_slot_in_its_order_of_play(new_game):
    notice = [{"on": {"played": {"type": "weapon"}}, "effects": []}]
    banner = weapon(
        "Banner",
        target={"tribe": "beast"},
        battlecry=[{"gainAttack": {"to": "chosen", "amount": 5}}],
        auras=[{"to": {"each": {"type": "minion", "side": "friendly"}}, "attack": 2}],
        interceptors=[{"on": "damageTaken", "do": {"reduce": 1}}],
        triggers=notice,
    )
    game = new_game(cards=[banner, minion("Smith", triggers=notice)])
    held, older = game.give(0, "Banner"), game.summon(0, "Smith")
    game.play(held)
    younger, raptor = game.summon(0, "Smith"), game.summon(0, "Bloodfen Raptor")
    assert (game.attack(older), game.cast("Mind Blast").resolve().life_delta(1)) == (3, -4)
    game.end_turn()
    game.clear_log()
    second = game.play("Banner", target=raptor)
    assert [event.source for event in game.log(Triggered)] == [older, held, younger, second]
    game.equip(0, "Wicked Knife")
    assert (game.attack(older), game.attack(raptor)) == (1, 8)
