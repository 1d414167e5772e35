"""Stage 2: Immune, keywords lent by auras, and the first interceptor."""

from cardwright.testing import (
    Damaged,
    KeywordGained,
    KeywordLost,
    Prevented,
    Triggered,
    minion,
    rule,
)


@rule("hero.immune", "intercept.prevent", "keyword.gained")
def test_an_immune_hero_loses_no_health_or_armor_until_the_aura_ends(new_game):
    game = new_game(p1={"armor": 2})
    idol, hero = game.summon(1, "Bulwark Idol"), game.hero(1)
    game.play("Mind Blast")
    game.play("Mind Blast")
    assert (game.health(hero), game.armor(1), game.keywords(hero)) == (30, 2, ["immune"])
    game.play("Silence", target=idol)
    game.play("Mind Blast")
    assert game.log(Prevented, Damaged, KeywordGained, KeywordLost) == [
        Prevented(target=hero),
        Prevented(target=hero),
        Damaged(target=hero, amount=5),
    ]


@rule("hero.immune", "action.legal", "combat.taunt")
def test_only_its_own_player_can_aim_at_an_immune_character_and_its_taunt_is_ignored(new_game):
    game = new_game(cards=[minion("Ghost", keywords=["immune", "taunt"])])
    mine, theirs = game.summon(0, "Ghost"), game.summon(1, "Ghost")
    heroes = [game.hero(0), game.hero(1)]
    assert game.legal_targets(game.give(0, "Fireball")) == [heroes[0], mine, heroes[1]]
    assert game.can_play("Elven Archer", target=theirs) == "IllegalTarget"
    assert game.can_attack(mine, theirs) == "IllegalTarget"
    assert game.legal_targets(mine) == [heroes[1]]
    game.end_turn()
    assert game.legal_targets(game.give(1, "Fireball")) == [*heroes, theirs]
    assert game.legal_targets(theirs) == [heroes[0]]


@rule("hero.immune", "effects.area", "effects.random", "intercept.order")
def test_untargeted_effects_reach_an_immune_minion_and_do_not_break_its_shield(new_game):
    game = new_game(cards=[minion("Ghost", keywords=["immune", "divineShield"])])
    ghost = game.summon(1, "Ghost")
    game.play("Whirlwind")
    game.play("Stray Arrow")
    assert game.log(Prevented, Damaged, KeywordLost) == [Prevented(target=ghost)] * 2
    game.play("Twisting Nether")
    assert game.zone_of(ghost) == "graveyard"


@rule("keyword.gained", "aura.adjacent", "aura.silence")
def test_a_lent_keyword_cannot_be_used_up_or_silenced_and_follows_the_aura(new_game):
    aura = {"to": {"adjacent": "self"}, "keywords": ["divineShield", "taunt"]}
    game = new_game(cards=[minion("Lender", auras=[aura])])
    game.summon(0, "Lender")
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Backstab", target=yeti)
    game.play("Silence", target=yeti)
    game.play("Backstab", target=yeti)
    assert game.log(Prevented, Damaged, KeywordLost) == [Prevented(target=yeti)] * 2
    assert game.keywords(yeti) == ["divineShield", "taunt"]
    game.play("Test Filler", position=1)
    assert game.keywords(yeti) == []


@rule("intercept.prevent", "intercept.moments")
def test_glass_ward_stops_spells_on_its_own_hero_while_its_text_is_on_the_board(new_game):
    game = new_game()
    game.give(0, "Glass Ward")
    ward, heroes = game.summon(1, "Glass Ward"), [game.hero(0), game.hero(1)]
    game.play("Hellfire")
    assert game.log(Prevented, Damaged, Triggered) == [
        Damaged(target=heroes[0], amount=3),
        Prevented(target=heroes[1]),
        Damaged(target=ward, amount=3),
    ]
    second = game.summon(1, "Glass Ward")
    assert game.cast("Elven Archer").target(heroes[1]).resolve().life_delta(1) == -1
    game.play("Silence", target=second)
    assert game.cast("Mind Blast").resolve().life_delta(1) == -5


@rule("intercept.moments", "hero.fatigue")
def test_every_hit_knows_its_source(new_game):
    """A blow, a Battlecry and a missile come from their cards, and fatigue from the hero."""
    sources = [{"tribe": "beast"}, {"type": "hero"}, {"type": "spell", "side": "enemy"}]
    wards = [{"on": "damageTaken", "from": source, "do": "prevent"} for source in sources]
    bite = [{"damage": {"to": "enemyHero", "amount": 2}}]
    cards = [minion("Warden", interceptors=wards), minion("Adder", tribe="beast", battlecry=bite)]
    game = new_game(p1={"deck": []}, rolls=[0, 0, 0], cards=cards)
    raptor, warden = game.summon(0, "Bloodfen Raptor"), game.summon(1, "Warden")
    game.order_attack(raptor, warden)
    game.play("Adder")
    game.play("Arcane Missiles")
    game.end_turn()
    assert game.log(Prevented, Damaged) == [
        Prevented(target=warden),
        Damaged(target=raptor, amount=1),
        *[Prevented(target=game.hero(1))] * 5,
    ]


@rule("intercept.order", "effects.nothing", "hero.immune")
def test_a_hit_of_0_is_not_even_prevented(new_game):
    game = new_game(
        cards=[minion("Ghost", keywords=["immune"]), minion("Post", attack=0, health=3)]
    )
    ghost, post = game.summon(0, "Ghost"), game.summon(1, "Post")
    game.clear_log()
    game.order_attack(ghost, post)
    assert game.log() == [Damaged(target=post, amount=1)]
