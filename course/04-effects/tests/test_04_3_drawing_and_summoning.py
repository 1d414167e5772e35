"""Stage 3: spells draw and summon, and an empty deck hurts."""

from cardwright.testing import Damaged, Fatigued, Played, Summoned, rule, spell


@rule("effects.draw")
def test_arcane_intellect_draws_its_casters_top_two_cards(new_game):
    game = new_game()
    game.end_turn()
    top_two = game.deck(1)[:2]
    outcome = game.cast("Arcane Intellect").resolve()
    assert (outcome.drawn(0), outcome.drawn(1)) == ([], top_two)


@rule("play.leaves-hand", "effects.spell", "effects.draw")
def test_a_spell_is_in_the_graveyard_before_its_text_runs(new_game):
    """Its slot in the hand is free for the first card, and only the second is burned."""
    game = new_game(p0={"deck": ["Test Filler"] * 11, "draw": 9})
    first, second = game.deck(0)
    outcome = game.cast("Arcane Intellect").resolve()
    assert outcome.drawn(0) == [first]
    assert game.graveyard(0) == [outcome.card, second]


@rule("effects.summon")
def test_summoned_minions_join_the_right_end_of_the_casters_side(new_game):
    game = new_game()
    game.summon(1, "Chillwind Yeti")
    game.end_turn()
    outcome = game.cast("Call the Watch").resolve()
    assert game.names(game.board(1)) == ["Chillwind Yeti", "Watch Recruit", "Watch Recruit"]
    _, first, second = game.board(1)
    assert outcome.log == [
        Played(player=1, id=outcome.card),
        Summoned(player=1, id=first, position=1),
        Summoned(player=1, id=second, position=2),
    ]
    assert game.mana(1) == 7


@rule("effects.summon", "effects.nothing")
def test_a_summon_with_no_count_makes_one_and_a_count_of_0_does_nothing(new_game):
    whistle = spell(
        "Whistle",
        {"draw": {"count": 0}},
        {"summon": {"card": "Watch Recruit", "count": 0}},
        {"summon": {"card": "River Crocolisk"}},
    )
    game = new_game(cards=[whistle])
    game.play("Whistle")
    assert (game.hand(0), game.names(game.board(0))) == ([], ["River Crocolisk"])


@rule("effects.board-limit", "effects.summon")
def test_a_summon_that_does_not_fit_is_lost(new_game):
    game = new_game()
    for _ in range(6):
        game.summon(0, "Test Filler")
    outcome = game.cast("Call the Watch").resolve()
    assert game.names(game.board(0)[6:]) == ["Watch Recruit"]
    assert [event.kind for event in outcome.log] == ["Played", "Summoned"]
    assert (game.hand(0), game.graveyard(0)) == ([], [outcome.card])


@rule("effects.in-order")
def test_each_effect_finishes_before_the_next_begins(new_game):
    muster = spell(
        "Muster",
        {"draw": {"count": 2}},
        {"summon": {"card": "Watch Recruit", "count": 2}},
        {"gainArmor": {"amount": 1}},
    )
    outcome = new_game(cards=[muster]).cast("Muster").resolve()
    kinds = [event.kind for event in outcome.log]
    assert kinds == ["Played", "Drawn", "Drawn", "Summoned", "Summoned", "ArmorGained"]


@rule("hero.fatigue", "hero.armor")
def test_each_draw_from_an_empty_deck_hurts_more_than_the_last(new_game):
    """Fatigue is damage like any other, so Armor absorbs it."""
    game = new_game(p0={"deck": [], "armor": 2})
    outcome = game.cast("Arcane Intellect").resolve()
    assert outcome.log[1:] == [
        Fatigued(player=0, amount=1),
        Damaged(target=game.hero(0), amount=1),
        Fatigued(player=0, amount=2),
        Damaged(target=game.hero(0), amount=2),
    ]
    assert (game.armor(0), game.health(game.hero(0))) == (0, 29)


@rule("hero.fatigue")
def test_each_player_keeps_their_own_fatigue_from_turn_to_turn(new_game):
    game = new_game(p0={"deck": []}, p1={"deck": []})
    for _ in range(5):
        game.end_turn()
    suffered = [(event.player, event.amount) for event in game.log(Fatigued)]
    assert suffered == [(1, 1), (0, 1), (1, 2), (0, 2), (1, 3)]
    assert (game.health(game.hero(0)), game.health(game.hero(1))) == (27, 24)
