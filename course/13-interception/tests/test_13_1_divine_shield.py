"""Stage 1: Divine Shield stops one hit, and keywords come and go."""

from cardwright.testing import (
    Damaged,
    Died,
    KeywordGained,
    KeywordLost,
    Prevented,
    Triggered,
    minion,
    rule,
    spell,
)


@rule("combat.divine-shield")
def test_divine_shield_stops_one_hit_of_any_size_and_is_gone(new_game):
    game = new_game()
    squire, other = game.summon(1, "Argent Squire"), game.summon(1, "Argent Squire")
    game.play("Fireball", target=squire)
    assert game.log(Prevented, KeywordLost, Damaged) == [
        Prevented(target=squire),
        KeywordLost(id=squire, keyword="divineShield"),
    ]
    assert (game.keywords(squire), game.keywords(other)) == ([], ["divineShield"])
    game.play("Fireball", target=squire)
    assert game.board(1) == [other]


@rule("combat.divine-shield", "combat.simultaneous", "effects.nothing")
def test_a_shield_stops_a_blow_coming_back_and_is_not_wasted_on_a_blow_of_0(new_game):
    game = new_game()
    first, second = game.summon(0, "Argent Squire"), game.summon(0, "Argent Squire")
    yeti = game.summon(1, "Chillwind Yeti")
    game.clear_log()
    game.order_attack(first, yeti)
    game.order_attack(second, game.hero(1))
    assert game.log() == [
        Damaged(target=yeti, amount=1),
        Prevented(target=first),
        KeywordLost(id=first, keyword="divineShield"),
        Damaged(target=game.hero(1), amount=1),
    ]
    assert game.keywords(second) == ["divineShield"]


@rule("intercept.prevent", "targeting.split", "triggers.damage")
def test_a_prevented_hit_sets_off_no_damage_trigger_and_the_next_missile_does(new_game):
    game = new_game(rolls=[1, 1, 0])
    bell, squire = game.summon(0, "Test Bell"), game.summon(1, "Argent Squire")
    game.play("Arcane Missiles")
    assert game.log(Prevented, Damaged, Triggered) == [
        Prevented(target=squire),
        Damaged(target=squire, amount=1),
        Triggered(source=bell, trigger="damaged"),
        Damaged(target=game.hero(1), amount=1),
    ]


@rule("combat.divine-shield", "death.destroy", "silence.removes")
def test_destroying_ignores_a_shield_and_silence_removes_it_quietly(new_game):
    game = new_game()
    doomed, hushed = game.summon(1, "Argent Squire"), game.summon(1, "Argent Squire")
    game.play("Assassinate", target=doomed)
    game.play("Silence", target=hushed)
    game.play("Whirlwind")
    assert game.log(Prevented, KeywordLost, Died) == [Died(id=doomed), Died(id=hushed)]


@rule("keyword.gained", "combat.divine-shield")
def test_shields_do_not_stack_and_losing_one_leaves_other_keywords(new_game):
    game = new_game(cards=[minion("Gilded Guard", health=9, keywords=["taunt", "divineShield"])])
    guard = game.summon(0, "Gilded Guard")
    game.play("Hand of Protection", target=guard)
    game.play("Hand of Protection", target=guard)
    assert game.log(KeywordGained) == [KeywordGained(id=guard, keyword="divineShield")] * 2
    assert game.keywords(guard) == ["divineShield", "taunt"]
    game.play("Whirlwind")
    game.play("Whirlwind")
    assert (game.health(guard), game.keywords(guard)) == (8, ["taunt"])
    game.play("Hand of Protection", target=guard)
    assert game.keywords(guard) == ["divineShield", "taunt"]


@rule("keyword.gained", "silence.removes", "targeting.filter")
def test_a_gained_keyword_works_as_if_printed_until_a_silence(new_game):
    jeer = spell("Jeer", {"gainKeyword": {"to": "chosen", "keyword": "taunt"}}, target={})
    game = new_game(cards=[jeer])
    attacker, yeti = game.summon(0, "Test Filler"), game.summon(1, "Chillwind Yeti")
    game.summon(1, "Argent Squire")
    knight = game.give(0, "The Black Knight")
    game.play("Jeer", target=yeti)
    assert game.legal_targets(attacker) == [yeti]
    assert game.legal_targets(knight) == [yeti]
    game.play("Silence", target=yeti)
    assert game.can_play(knight, target=yeti) == "IllegalTarget"
    game.play("Jeer", target=yeti)
    game.play(knight, target=yeti)
    assert game.zone_of(yeti) == "graveyard"


@rule("keyword.gained", "death.gone", "targeting.order")
def test_a_hero_can_gain_a_keyword_and_a_dead_minion_cannot(new_game):
    gifts = [
        {"gainKeyword": {"to": to, "keyword": "divineShield"}}
        for to in ("self", {"each": {"side": "friendly"}})
    ]
    game = new_game(cards=[minion("Martyr", deathrattle=gifts)])
    yeti, hero = game.summon(1, "Chillwind Yeti"), game.hero(1)
    game.play("Fireball", target=game.summon(1, "Martyr"))
    assert game.log(KeywordGained) == [
        KeywordGained(id=hero, keyword="divineShield"),
        KeywordGained(id=yeti, keyword="divineShield"),
    ]
    assert (game.keywords(game.hero(0)), game.keywords(hero)) == ([], ["divineShield"])
    assert [game.cast("Mind Blast").resolve().life_delta(1) for _ in range(2)] == [0, -5]
