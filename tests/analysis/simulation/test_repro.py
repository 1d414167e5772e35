"""`repro`, as a learner in module 22 uses it."""

import json
import subprocess
import sys

import pytest

SUSPECT = "course/21-replays/tests/games/suspect.capture.json"
REPORT = "practice/reports/report-1.capture.json"


@pytest.fixture(scope="module")
def root(copy_workspace, tmp_path_factory):
    return copy_workspace(tmp_path_factory.mktemp("repro") / "Zoë's engine", 21, started=22)


def run_pytest(root, *paths):
    words = [sys.executable, "-m", "pytest", "-q", *paths]
    return subprocess.run(words, cwd=root, capture_output=True, text=True, errors="replace").stdout


def test_the_timeline_stops_where_it_is_told(cli, root):
    lines = cli("repro", REPORT, "--list", "--at", 2, cwd=root, expect=0).output.splitlines()
    assert [line.strip() for line in lines[-2:]] == [
        "2  player 0 attacks p1.hero with Bloodfen Raptor (p0.board.0)",
        "4. Damaged(target=player 1's hero #3, amount=3)",
    ]
    assert "only 6 commands" in cli("repro", REPORT, "--at", 7, cwd=root, expect=2).output


def test_a_report_replays_in_practice_and_the_board_is_numbered_like_the_events(cli, root):
    said = cli("repro", REPORT, "--in", "practice", cwd=root, expect=0).output
    assert "Sen'jin Shieldmasta #5 3/3 (of 5)" in said
    assert "All 18 events are as captured." in said
    said = cli("repro", REPORT, cwd=root, expect=1).output
    assert "missing since the capture: Flaming Punch." in said
    assert "add --in DIR" in said


def test_a_divergence_names_its_event_and_the_card_that_changed(cli, root):
    [card] = (root / "practice/cards").rglob("flaming-punch.json")
    before = card.read_bytes()
    card.write_text(json.dumps(json.loads(before)).replace('"amount": 2', '"amount": 1'))
    said = cli("repro", REPORT, "--in", "practice", cwd=root).output
    card.write_bytes(before)
    assert "The first differing event is number 14, during command 6" in said
    assert "replayed:  Damaged(target=Bloodfen Raptor #1, amount=1)" in said
    assert "since the capture: Flaming Punch." in said


def test_an_emitted_test_runs_on_its_own_engine_and_fails_until_it_is_filled_in(cli, root):
    words = ["repro", REPORT, "--in", "practice", "--at", 5, "--emit-test"]
    assert "would not run" in cli(*words, "tests", cwd=root, expect=2).output
    assert "After command 5 of 6" in cli(*words, "practice/tests", cwd=root, expect=0).output
    said = cli("repro", SUSPECT, "--emit-test", "tests", cwd=root, expect=1).output
    assert "The first differing event is number 37, during command 10" in said
    assert "No card's data has changed" in said
    blanks = [root / "practice/tests/test_report_1.py", root / "tests/test_suspect.py"]
    filled = [blank.with_stem(f"{blank.stem}_filled") for blank in blanks]
    for blank, copy, turn in zip(blanks, filled, (3, 4), strict=True):
        start, _ = blank.read_text(encoding="utf-8").split("pytest.fail")
        copy.write_text(f"{start}assert game.turn == {turn}\n", encoding="utf-8")
    said = run_pytest(root, *blanks, *filled)
    assert "2 failed, 2 passed" in said
    assert "Fill in this test. It stops in turn 3." in said
    assert "Fill in this test. It stops in turn 4." in said
