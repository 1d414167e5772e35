"""Stage 1: the players take turns, and each turn brings mana and a card."""

from cardwright.testing import Burned, Drawn, TurnEnded, TurnStarted, rule


@rule("turn.sequence", "mana.crystals")
def test_a_new_game_is_already_in_player_0s_first_turn(new_game):
    game = new_game(p0={"mana": 3}, p1={"mana": 0})
    assert (game.turn, game.current) == (1, 0)
    assert (game.mana(0), game.crystals(0)) == (3, 3)
    assert (game.mana(1), game.crystals(1)) == (0, 0)
    assert game.log() == []


@rule("turn.sequence")
def test_the_turn_passes_back_and_forth(new_game):
    game = new_game()
    game.end_turn()
    assert (game.turn, game.current) == (2, 1)
    game.end_turn()
    assert (game.turn, game.current) == (3, 0)


@rule("turn.sequence")
def test_a_turn_ends_the_next_starts_and_its_player_draws(new_game):
    game = new_game(p1={"deck": ["River Crocolisk", "Test Filler"]})
    crocolisk = game.deck(1)[0]
    game.end_turn()
    assert (game.hand(0), game.hand(1)) == ([], [crocolisk])
    assert game.log() == [
        TurnEnded(player=0),
        TurnStarted(player=1, turn=2),
        Drawn(player=1, id=crocolisk),
    ]


@rule("mana.crystals")
def test_only_the_player_whose_turn_starts_gains_a_crystal(new_game):
    game = new_game(p0={"mana": 5}, p1={"mana": 0})
    game.end_turn()
    assert (game.crystals(0), game.crystals(1)) == (5, 1)
    game.end_turn()
    assert (game.crystals(0), game.crystals(1)) == (6, 1)


@rule("mana.crystals")
def test_unspent_mana_is_not_carried_over(new_game):
    game = new_game(p1={"mana": 3})
    game.end_turn()
    assert game.mana(1) == 4


@rule("mana.crystals")
def test_crystals_stop_at_ten(new_game):
    game = new_game(p0={"mana": 10}, p1={"mana": 9})
    game.end_turn()
    game.end_turn()
    assert (game.mana(0), game.crystals(0)) == (10, 10)
    assert (game.mana(1), game.crystals(1)) == (10, 10)


@rule("turn.sequence", "effects.draw")
def test_the_turns_draw_burns_like_any_other(new_game):
    game = new_game(p0={"deck": ["Test Filler"] * 11, "draw": 10})
    [last] = game.deck(0)
    game.end_turn()
    game.clear_log()
    game.end_turn()
    assert game.log() == [
        TurnEnded(player=1),
        TurnStarted(player=0, turn=3),
        Burned(player=0, id=last),
    ]
