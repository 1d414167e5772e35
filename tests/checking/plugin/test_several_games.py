import json
import subprocess
import sys

OWN_TESTS = """
def test_the_tavern_is_still_the_default_and_games_can_be_mixed(new_game):
    tavern, stack = new_game(), new_game(game="stack")
    stack.cast("Straw Double").resolve()
    assert tavern.cast("Mind Blast").resolve().life_delta(1) == -5
    assert stack.names(stack.board(0)) == ["Straw Double"]

def test_a_failure_draws_the_stack(new_game):
    game = new_game(game="stack")
    game.cast("Straw Double").put_on_stack()
    game.pass_priority()
    assert game.stack == []

def test_a_game_that_has_not_arrived(new_game):
    new_game(game="heist")
"""
SCENARIO = {"name": "it", "why": "So.", "rules": [], "expect": [{"player": "p1", "life": 20}]}


def test_a_learners_own_tests_play_any_game_that_they_have_reached(make_workspace):
    root = make_workspace(23)
    (root / "tests" / "test_mine.py").write_text(OWN_TESTS)
    (root / "tests" / "it.json").write_text(json.dumps({"game": "stack", "scenarios": [SCENARIO]}))
    command = [sys.executable, "-m", "pytest", "-q", "tests"]
    said = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False).stdout
    assert "2 failed, 2 passed" in said, said
    assert "stack, top first" in said and "player 0 casts Straw Double #" in said
    assert "Set up wrongly: The test plays the heist game, which arrives in module 24" in said
