"""Stage 4: Freeze lasts for one missed attack."""

from cardwright.testing import KeywordGained, KeywordLost, minion, rule, spell


@rule("combat.freeze", "action.legal")
def test_the_frozen_strike_back_but_miss_their_next_attack(new_game):
    game = new_game()
    mine, theirs = game.summon(0, "Test Filler"), game.summon(1, "Chillwind Yeti")
    game.play("Frostbolt", target=theirs)
    game.order_attack(mine, theirs)
    assert game.zone_of(mine) == "graveyard"
    game.end_turn()
    assert game.can_attack(theirs, game.hero(0)) == "Frozen"
    assert game.legal_targets(theirs) == []
    game.end_turn()
    assert game.log(KeywordGained, KeywordLost) == [
        KeywordGained(id=theirs, keyword="frozen"),
        KeywordLost(id=theirs, keyword="frozen"),
    ]
    assert game.keywords(theirs) == []


@rule("combat.freeze", "action.refused")
def test_only_those_with_an_attack_left_thaw_as_their_turn_ends(new_game):
    """The hero has no Attack and thaws all the same. Thawing comes before Charge runs out."""
    rush = {"gainKeyword": {"to": "chosen", "keyword": "charge", "lasts": {"until": "endOfTurn"}}}
    blizzard = spell("Whiteout", {"freeze": {"to": {"each": {}}}})
    game = new_game(cards=[blizzard, spell("Rush", rush, target={})])
    hero, idle, spent = game.hero(0), game.summon(0, "Test Filler"), game.summon(0, "Test Filler")
    game.order_attack(spent, game.hero(1))
    new, rushed = game.play("Test Filler"), game.play("Test Filler")
    game.play("Rush", target=rushed)
    game.play("Whiteout")
    assert [game.can_attack(id, game.hero(1)) for id in (hero, new)] == ["NoAttack", "Frozen"]
    for thawed in ([hero, idle, rushed], [game.hero(1)], [spent, new]):
        game.clear_log()
        game.end_turn()
        assert [event.id for event in game.log(KeywordLost)] == thawed


@rule("combat.freeze", "silence.removes")
def test_freezing_twice_lasts_no_longer_and_silence_thaws_at_once(new_game):
    game = new_game()
    waits, silenced = game.summon(1, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    game.play("Frost Nova")
    game.play("Frost Nova")
    game.end_turn()
    game.play("Silence", target=silenced)
    assert [game.can_attack(id, game.hero(0)) for id in (waits, silenced)] == ["Frozen", None]
    game.end_turn()
    assert game.log(KeywordLost) == [KeywordLost(id=waits, keyword="frozen")]
    assert game.keywords(waits) == []


@rule("combat.on-damage", "triggers.condition")
def test_water_elemental_freezes_whatever_it_really_damages(new_game):
    """It need not be the attacker, or even fighting. Divine Shield stops it, and Armor does not."""
    splash = {"on": {"turnEnded": {}}, "effects": [{"damage": {"to": "enemyHero", "amount": 1}}]}
    lend = spell("Splash", {"grant": {"to": "chosen", "triggers": [splash]}}, target={})
    game = new_game(p1={"armor": 5}, cards=[lend, minion("Ox", health=9)])
    elemental = game.summon(0, "Water Elemental")
    squire, ox = game.summon(1, "Argent Squire"), game.summon(1, "Ox")
    game.order_attack(elemental, squire)
    game.play("Splash", target=elemental)
    game.end_turn()
    game.order_attack(ox, elemental)
    assert [event.id for event in game.log(KeywordGained)] == [game.hero(1), ox]


@rule("events.only", "events.copy", "lifetime.own")
def test_every_lifetime_survives_a_rebuild_and_a_copy(new_game):
    game = new_game()
    yeti, poet = game.summon(0, "Chillwind Yeti"), game.summon(0, "Thin-Skinned Poet")
    enemy, fireball = game.summon(1, "Chillwind Yeti"), game.give(0, "Fireball")
    game.play("Whirlwind")
    fresh = game.summon(0, "Chillwind Yeti")
    game.play("Frost Nova")
    game.play("Abusive Sergeant", target=yeti)
    game.play("Hold the Line", target=fresh)
    game.play("Blessing of Wisdom", target=yeti)
    game.play("Brace", target=poet)
    game.play("Preparation")
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert (each.cost(fireball), each.attack(fresh)) == (1, 7)
        assert each.cast("Whirlwind").resolve().drawn(0) == []
        assert each.attack(fresh) == 4
        each.order_attack(yeti, each.hero(1))
        assert (len(each.hand(0)), each.cost(fireball), each.attack(yeti)) == (3, 4, 6)
        each.end_turn()
        assert (each.attack(yeti), each.can_attack(enemy, yeti)) == (4, "Frozen")
        each.end_turn()
        assert (each.max_health(poet), each.keywords(enemy)) == (6, [])
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
