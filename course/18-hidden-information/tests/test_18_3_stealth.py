"""Stage 3: a minion in Stealth can be seen, and cannot be pointed at."""

from cardwright.testing import Damaged, KeywordLost, Triggered, minion, rule


@rule("targeting.stealth", "combat.stealth", "action.legal")
def test_only_its_own_player_can_aim_at_a_minion_in_stealth(new_game):
    game = new_game(p0={"hero": "Jaina Proudmoore"})
    mine, theirs = game.summon(0, "Jungle Panther"), game.summon(1, "Jungle Panther")
    fireball = game.give(0, "Fireball")
    assert game.can_play(fireball, target=theirs) == "IllegalTarget"
    assert game.can_play("Elven Archer", target=theirs) == "IllegalTarget"
    assert game.can_use_power(theirs) == "IllegalTarget"
    assert game.can_attack(mine, theirs) == "IllegalTarget"
    assert game.legal_targets(fireball) == [game.hero(0), mine, game.hero(1)]


@rule("targeting.untargeted")
def test_area_splash_and_random_effects_reach_it_and_do_not_uncover_it(new_game):
    game = new_game(rolls=[0], cards=[minion("Lurker", health=9, keywords=["stealth"])])
    lurker, yeti = game.summon(1, "Lurker"), game.summon(1, "Chillwind Yeti")
    assert game.cast("Whirlwind").resolve().health_delta(lurker) == -1
    assert game.cast("Stray Arrow").resolve().health_delta(lurker) == -2
    assert game.cast("Explosive Shot").target(yeti).resolve().health_delta(lurker) == -2
    assert game.keywords(lurker) == ["stealth"]


@rule("combat.stealth", "combat.taunt")
def test_stealth_hides_taunt_until_the_minion_declares_an_attack(new_game):
    game = new_game(cards=[minion("Shy Guard", health=9, keywords=["stealth", "taunt"])])
    keeper, guard = game.summon(0, "Tripwire Keeper"), game.summon(1, "Shy Guard")
    assert game.legal_targets(keeper) == [game.hero(1)]
    game.end_turn()
    game.clear_log()
    game.order_attack(guard, game.hero(0))
    assert game.log() == [
        KeywordLost(id=guard, keyword="stealth"),
        Triggered(source=keeper, trigger="attacks"),
        Damaged(target=guard, amount=1),
        Damaged(target=game.hero(0), amount=1),
    ]
    game.end_turn()
    assert game.legal_targets(keeper) == [guard]


@rule("combat.stealth", "lifetime.own")
def test_conceal_lasts_until_your_next_turn_and_takes_back_only_its_own_stealth(new_game):
    game = new_game()
    names = ["Chillwind Yeti", "Jungle Panther", "Jungle Panther"]
    yeti, waiting, pouncing = (game.summon(0, name) for name in names)
    game.play("Conceal")
    game.order_attack(pouncing, game.hero(1))
    game.end_turn()
    assert game.legal_targets(game.give(1, "Backstab")) == [pouncing]
    game.end_turn()
    assert [game.keywords(each) for each in (yeti, waiting, pouncing)] == [[], ["stealth"], []]
