"""Stage 2: a minion is paid for, and goes from the hand to the board."""

from cardwright.testing import Played, Summoned, minion, rule


@rule("play.leaves-hand")
def test_a_played_minion_moves_from_the_hand_to_the_board(new_game):
    game = new_game()
    kept, played = game.give(0, "River Crocolisk"), game.give(0, "River Crocolisk")
    game.play(played)
    assert (game.hand(0), game.board(0)) == ([kept], [played])
    assert game.log() == [Played(player=0, id=played), Summoned(player=0, id=played, position=0)]


@rule("cost.pay", "setup.quiet")
def test_playing_spends_mana_and_leaves_the_crystals(new_game):
    game = new_game(p0={"mana": 7}, cards=[minion("Doorman", cost=3)])
    game.summon(0, "Doorman")
    assert game.mana(0) == 7
    game.play("Doorman")
    assert (game.mana(0), game.crystals(0)) == (4, 7)


@rule("cost.pay")
def test_player_1_pays_their_own_way_down_to_the_last_mana(new_game):
    game = new_game(p0={"mana": 9}, p1={"mana": 5})
    game.end_turn()
    crocolisk, yeti = game.play("River Crocolisk"), game.play("Chillwind Yeti")
    assert (game.mana(0), game.mana(1)) == (9, 0)
    assert game.board(1) == [crocolisk, yeti]
    assert game.log(Played) == [Played(player=1, id=crocolisk), Played(player=1, id=yeti)]


@rule("mana.crystals")
def test_spent_mana_comes_back_only_at_your_own_turn(new_game):
    game = new_game(p0={"mana": 3})
    game.play("River Crocolisk")
    game.end_turn()
    assert game.mana(0) == 1
    game.end_turn()
    assert game.mana(0) == 4


@rule("play.position")
def test_a_minion_takes_the_position_that_its_player_chooses(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    left = game.play("River Crocolisk", position=0)
    right = game.play("River Crocolisk", position=2)
    between = game.play("River Crocolisk", position=1)
    assert game.board(0) == [left, between, yeti, right]
    assert [event.position for event in game.log(Summoned)] == [0, 0, 2, 1]
