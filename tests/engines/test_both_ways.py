"""What must be the same in this process and in a child."""

import sys
from functools import partial

import pytest

from cardwright.engines.connection import Refusal, connect
from cardwright.engines.faults import (
    ContractError,
    ContractViolation,
    EngineCrash,
    Fault,
    NotStarted,
    SetUpWrongly,
)
from cardwright.engines.spec import EngineSpec


@pytest.fixture(params=[True, False], ids=["in-process", "child"])
def in_process(request):
    return request.param


@pytest.fixture
def start(start, in_process):
    return partial(start, in_process=in_process)


@pytest.fixture
def fault_of(start, game_of):
    def fault_of(body, call="view", *arguments, **options):
        engine = start(f"def {call}(game, *_):\n    {body}\n", **options)
        with pytest.raises(Fault) as caught:
            getattr(engine, call)(game_of(engine), *arguments)
        return caught.value

    return fault_of


def test_values_cross_as_json_in_both_directions(start, game_of):
    engine = start("""
        def view(game):
            game["deck"].append("added")
            return {"deck": tuple(game["deck"]), 1: "é"}
    """)
    deck = ["first"]
    assert engine.view(game_of(engine, deck=deck)) == {"deck": ["first", "added"], "1": "é"}
    assert deck == ["first"]


def test_a_stub_and_a_missing_call_are_not_started(start, game_of, fault_of):
    assert type(fault_of("raise NotImplementedError")) is NotStarted
    engine = start()
    with pytest.raises(NotStarted, match="no function `log`"):
        engine.log(game_of(engine))


def test_a_missing_harness_is_not_started(tmp_path, in_process):
    engine = connect(EngineSpec(tmp_path / "gone" / "src"), in_process)
    with engine, pytest.raises(NotStarted, match=r"no harness\.py"):
        engine.load_cards([], {})


@pytest.mark.parametrize("code", ["'Mine'", "__import__('enum').Enum('E', {'A': 'Mine'}).A"])
def test_any_exception_with_a_code_is_a_contract_error(fault_of, code):
    fault = fault_of(f"error = KeyError('why'); error.code = {code}; raise error")
    assert (type(fault), fault.code) == (ContractError, "Mine")


def test_sys_exit_is_a_crash_though_it_has_a_code(fault_of):
    fault = fault_of("import sys; sys.exit('UnknownCard')")
    assert type(fault) is EngineCrash
    assert "sys.exit(UnknownCard)" in fault.message


def test_a_crash_shows_the_learners_frames_only(fault_of):
    files = {"engine/parse.py": "import json\ndef parse():\n    return json.loads('{')\n"}
    fault = fault_of("from engine.parse import parse; parse()", files=files)
    assert [(frame.file, frame.function) for frame in fault.frames] == [
        ("src/harness.py", "view"),
        ("src/engine/parse.py", "parse"),
    ]
    assert fault.frames[-1].code == "return json.loads('{')"
    assert fault.message.startswith("`view` crashed: JSONDecodeError")


def test_endless_recursion_shows_each_line_once(fault_of):
    fault = fault_of("return view(game)")
    assert "RecursionError" in fault.message
    assert len(fault.frames) == 1


def test_an_engines_words_cannot_drive_the_terminal(fault_of):
    assert "\\x1b[2J" in fault_of("raise ValueError(chr(27) + '[2J')").message


@pytest.mark.parametrize(
    ("call", "body", "said"),
    [
        ("view", "return {'a': [{'b': {1}}]}", 'result["a"][0]["b"] is of type set'),
        ("view", "return {'a': float('nan')}", 'result["a"] is nan'),
        ("view", "return {(1, 2): 3}", "a key of type tuple"),
        ("view", "game['me'] = game; return game", 'result["me"] contains itself'),
        ("view", "pass", "gave None. The contract wants a dict"),
        ("place", "return True", "gave True. The contract wants an id"),
        ("place", "return '3'", "gave '3'. The contract wants an id"),
        ("act", "return False", "wants None, or a refusal"),
        ("act", "return {'message': ''}", 'no key "code"'),
    ],
)
def test_a_result_of_the_wrong_shape_says_where(fault_of, call, body, said):
    fault = fault_of(body, call, *([] if call == "view" else [{}]))
    assert type(fault) is ContractViolation
    assert f"`{call}`" in fault.message
    assert said in fault.message


def test_a_refusal_is_returned(start, game_of):
    engine = start("def act(game, action): return {'code': 'No', 'message': 'why', 'extra': 1}")
    assert engine.act(game_of(engine), {}) == Refusal("No", "why")


def test_a_syntax_error_names_its_line(start):
    engine = start("import engine.rules", files={"engine/rules.py": "x = 1\ndef broken(:\n"})
    with pytest.raises(EngineCrash, match="SyntaxError") as caught:
        engine.load_cards([], {})
    assert caught.value.at_import
    assert str(caught.value.frames[-1]) == "  src/engine/rules.py:2\n    def broken(:"


def test_an_error_at_import_cannot_pass_for_an_expected_one(start):
    engine = start("class Bad(Exception): code = 'InvalidCard'\nraise Bad")
    with pytest.raises(EngineCrash):
        engine.load_cards([], {})


def test_a_failure_at_import_is_paid_for_once(start):
    engine = start("with open(__file__ + '.runs', 'a') as runs: runs.write('x')\n1 / 0")
    for _ in range(3):
        engine.begin_test()
        with pytest.raises(EngineCrash, match="ZeroDivisionError"):
            engine.load_cards([], {})
    assert (engine.src / "harness.py.runs").read_bytes() == b"x"


def test_files_named_like_standard_modules_break_nothing(start, game_of):
    files = dict.fromkeys(["json.py", "random.py", "traceback.py", "colorsys.py"], "1 / 0")
    engine = start(
        "import colorsys, random, hosting, server\ndef view(game): return hosting.VIEW",
        files=files | {"hosting.py": "VIEW = {'mine': True}", "server.py": ""},
    )
    assert engine.view(game_of(engine)) == {"mine": True}


def test_a_learner_is_told_when_a_standard_module_hides_theirs(start):
    engine = start("from random import Dice", files={"random.py": "class Dice: ..."})
    with pytest.raises(EngineCrash, match="Python's own random"):
        engine.load_cards([], {})


def test_no_bytecode_is_written(start, game_of):
    engine = start("import engine.rules", files={"engine/rules.py": "", "engine/__init__.py": ""})
    assert engine.view(game_of(engine)) == {}
    assert list(engine.src.rglob("__pycache__")) == []


def test_a_new_test_frees_the_games_and_keeps_the_library(start, game_of):
    engine = start("""
        import weakref
        class Game: ...
        games, loads = weakref.WeakSet(), []
        def load_cards(cards, schema): loads.append(1)
        def new_game(library, setup): games.add(game := Game()); return game
        def view(game): return {"games": len(games), "loads": len(loads)}
    """)
    game_of(engine)
    old = game_of(engine)
    assert engine.view(old) == {"games": 2, "loads": 1}
    engine.begin_test()
    assert engine.view(game_of(engine)) == {"games": 1, "loads": 1}
    with pytest.raises(SetUpWrongly, match="earlier test"):
        engine.view(old)


def test_two_engines_with_the_same_module_names_do_not_mix(start, game_of):
    source = "def view(game):\n    import engine.who\n    return {'who': engine.who.NAME}"
    before = sys.modules.get("harness")
    engines = [start(source, files={"engine/who.py": f"NAME = {name!r}"}) for name in "ab"]
    assert [each.view(game_of(each))["who"] for each in engines * 2] == list("abab")
    for each in engines:
        each.close()
    assert sys.modules.get("harness") is before
    assert "engine.who" not in sys.modules


def test_an_argument_that_is_not_json_is_the_tests_fault(start):
    with pytest.raises(SetUpWrongly, match="JSON"):
        start().load_cards([{"name": {1}}], {})
