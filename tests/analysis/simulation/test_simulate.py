"""`simulate` and `repro`, on the reference and on a learner's engine."""

import json
from dataclasses import replace

import pytest

from cardwright.course.layout import COURSE
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import Limits
from cardwright.play import engine_under_test as subject
from cardwright.play.captures.capture import read_capture
from cardwright.play.match import Match

DECKS = COURSE / "decks" / "12-brawl.json"
GAMES = COURSE / "21-replays" / "tests" / "games"


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def short_decks(tmp_path):
    """Fatigue soon ends these games, and leaves little to shrink."""
    seat = {"class": "mage", "deck": ["Wolfrider", "Bloodfen Raptor"] * 2}
    file = tmp_path / "decks.json"
    file.write_text(json.dumps({"p0": seat, "p1": seat}), encoding="utf-8")
    return file


def test_jobs_change_nothing(cli, short_decks):
    words = ["simulate", short_decks, "--reference", "--json", "--games", 3]
    one, two = (json.loads(cli(*words, "--jobs", jobs, expect=0).stdout) for jobs in (1, 2))
    assert one | {"cpu_seconds": 0} == two | {"cpu_seconds": 0}


def test_looking_ahead_wins(cli):
    words = ["simulate", DECKS, "--reference", "--json", "--games", 5, "--p0", "look-ahead"]
    assert json.loads(cli(*words, expect=0).stdout)["wins"][0]["interval"][0] > 0.5


def test_a_difference_shrinks_to_a_scenario_and_a_crash_is_captured(
    cli, make_workspace, short_decks
):
    root = make_workspace(12)
    words = ["simulate", short_decks, "--json", "--games", 1]
    cli(*words, "--against-reference", cwd=root, expect=0)
    combat = root / "src/engine/tavern/combat.py"
    edit(combat, "attacker, counterblow)", "attacker, counterblow + 1)")
    found = json.loads(cli(*words, "--against-reference", cwd=root, expect=1).stdout)
    cli("scenario", found["scenario"], cwd=root, expect=1)
    cli("scenario", found["scenario"], "--reference", expect=0)
    edit(combat, "counterblow + 1)", "counterblow // 0)")
    [failure] = json.loads(cli(*words, cwd=root, expect=1).stdout)["failures"]
    assert "ZeroDivisionError" in cli("repro", failure["capture"], cwd=root, expect=1).output
    assert "does not happen" in cli("repro", failure["capture"], "--reference", expect=0).output


def test_an_event_that_is_logged_a_move_late_is_a_difference(cli, make_workspace, short_decks):
    root = make_workspace(12)
    late = "log = lambda game, log=log: log(game)[: -1 if view(game)['winner'] is None else None]"
    with (root / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write(f"\n{late}\n")
    cli("simulate", short_decks, "--games", 1, "--against-reference", cwd=root, expect=1)


@pytest.mark.parametrize("module, has_mulligan", [(14, False), (17, True)])
def test_a_game_has_what_its_module_has(cli, make_workspace, short_decks, module, has_mulligan):
    root = make_workspace(module)
    cli("simulate", short_decks, "--games", 1, "--capture", "games", cwd=root, expect=0)
    [file] = (root / "games").iterdir()
    capture = read_capture(file)
    assert (capture.commands[0]["action"] == "choose") == has_mulligan
    assert "Fireblast" in capture.cards
    assert "winner" in capture.log[-1]


def test_hangs_stop_the_run_and_each_is_captured(cli, make_workspace, monkeypatch):
    root = make_workspace(12)
    act = "    refusal = commands.act("
    edit(root / "src/engine/calls/actions.py", act, f"    while True:\n        pass\n{act}")
    impatient = replace(engine_spec(root), limits=Limits(call_seconds=1))
    monkeypatch.setattr(subject, "engine_spec", lambda _: impatient)
    monkeypatch.setattr("cardwright.cli.bot_games._MOST_HANGS", 2)
    said = cli("simulate", DECKS, "--games", 50, cwd=root, expect=1).output
    assert "Stopped early, because the engine hung in 2 games." in said
    assert " in act" in said
    assert len(list((root / "notes/captures").glob("*.capture.json"))) == 2


def test_the_exercise_diverges_until_it_is_pinned_for_a_cause(cli, tmp_path):
    file = tmp_path / "game.capture.json"
    file.write_bytes((GAMES / "suspect.capture.json").read_bytes())
    assert "captured:  Damaged(" in cli("repro", file, "--reference", expect=1).output
    cli("repro", file, "--reference", "--repin", " ", expect=2)
    cli("repro", file, "--reference", "--repin", "The defender is hit first.", expect=0)
    cli("repro", file, "--reference", expect=0)
    edit(file, '"deck": ["', '"deck": ["Old ')
    assert 'damaged: it deals "Old ' in cli("repro", file, "--reference", expect=2).output
    edit(file, '"format": 1', '"format": 2')
    assert "Upgrade cardwright" in cli("repro", file, "--list", expect=2).output
    file.write_bytes(file.read_bytes()[:3000])
    assert "cut short" in cli("repro", file, "--list", expect=2).output


def test_the_log_is_read_once_a_game_unless_it_is_captured(
    cli, make_workspace, short_decks, monkeypatch
):
    root, reads, events = make_workspace(12), [], Match.events
    monkeypatch.setattr(Match, "events", lambda match: reads.append(1) or events(match))
    words = ["simulate", short_decks, "--json", "--games", 2]
    quick = json.loads(cli(*words, cwd=root, expect=0).stdout)
    assert len(reads) == 2
    recorded = json.loads(cli(*words, "--capture", "games", cwd=root, expect=0).stdout)
    assert quick | {"cpu_seconds": 0} == recorded | {"cpu_seconds": 0}


def test_the_greedy_bot_beats_the_default_one(cli):
    words = ["simulate", DECKS, "--reference", "--json", "--games", 10, "--p1", "greedy"]
    assert json.loads(cli(*words, expect=0).stdout)["wins"][1]["games"] >= 9
