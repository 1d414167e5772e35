"""The first failure that a learner meets says what is really the matter."""

import json

import pytest

from cardwright.checking.failure_text import explain
from cardwright.checking.run import run_tests
from cardwright.course.layout import COURSE

# A learner's own way of reading module 08's first new effect, put in front of stage 07's.
OWN_DESIGN = """
from engine.errors import EngineError

def load_cards(cards, schema, rest=load_cards):
    for word, argument in (pair for c in cards for e in c.get("effects", ()) for pair in e.items()):
        if word.startswith("gainA") and not word.endswith("rmor"):
            {}
    return rest(cards, schema)
"""
RECURSES = "def act(game, action):\n    return act(game, action)"


@pytest.fixture
def first_failure(engine_with):
    """Of a module's tests on a stage with some more code. With `only`, of those so named."""

    class Choice:
        def __init__(self, only):
            self.only = only

        def pytest_collection_modifyitems(self, items):
            items[:] = [item for item in items if self.only in item.nodeid][:1]

    def run(module, stage, code="", only=""):
        [result] = run_tests(engine_with(stage, code), [module], plugin=lambda _: Choice(only))
        return result.status, " ".join(explain(result).split())

    return run


@pytest.mark.parametrize(
    ("module", "lacks"),
    [
        (5, "the word `chosen` yet. It is new in module 05, and Fireball uses it."),
        (12, "the action `attack` yet"),
        (13, "the word `divineShield` yet. It is new in module 13, and Argent Squire"),
        (20, 'files of type "keyword" yet'),
        (23, "the stack game yet"),
    ],
)
def test_a_module_just_started_lacks_a_word(first_failure, module, lacks):
    status, text = first_failure(module, module - 1)
    assert status == "not-started"
    assert f"Your engine has not been taught {lacks}" in text


@pytest.mark.parametrize(
    "giving_up",
    [
        "{}[word]",
        "raise ValueError(f'unknown effect {word}')",
        "raise AssertionError({word: argument})",
        "getattr(cards, f'_do_{word}')",
        "__import__('enum').Enum('Effect', 'a')(word)",
        "(lambda: 0)(**{word: argument})",
        "raise EngineError('InvalidCard', f'no {word} here')",
    ],
)
def test_a_design_of_ones_own_may_give_up_in_any_way(first_failure, giving_up):
    status, text = first_failure(8, 7, OWN_DESIGN.format(giving_up))
    assert status == "not-started"
    assert "not been taught the word `gainAttack` yet" in text
    assert "in load_cards " + giving_up in text


@pytest.mark.parametrize(
    "bug",
    [
        "argument['gainAttack']",  # There is code for the word, and that is what crashed.
        "argument.gain_attack",
        "{}['amount']",  # Module 08's effects have one too, but it is an old word.
        "[].remove(word)",
    ],
)
def test_a_real_crash_is_still_a_crash(first_failure, bug):
    status, text = first_failure(8, 7, OWN_DESIGN.format(bug))
    assert status == "crashed"
    assert "has not been taught" not in text


def test_a_word_that_only_an_older_game_has_is_not_yet_taught(first_failure):
    forget = "from engine.stack.rules import STACK_GAME\ndel STACK_GAME.words['pattern.died']"
    status, text = first_failure(23, 23, forget, only="test_the_current_player_stacks_first")
    assert status == "not-started"
    assert "has not been taught the word `died` yet" in text


def test_a_word_that_is_passed_over_is_named_beside_the_wrong_result(first_failure):
    status, text = first_failure(9, 8, only="the-champion-falls")
    assert status == "wrong"
    assert "Stormwind Champion uses the word `auras`, which is new in module 09" in text
    assert "the test's fault" not in text


def test_a_word_that_needs_no_code_yet_is_not_blamed(first_failure):
    status, text = first_failure(2, 1, only="only_known_cards")
    assert status == "wrong"
    assert "taught" not in text


@pytest.mark.parametrize(
    ("module", "call", "only", "wanted"),
    [
        (1, "load_cards", "", "library"),
        (3, "new_game", "", "game"),
        (2, "copy", "copy_has_the_same_view", "game"),
    ],
)
def test_a_missing_return_is_blamed_on_its_own_call(first_failure, module, call, only, wanted):
    code = f"def {call}(*given, real={call}):\n    real(*given)"
    status, text = first_failure(module, 3, code, only)
    assert status == "wrong"
    assert f"Wrong: `{call}` returned nothing, and the contract wants a {wanted}." in text


def test_a_failure_over_the_winner_shows_the_board_that_was_judged(first_failure):
    code = "def view(game, real=view):\n    return real(game) | {'winner': None}"
    _, text = first_failure(4, 4, code, only="test_04_4")
    before, after = text.partition(" Check ")[0].split(" After ")
    assert "hero #1 has 5 Health" in before
    assert "hero #1 has 0 Health" in after


def test_a_recursion_error_gets_the_lessons_advice(first_failure):
    status, text = first_failure(4, 4, RECURSES, only="mind_blast")
    assert status == "crashed"
    assert "a stack of your own" in text
    assert "`StepLimit`" in text


def test_the_scenario_command_gives_that_advice_too(cli, make_workspace, add_to_harness):
    add_to_harness((root := make_workspace(6)) / "src", RECURSES)
    file = COURSE / "06-triggers/scenarios/3-who-goes-first.json"
    assert "(lesson 04)" in " ".join(cli("scenario", file, cwd=root, expect=1).output.split())


def test_the_scenario_command_names_an_untaught_word_too(cli, make_workspace):
    file = COURSE / "08-enchantments/scenarios/2-three-spells.json"
    said = cli("scenario", file, cwd=make_workspace(7, started=8), expect=1).output
    assert said.index("not been taught the word `gainAttack`") < said.index("KeyError")


@pytest.mark.parametrize(
    ("game", "step", "fix"),
    [
        ({}, {"card": "p0:Wisp"}, 'Add it, as "play", "attack", "power", "activate", "choose",'),
        ({}, {"play": "p0:Wisp"}, 'Did you mean "op": "play"? It may be "play", "attack",'),
        ({}, {"action": "attack"}, 'Did you mean "op": "attack"?'),
        ({}, "end_turn", 'Write {"op": "end_turn"}.'),
        ({"game": "stack"}, {}, 'Add it, as "cast", "begin_cast", "pass",'),
    ],
)
def test_a_step_with_no_op_is_told_the_ops(cli, tmp_path, game, step, fix):
    scenario = {"name": "a", "why": "b", "rules": ["events.only"], "setup": {}, "steps": [step]}
    content = game | {"scenarios": [scenario | {"expect": [{"winner": None}]}]}
    (file := tmp_path / "a.json").write_text(json.dumps(content), encoding="utf-8")
    assert fix in cli("scenario", file, "--reference", cwd=tmp_path, expect=2).output
