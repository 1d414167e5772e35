import json

import pytest

from cardwright.course.levels import level_of
from cardwright.course.registry import find_game
from cardwright.course.schema import scenario_schema, whole_schema
from cardwright.documents.problems import BadFiles
from cardwright.documents.scenarios import read_scenario_file, read_twin_file
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.scenarios.dialect import dialect_of
from cardwright.play.scenarios.play import play_scenario, trace
from cardwright.testing import creature, gear, leader, trick, unit

STACK = find_game("stack")
HEIST = find_game("heist")

ANY = {"either": [{"type": "creature"}, {"type": "player"}]}
HIT = {"targets": [ANY], "effects": [{"damage": {"to": {"target": 1}, "amount": 1}}]}
CARDS = {
    STACK: [
        creature("Straw Double"),
        creature("Bear", 2, 2, 4, keywords=["swift"]),
        creature("Imp", triggers=[{"on": {"entered": {"self": True}}, **HIT}]),
        trick("Zap", {"damage": {"to": {"target": 1}, "amount": "x"}}, targets=[ANY], x=True),
        trick("Nay", {"counter": {"to": {"target": 1}}}, targets=[{"zone": "stack"}]),
    ],
    HEIST: [unit("Hired Hand"), leader("Boss", cost=2, power=3), gear("Crowbar")],
}
DUEL = {
    "setup": {
        "p0": {"hand": ["Imp", "Zap"], "board": [{"card": "Bear", "as": "B", "damage": 1}]},
        "p1": {"hand": ["Nay"], "graveyard": ["Zap"]},
        "p2": {"life": 2, "deck": ["Bear"]},
    },
    "steps": [
        {"op": "cast", "card": "p1:Nay", "refused": "NotCastable"},
        {"op": "cast", "card": "p0:Imp"},
        {"op": "resolve"},
        {"op": "expect", "that": [{"choice": "target"}, {"stack": ["Imp"]}]},
        {"op": "choose", "cards": ["p2"]},
        {"op": "pass"},
        {"op": "cast", "card": "p1:Nay", "targets": ["trigger:p0:Imp"]},
        {"op": "resolve_all"},
        {"op": "cast", "card": "p0:Zap", "x": 3, "targets": ["p1"]},
        {"op": "advance", "to": "attack"},
        {"op": "attack", "attacker": "B", "target": "p2"},
        {"op": "end_turn"},
    ],
    "expect": [
        {"player": "p1", "life": 17, "graveyard": ["Zap", "Nay"], "hand_size": 1},
        {"player": "p2", "out": True},
        {"card": "B", "zone": "board", "tapped": True, "health": 4, "has": ["swift"]},
        {"card": "trigger:p0:Imp", "zone": None},
        {"to_act": "p1"},
        {"turn": 2},
        {"winner": None},
    ],
}
RAID = {
    "setup": {
        "rolls": [2],
        "p0": {
            "leaders": [{"card": "Boss", "spent": False}],
            "gear": [{"card": "Crowbar", "host": "p0:Boss"}],
        },
        "p1": {
            "deck": ["Hired Hand"],
            "supply": [4],
            "haul": [{"owner": "p0", "sides": 6, "value": 5}],
        },
    },
    "steps": [
        {"op": "deploy", "card": "p0:Boss"},
        {"op": "attack", "attacker": "p0:Boss", "target": "p1"},
        {"op": "end_turn", "refused": "WrongTime"},
        {"op": "pass"},
        {"op": "choose", "cards": ["p0:d6"]},
        {"op": "end_turn"},
        {"op": "choose", "cards": ["p1:d4"]},
    ],
    "expect": [
        {"player": "p0", "haul": ["d6"], "reputation": 5, "credits": 8},
        {"card": "p1:d4", "zone": "haul", "value": 3},
        {"card": "p0:Crowbar", "host": "p0:Boss"},
        {"card": "p0:Boss", "spent": True, "power": 3},
        {"step": "main"},
    ],
}
PLAYS = {STACK: DUEL, HEIST: RAID}


@pytest.fixture(scope="module")
def engine():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


def scenario(game, **changes):
    return {"name": "it", "why": "So.", "rules": [], **PLAYS[game], **changes}


def played(engine, game, **changes):
    return play_scenario(
        engine, CARDS[game], scenario(game, **changes), level_of(game.first_module)
    )


def written(tmp_path, content):
    (file := tmp_path / "it.json").write_text(json.dumps(content, indent=1))
    return file


@pytest.mark.parametrize("game", PLAYS)
def test_a_scenario_and_a_twin_are_valid_and_play(engine, tmp_path, game):
    read_scenario_file(written(tmp_path, {"game": game.name, "scenarios": [scenario(game)]}))
    result = played(engine, game)
    assert (result.status, result.message) == ("passed", "")
    play = {key: PLAYS[game][key] for key in ("setup", "steps")}
    read_twin_file(written(tmp_path, {"game": game.name, "vary": {}, "plays": [play]}))
    snapshots = trace(engine, CARDS[game], play, level_of(game.first_module))
    refusals = [step.get("refused") for step in play["steps"] if step["op"] != "expect"]
    assert [snapshot.refusal for snapshot in snapshots[1:]] == refusals


@pytest.mark.parametrize(
    ("game", "expectation", "words"),
    [
        (STACK, {"player": "p2", "life": 2}, "p2's life should be 2, but is 0"),
        (STACK, {"stack": ["Zap"]}, '"stack" should be ["Zap"], but is []'),
        (STACK, {"card": "p0:Zap", "cost": 0}, 'in the graveyard, where it has no "cost"'),
        (STACK, {"card": "trigger:B", "zone": "stack"}, "has not triggered"),
        (STACK, {"log": [{"event": "Cast", "player": "p2"}]}, "should be Cast(player=2"),
        (HEIST, {"card": "p0:Crowbar", "host": "p0:d6"}, 'host should be "p0:d6", but is "Boss #'),
        (HEIST, {"card": "p1:d6", "value": 5}, "p1 has no d6 anywhere"),
        (HEIST, {"choice": "roll"}, '"choice" should be "roll", but is null'),
    ],
)
def test_an_expectation_can_fail(engine, game, expectation, words):
    result = played(engine, game, expect=[expectation])
    assert result.status == "failed" and words in result.message


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        (STACK, {"steps": [{"op": "cast", "card": "p0:Zap", "x": 1}]}, 'none. Add "targets".'),
        (STACK, {"setup": {}, "steps": [{"op": "choose", "cards": ["p2"]}]}, "there is no p2"),
        (STACK, {"setup": {"p0": {"board": [{"card": "Imp", "damage": 1}]}}}, "no Health left"),
        (HEIST, {"setup": {"p0": {"hand": ["Boss"]}}}, "could not arise in play"),
        (HEIST, {"setup": {}, "steps": [{"op": "end_turn"}]}, "what is in their deck"),
    ],
)
def test_the_scenarios_own_mistakes_are_not_blamed_on_the_engine(engine, game, changes, words):
    result = played(engine, game, **changes)
    assert words in result.message and result.failure.authoring


def test_a_card_that_the_library_lacks_is_named(engine):
    assert played(engine, HEIST, setup={"p1": {"face_down": ["Bos"]}}).missing == ("Bos",)


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        (STACK, {"steps": [{"op": "play", "card": "p0:Zap"}]}, '"op" cannot be "play"'),
        (STACK, {"steps": [{"op": "cast", "card": "B", "target": "p1"}]}, 'mean "targets"?'),
        (STACK, {"steps": [{"op": "pass", "refused": "BoardFull"}]}, "not a refusal code"),
        (STACK, {"expect": [{"log": [{"event": "Stolen"}]}]}, "not a public event"),
        (STACK, {"expect": [{"player": "p0", "health": 1}]}, '"health" is not a key'),
        (STACK, {"expect": [{"card": "trigger:Imp", "zone": "stack"}]}, "does not refer"),
        (HEIST, {"setup": {"p0": {"board": [{"card": "Boss"}]}}}, 'has no "spent"'),
        (HEIST, {"setup": {"p2": {}}}, '"p2" is not a key'),
        (HEIST, {"setup": {"p0": {"supply": [6, 6]}}}, "same entry twice"),
        (HEIST, {"expect": [{"stack": []}]}, 'needs "card"'),
    ],
)
def test_each_games_format_is_closed(tmp_path, game, changes, words):
    file = written(tmp_path, {"game": game.name, "scenarios": [scenario(game, **changes)]})
    with pytest.raises(BadFiles) as caught:
        read_scenario_file(file)
    assert words in str(caught.value)


def test_an_unknown_game_is_the_only_problem_reported(tmp_path):
    with pytest.raises(BadFiles, match='Did you mean "stack"') as caught:
        read_scenario_file(written(tmp_path, {"game": "stak", "scenarios": [scenario(STACK)]}))
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize("game", PLAYS)
def test_every_expectation_that_the_schema_allows_is_checked(game):
    checks, keys = dialect_of(game).checks(), {}
    branch = scenario_schema()["$defs"][f"{game.name}Expectation"]
    while "if" in branch:
        keys[branch["if"]["required"][0]] = branch["then"]["properties"]
        branch = branch["else"]
    assert keys["card"].keys() <= {"card", "has", "lacks", *checks.card_keys}
    assert keys["player"].keys() <= {"player", *checks.player_keys}
    assert keys.keys() <= {"card", "player", "winner", "log", *checks.moment}
    keywords = {word["const"] for word in whole_schema(game)["$defs"]["keyword"]["anyOf"]}
    assert keywords == set(keys["card"]["has"]["items"]["enum"]) == checks.keywords.keys()


def test_a_file_that_forgets_its_game_is_told_which(tmp_path):
    with pytest.raises(BadFiles, match='Add "game": "heist"'):
        read_scenario_file(written(tmp_path, {"scenarios": [scenario(HEIST)]}))
