"""Stage 2: a Deathrattle answers its own minion's death, from the graveyard."""

from cardwright.testing import ArmorGained, Burned, Died, Drawn, Triggered, minion, rule


@rule("death.deathrattle", "triggers.scope")
def test_loot_hoarder_dies_and_then_draws_for_its_own_player(new_game):
    game = new_game()
    hoarder, top = game.summon(1, "Loot Hoarder"), game.deck(1)[0]
    outcome = game.cast("Fireball").target(hoarder).resolve()
    assert outcome.log[2:] == [
        Died(id=hoarder),
        Triggered(source=hoarder, trigger="deathrattle"),
        Drawn(player=1, id=top),
    ]


@rule("death.deathrattle")
def test_a_deathrattle_answers_its_own_death_and_no_other(new_game):
    """When the second Gnome dies, one is in the graveyard and one is still on the board."""
    game = new_game()
    first, second, _ = (game.summon(0, "Leper Gnome") for _ in range(3))
    game.play("Backstab", target=first)
    game.play("Backstab", target=second)
    assert [event.source for event in game.log(Triggered)] == [first, second]
    assert game.health(game.hero(1)) == 26


@rule("death.deathrattle", "effects.draw")
def test_a_burned_card_has_not_died(new_game):
    game = new_game(p1={"deck": ["Test Filler"] * 10 + ["Leper Gnome"], "draw": 10})
    gnome = game.deck(1)[0]
    game.end_turn()
    assert game.log(Burned, Died, Triggered) == [Burned(player=1, id=gnome)]


@rule("death.position", "effects.board-limit")
def test_the_token_takes_the_dead_minions_place_even_on_a_full_board(new_game):
    game = new_game()
    for _ in range(6):
        game.summon(1, "Test Filler")
    game.play("Assassinate", target=game.summon(1, "Harvest Golem", position=2))
    assert (
        game.names(game.board(1)) == ["Test Filler"] * 2 + ["Damaged Golem"] + ["Test Filler"] * 4
    )


@rule("death.position", "effects.in-order")
def test_several_tokens_stand_in_the_order_they_were_summoned(new_game):
    contents = [{"summon": {"card": "Bloodfen Raptor"}}, {"summon": {"card": "Watch Recruit"}}]
    game = new_game(cards=[minion("Crate", deathrattle=contents)])
    crate = game.summon(0, "Crate")
    game.summon(0, "Chillwind Yeti")
    game.play("Fireball", target=crate)
    assert game.names(game.board(0)) == ["Bloodfen Raptor", "Watch Recruit", "Chillwind Yeti"]


@rule("death.gone")
def test_a_deathrattle_cannot_reach_its_own_minion(new_game):
    """Only the last of these five effects reaches anyone."""
    last_words = [
        {"heal": {"to": "self", "amount": 9}},
        {"damage": {"to": "self", "amount": 1}},
        {"destroy": {"to": "self"}},
        {"damage": {"to": {"adjacent": "self"}, "amount": 1}},
        {"gainArmor": {"amount": 1}},
    ]
    game = new_game(cards=[minion("Optimist", deathrattle=last_words)])
    optimist = game.summon(0, "Optimist")
    game.summon(0, "Chillwind Yeti")
    outcome = game.cast("Fireball").target(optimist).resolve()
    assert outcome.log[3:] == [
        Triggered(source=optimist, trigger="deathrattle"),
        ArmorGained(target=game.hero(0), amount=1),
    ]
