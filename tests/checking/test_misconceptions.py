from dataclasses import replace

import pytest

from cardwright.checking.failure import Failure, Status
from cardwright.checking.misconceptions import best_match, diagnose, read_signatures, signature
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.modules import find_module
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.spec import EngineSpec

# The same engine as one of another design would look: other ids, in the opposite order, other
# words in its refusals, and a private event of its own.
DISGUISE = """
def _renumber(value, change):
    if isinstance(value, list | tuple):
        return [_renumber(each, change) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: change(each) if key in ("id", "card", "target") and type(each) is int
        else "No." if key == "message" else _renumber(each, change)
        for key, each in value.items()
    }

def _flip(number):
    return 5000 - number

def _disguised(name, call):
    def disguised(subject, *arguments):
        if name == "rebuild":
            arguments = [arguments[0][1:]]
        result = call(subject, *_renumber(arguments, _flip))
        if name == "log":
            result = [{"event": "_Began"}, *result]
        if name == "place":
            return None if result is None else _flip(result)
        return result if name == "rebuild" else _renumber(result, _flip)
    return disguised

for _name in ("place", "view", "log", "rebuild", "act", "why_not", "legal_actions"):
    if _name in globals():
        globals()[_name] = _disguised(_name, globals()[_name])
"""
# Nothing like the reference, but it too keeps damage on the printed card.
PLAIN_DICTS = """
import itertools
import jsonschema
from engine.errors import EngineError

def load_cards(cards, schema):
    library = {}
    for card in cards:
        if not jsonschema.Draft202012Validator(schema).is_valid(card):
            raise EngineError("InvalidCard", "bad")
        if library.setdefault(card["name"], card) is not card:
            raise EngineError("DuplicateName", "twice")
    return library

def list_cards(library):
    return list(library.values())

def new_game(library, setup):
    seats = [{"hand": [], "board": []} for _ in range(2)]
    return {"library": library, "ids": itertools.count(700, -7), "seats": seats}

def place(game, placement):
    if placement["name"] not in game["library"]:
        raise EngineError("UnknownCard", "who?")
    card = game["library"][placement["name"]]
    card["damage"] = placement["damage"]
    zone = game["seats"][placement["player"]][placement["zone"]]
    position = len(zone) if placement["position"] is None else placement["position"]
    zone.insert(position, (next(game["ids"]), card))
    return zone[position][0]

def view(game):
    def show(id, card):
        left = card["health"] - card["damage"]
        return card | {"id": id, "max_health": card["health"], "health": left}
    def zones(seat):
        return {zone: [show(*each) for each in held] for zone, held in seat.items()}
    return {"players": [zones(seat) for seat in game["seats"]]}
"""
WRONG_ENGINES = [wrong for number in (1, 2, 3, 4) for wrong in wrong_engines(number)]


@pytest.mark.parametrize("wrong", WRONG_ENGINES, ids=lambda wrong: wrong.name)
def test_a_misconception_is_named_in_disguise_and_with_later_stages_unwritten(
    wrong, tmp_path, add_to_harness
):
    module = find_module(wrong.module)
    write_wrong_engine(wrong, tmp_path / "src")
    add_to_harness(tmp_path / "src", DISGUISE)
    results = run_tests(EngineSpec(tmp_path / "src"), [module.number])
    assert signature(results) == read_signatures(module)[wrong.name]
    assert diagnose(module, results) == wrong

    first = min(result.stage for result in results if not result.passed)
    for status in (Status.NOT_STARTED, Status.CRASHED, Status.WRONG):
        unwritten = {"status": status, "failure": Failure(status, "", digest="other")}
        halfway = [each if each.stage <= first else replace(each, **unwritten) for each in results]
        assert diagnose(module, halfway) == wrong


def test_a_misconception_is_named_in_an_engine_of_another_design(engine_with):
    results = run_tests(engine_with(0, PLAIN_DICTS), [1])
    assert diagnose(find_module(1), results).name == "shared-state"


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_module_just_begun_is_not_started_and_shows_no_misconception(number, engine_with):
    results = run_tests(engine_with(number - 1), [number])
    assert next(result.status for result in results if not result.passed) == "not-started"
    assert diagnose(find_module(number), results) is None


def stage_one(*outcomes):
    """Each outcome is "passed", another status, or the digest of a wrong answer."""
    for index, outcome in enumerate(outcomes):
        status = next((each for each in Status if each == outcome), Status.WRONG)
        failure = Failure(status, "", digest=outcome if status is Status.WRONG else "")
        yield TestResult(f"t{index}", 1, 1, status, (), None if status == "passed" else failure)


@pytest.mark.parametrize(
    ("outcomes", "name"),
    [
        (["a", "b", "passed"], "known"),
        (["a", "another way", "passed"], "known"),
        (["a", "b", "not-started"], "known"),
        (["passed", "passed", "passed"], None),
        (["a", "passed", "passed"], None),
        (["a", "b", "c"], None),
        (["x", "y", "passed"], None),
        (["crashed", "crashed", "passed"], None),
    ],
)
def test_it_takes_the_same_tests_failing_in_much_the_same_way(outcomes, name):
    signatures = {"known": {"t0": "a", "t1": "b"}, "crashes": {"t0": "crashed", "t1": "crashed"}}
    assert best_match(find_module(1), list(stage_one(*outcomes)), signatures) == name


def test_it_does_not_choose_between_two_that_fit():
    signatures = {"one": {"t0": "a"}, "other": {"t0": "a"}}
    assert best_match(find_module(1), list(stage_one("a")), signatures) is None
