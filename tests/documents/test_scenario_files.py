import copy
import json

import pytest
from jsonschema import Draft202012Validator

from cardwright.course.schema import scenario_schema
from cardwright.documents.problems import BadFiles
from cardwright.documents.scenarios import read_scenario_file, read_twin_file

SCENARIO = {
    "name": "every-op",
    "why": "It uses the whole format.",
    "rules": ["effects.heal-cap"],
    "setup": {
        "p0": {"class": "priest", "mana": 3, "hand": ["Wisp"], "weapon": "Fiery War Axe"},
        "p1": {"board": [{"card": "Chillwind Yeti", "as": "Yeti", "damage": 1}], "deck": []},
    },
    "steps": [
        {"op": "play", "card": "p0:Wisp", "position": 0, "modes": [1]},
        {"op": "attack", "attacker": "p0:Wisp#2", "target": "Yeti", "refused": "NotYourTurn"},
        {"op": "power", "target": "p1:hero", "refused": True},
        {"op": "choose", "cards": ["Wisp"]},
        {"op": "end_turn"},
        {"op": "expect", "that": [{"winner": None}]},
    ],
    "expect": [
        {"card": "Yeti", "zone": "board", "health": 4, "has": ["taunt"]},
        {"player": "p0", "board": ["Wisp"], "weapon": None},
        {"log": [{"event": "Damaged", "target": "Yeti", "amount": 2}]},
    ],
}


@pytest.fixture
def saved(tmp_path):
    def save(value, old="", new=""):
        text = json.dumps(value, indent=2)
        assert old in text
        file = tmp_path / "a scenario.json"
        file.write_text(text.replace(old, new, 1), encoding="utf-8")
        return file

    return save


def problems_in(file, read=read_scenario_file):
    with pytest.raises(BadFiles) as caught:
        read(file)
    return caught.value.problems


def test_the_schema_is_a_valid_schema():
    Draft202012Validator.check_schema(scenario_schema())


def test_the_whole_core_format_is_read(saved):
    content = {"card": "Wisp", "text_sha": "0a", "scenarios": [SCENARIO]}
    assert read_scenario_file(saved({"$schema": "x", "format": 1, **content})) == content


@pytest.mark.parametrize(
    ("old", "new", "cause", "fix"),
    [
        ('"op": "end_turn"', '"op": "endTurn"', 'cannot be "endTurn"', 'mean "end_turn"?'),
        ('"position"', '"postion"', '"postion" is not a key', 'mean "position"?'),
        ('"position"', '"attacker"', '"attacker" is not a key', '"target"'),
        ('"why"', '"Why"', '"Why" is not a key', 'mean "why"?'),
        ('"p1": {', '"P1": {', '"P1" is not a key of "setup"', 'mean "p1"?'),
        ('"mana": 3', '"mana": "3"', 'whole number, not "3"', "Write 3, with no quotes."),
        ('"mana": 3', '"mana": 11', "too high", "10 or less"),
        ('"health": 4', '"health": 4.0', "whole number, not 4.0", "Write 4."),
        ('"zone": "board"', '"zone": "Board"', 'cannot be "Board"', 'mean "board"?'),
        ('"taunt"', '"Taunt"', 'Entry 1 of "has" cannot be', 'mean "taunt"?'),
        ('"deck": []', '"deck": "Wisp"', "must be a list", "[ and ]"),
        ('"target": "Yeti"', '"target": "yeti"', "does not refer", 'the label "Yeti"?'),
        ('"card": "p0:Wisp"', '"card": "Wisp"', "does not refer", '"p0:Wisp"'),
        ('"p1:hero"', '"P1: hero"', "does not refer", "lower case"),
        ('"NotYourTurn"', '"not_your_turn"', "not a refusal code", 'mean "NotYourTurn"?'),
        ('"event": "Damaged"', '"event": "damaged"', "not a public event", 'mean "Damaged"?'),
        ('"amount"', '"ammount"', 'no field "ammount"', 'mean "amount"?'),
    ],
)
def test_one_mistake_gets_one_problem_on_its_line(saved, old, new, cause, fix):
    file = saved({"scenarios": [SCENARIO]}, old, new)
    [problem] = problems_in(file)
    assert new in file.read_text(encoding="utf-8").splitlines()[problem.line - 1]
    assert cause in problem.cause
    assert fix in problem.fix


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"expect": []}, '"expect" has too few entries.'),
        ({"expect": [{"card": "Yeti"}]}, 'Entry 1 of "expect" says too little.'),
        (
            {"expect": [{"health": 3}]},
            'Entry 1 of "expect" needs "card", "player", "winner" or "log".',
        ),
        ({"steps": [{"op": "play"}]}, 'Entry 1 of "steps" has no "card".'),
        ({"steps": [{"Op": "end_turn"}]}, 'Entry 1 of "steps" has no "op".'),
        ({"steps": ["end_turn"]}, 'Entry 1 of "steps" must be an object, not "end_turn".'),
    ],
)
def test_a_scenario_must_say_enough(saved, change, cause):
    problems = problems_in(saved({"scenarios": [SCENARIO | change]}))
    assert [problem.cause for problem in problems] == [cause]


def test_names_are_unique_in_a_file_and_labels_in_a_scenario(saved):
    second = copy.deepcopy(SCENARIO)
    second["setup"]["p0"]["hand"] = [{"card": "Wisp", "as": "Yeti"}]
    name, label = problems_in(saved({"scenarios": [SCENARIO, second]}))
    assert name.cause == 'The name "every-op" is also used on line 4.'
    assert label.cause.startswith('The label "Yeti" is also used')


@pytest.mark.parametrize("value", [SCENARIO, [SCENARIO]])
def test_a_bare_scenario_is_shown_its_wrapper(saved, value):
    [problem] = problems_in(saved(value))
    assert '{"scenarios": [' in problem.fix


def test_a_twin_file_shares_set_up_and_steps(saved):
    play = {key: SCENARIO[key] for key in ("setup", "steps")}
    twin = {"vary": {"Wisp": {"/cost": [0, 3]}}, "plays": [play]}
    assert read_twin_file(saved({"format": 1, **twin})) == twin
    [problem] = problems_in(saved(twin, '"end_turn"', '"end turn"'), read_twin_file)
    assert problem.fix == 'Did you mean "end_turn"?'
