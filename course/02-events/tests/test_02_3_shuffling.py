"""Stage 3: one seed, one shuffle, in every engine."""

import pytest

from cardwright.testing import Drawn, Shuffled, minion, rule

LETTERS = [minion(letter) for letter in "ABCDE"]
SHUFFLED = {"deck": list("ABCDE"), "shuffle": True}


def order(game, player):
    """A deck as one word, top card first."""
    return "".join(game.names(game.deck(player)))


@rule("random.shuffle", "random.scripted")
def test_a_shuffle_swaps_from_the_bottom_up(new_game):
    """Card 4 swaps with card 0, then 3 with 1, then 2 with 0, and last 1 with itself."""
    game = new_game(p0=SHUFFLED, rolls=[0, 1, 0, 1], cards=LETTERS)
    assert order(game, 0) == "CDEBA"


@rule("random.scripted")
def test_a_scripted_roll_is_taken_mod_n(new_game):
    game = new_game(p0=SHUFFLED, rolls=[5, 9, 3, 7], cards=LETTERS)
    assert order(game, 0) == "CDEBA"


@rule("random.seeded", "random.shuffle")
@pytest.mark.parametrize(("seed", "expected"), [(1, "DECAB"), (2**32 - 1, "BEDCA")])
def test_a_seed_always_gives_the_same_order(new_game, seed, expected):
    first, second = (new_game(p0=SHUFFLED, seed=seed, cards=LETTERS) for _ in range(2))
    assert (order(first, 0), order(second, 0)) == (expected, expected)


@rule("random.seeded")
def test_both_decks_are_shuffled_by_one_generator(new_game):
    """Player 1's shuffle starts from the state that player 0's left."""
    game = new_game(p0=SHUFFLED, p1=SHUFFLED, seed=1, cards=LETTERS)
    assert (order(game, 0), order(game, 1)) == ("DECAB", "DCABE")


@rule("random.scripted")
def test_scripted_rolls_do_not_advance_the_generator(new_game):
    """The script covers player 0's shuffle, so player 1 gets the first rolls of seed 1."""
    game = new_game(p0=SHUFFLED, p1=SHUFFLED, seed=1, rolls=[4, 3, 2, 1], cards=LETTERS)
    assert (order(game, 0), order(game, 1)) == ("ABCDE", "DECAB")


@rule("random.shuffle", "events.history")
def test_both_shuffles_come_before_any_draw(new_game):
    """A deck of one card takes no roll to shuffle, but its shuffle is still logged."""
    one_card = {"deck": ["A"], "shuffle": True, "draw": 1}
    game = new_game(p0=one_card, p1={**SHUFFLED, "draw": 1}, seed=1, cards=LETTERS)
    assert (game.names(game.hand(1)), order(game, 1)) == (["D"], "ECAB")
    assert game.log() == [
        Shuffled(player=0),
        Shuffled(player=1),
        Drawn(player=0, id=game.hand(0)[0]),
        Drawn(player=1, id=game.hand(1)[0]),
    ]
