"""Stage 1: a minion answers its own wounds."""

from cardwright.testing import Damaged, Drawn, Healed, Triggered, minion, rule, spell


@rule("triggers.damage")
def test_acolyte_of_pain_draws_one_card_for_a_hit_of_any_size(new_game):
    game = new_game()
    acolyte, top = game.summon(0, "Acolyte of Pain"), game.deck(0)[0]
    assert game.cast("Backstab").target(acolyte).resolve().log[1:] == [
        Damaged(target=acolyte, amount=2),
        Triggered(source=acolyte, trigger="damaged"),
        Drawn(player=0, id=top),
    ]


@rule("triggers.scope", "cards.instance")
def test_only_the_acolyte_that_was_hit_answers_and_for_its_own_player(new_game):
    game = new_game()
    game.summon(0, "Acolyte of Pain")
    game.summon(1, "Acolyte of Pain")
    struck, top = game.summon(1, "Acolyte of Pain"), game.deck(1)[0]
    outcome = game.cast("Backstab").target(struck).resolve()
    assert (outcome.drawn(0), outcome.drawn(1)) == ([], [top])
    assert game.log(Triggered) == [Triggered(source=struck, trigger="damaged")]


@rule("triggers.damage", "effects.nothing", "setup.quiet")
def test_neither_damage_from_set_up_nor_a_hit_of_0_is_answered(new_game):
    nothing = {"damage": {"to": "chosen", "amount": 0}}
    one = {"damage": {"to": "chosen", "amount": 1}}
    game = new_game(cards=[spell("Feint", nothing, one, target={})])
    acolyte = game.summon(0, "Acolyte of Pain", damage=1)
    game.play("Feint", target=acolyte)
    assert game.log(Damaged, Triggered) == [
        Damaged(target=acolyte, amount=1),
        Triggered(source=acolyte, trigger="damaged"),
    ]


@rule("triggers.damage", "targeting.adjacent", "effects.in-order")
def test_self_is_the_minion_whose_trigger_it_is(new_game):
    effects = [
        {"heal": {"to": "self", "amount": 1}},
        {"damage": {"to": {"adjacent": "self"}, "amount": 3}},
    ]
    troll = minion("Troll", health=9, triggers=[{"on": "selfDamaged", "effects": effects}])
    game = new_game(cards=[troll])
    yeti, troll = game.summon(1, "Chillwind Yeti"), game.summon(1, "Troll")
    assert game.cast("Backstab").target(troll).resolve().log[3:] == [
        Healed(target=troll, amount=1),
        Damaged(target=yeti, amount=3),
    ]


@rule("triggers.token", "triggers.scope")
def test_each_token_appears_directly_right_of_the_minion_that_summons_it(new_game):
    effects = [{"summon": {"card": "Watch Recruit"}}, {"summon": {"card": "Test Filler"}}]
    captain = minion("Captain", health=9, triggers=[{"on": "selfDamaged", "effects": effects}])
    game = new_game(cards=[captain])
    game.summon(1, "River Crocolisk")
    captain = game.summon(1, "Captain")
    game.summon(1, "Chillwind Yeti")
    game.play("Backstab", target=captain)
    assert game.names(game.board(1)) == [
        "River Crocolisk",
        "Captain",
        "Test Filler",
        "Watch Recruit",
        "Chillwind Yeti",
    ]
