import pytest

from cardwright.play.board import board_lines

TAVERN = {"turn": 3, "current": 0, "winner": None, "players": [{}, {}]}
STACK = TAVERN | {"game": "stack", "step": "block"}
ASKED = {"player": 1, "options": [], "min": 0, "max": 1}


@pytest.mark.parametrize(
    ("view", "line"),
    [
        (TAVERN, "turn 3, player 0 to act"),
        (TAVERN | {"choice": ASKED}, "turn 3, player 0's turn, player 1 to act"),
        (TAVERN | {"winner": 1}, "turn 3, player 0's turn"),
        (STACK | {"to_act": 1}, "turn 3, player 0's block step, player 1 to act"),
        (STACK | {"to_act": None, "winner": 0}, "turn 3, player 0's block step"),
    ],
)
def test_the_board_says_who_really_is_to_act(view, line):
    assert board_lines(view)[0] == line
