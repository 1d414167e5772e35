"""A scenario's `cards`, `module`, `seed` and `compare`, and references in a `choose` step."""

import json

import pytest

from cardwright.course.levels import level_of
from cardwright.course.stages.derive import write_stage
from cardwright.documents.problems import BadFiles
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec
from cardwright.play.scenarios.batch import play_file

SPARK = {
    "name": "Stray Spark",
    "type": "spell",
    "cost": 1,
    "effects": [{"damage": {"to": {"random": {"type": "hero"}}, "amount": 3}}],
}
CAST = {
    "name": "spark",
    "why": "It is cast.",
    "rules": ["effects.random"],
    "cards": [SPARK],
    "setup": {"p0": {"hand": ["Stray Spark"]}},
    "steps": [{"op": "play", "card": "p0:Stray Spark"}],
    "expect": [{"player": "p0", "hand": []}],
}


def play(engine, module=17, library=(), **changes):
    [result] = play_file(engine, library, {"scenarios": [CAST | changes]}, level_of(module), 3)
    return result


def test_its_own_cards_come_first_and_the_library_adds_only_what_is_named(reference):
    assert play(reference).status == "passed"
    yeti = {"name": "Chillwind Yeti", "type": "minion", "cost": 4, "attack": 4, "health": 5}
    setup = CAST["setup"] | {"p1": {"board": [yeti["name"]]}}
    unloadable = [SPARK | {"cost": "none"}, {"name": "Unnamed", "type": "nothing"}]
    assert play(reference, library=[yeti, *unloadable], setup=setup).status == "passed"
    assert play(reference, setup=setup).missing == (yeti["name"],)


def test_its_seed_is_the_only_one(reference):
    hit = [{"player": "p1", "health": 27}]
    statuses = {play(reference, seed=seed, expect=hit).status for seed in range(8)}
    assert statuses == {"passed", "failed"}


def test_a_module_that_has_not_been_reached_is_named(reference):
    [result] = play_file(reference, (), {"scenarios": [CAST | {"module": 9}]}, level_of(5), 1)
    assert "arrives in module 09" in result.message


def test_compare_sees_what_no_expectation_does(tmp_path):
    write_stage(5, src := tmp_path / "src")
    with (src / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write("\ndef why_not(game, action):\n    return None\n")
    with connect(EngineSpec(src)) as engine:
        assert play(engine, 5, compare=["legal_actions"]).status == "passed"
        assert "`why_not`" in play(engine, 5, compare=["why_not"]).message
        later = play(engine, 5, compare=["view_for"])
    assert '"view_for" in "compare" arrives in module 18' in later.message


@pytest.mark.parametrize("pick", ["second", "p1:Twin#2"])
def test_a_choice_tells_namesakes_apart_by_reference(reference, pick):
    twin = {"name": "Twin", "type": "minion", "cost": 1, "attack": 1, "health": 5}
    hit = [{"damage": {"to": "it", "amount": 3}}]
    spell = SPARK | {"effects": [{"choose": {"from": {"each": {}}, "effects": hit}}]}
    result = play(
        reference,
        cards=[spell, twin],
        setup=CAST["setup"] | {"p1": {"board": ["Twin", {"card": "Twin", "as": "second"}]}},
        steps=[*CAST["steps"], {"op": "choose", "cards": [pick]}],
        expect=[{"card": "p1:Twin#1", "health": 5}, {"card": "second", "health": 2}],
    )
    assert (result.status, result.message) == ("passed", "")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"cards": [SPARK | {"cots": 1}]}, "cots"),
        ({"cards": [SPARK, SPARK]}, "Stray Spark"),
        ({"cards": ["Stray Spark"]}, "cards"),
        ({"cards": [SPARK | {"name": 3}]}, "name"),
        ({"cards": [SPARK | {"game": "stack", "type": "trick"}]}, "another game"),
        (
            {"cards": [SPARK | {"effects": [{"summon": {"card": "Stray Moth"}}]}]},
            'No card is named "Stray Moth"',
        ),
        ({"module": 4}, "module 05"),
        ({"module": 23}, "no module 23"),
        ({"module": 5, "cards": None}, 'needs "cards"'),
        ({"seed": -1}, "seed"),
        ({"seed": "one"}, "seed"),
        ({"compare": ["why-not"]}, 'Did you mean "why_not"'),
        ({"compare": True}, "compare"),
    ],
)
def test_bad_input_is_explained(tmp_path, changes, said):
    scenario = {key: value for key, value in (CAST | changes).items() if value is not None}
    (file := tmp_path / "own.json").write_text(json.dumps({"scenarios": [scenario]}), "utf-8")
    with pytest.raises(BadFiles, match=said):
        read_scenario_file(file)
