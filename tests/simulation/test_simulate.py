"""`simulate` and `repro`, on the reference and on a learner's engine."""

import json

from cardwright.course.layout import COURSE

DECKS = COURSE / "decks" / "12-brawl.json"
GAMES = COURSE / "21-replays" / "tests" / "games"


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_jobs_change_nothing_and_looking_ahead_wins(cli):
    words = ["simulate", DECKS, "--reference", "--json", "--games", 12, "--p0", "look-ahead"]
    one, two = (json.loads(cli(*words, "--jobs", jobs, expect=0).stdout) for jobs in (1, 2))
    assert one | {"cpu_seconds": 0} == two | {"cpu_seconds": 0}
    assert one["wins"][0]["interval"][0] > 0.5


def test_a_difference_shrinks_to_a_scenario_and_a_crash_is_captured(cli, make_workspace):
    root = make_workspace(12)
    words = ["simulate", "course/decks/12-brawl.json", "--json", "--games", 1]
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


def test_the_exercise_diverges_until_it_is_pinned_for_a_cause(cli, tmp_path):
    file = tmp_path / "game.capture.json"
    file.write_bytes((GAMES / "suspect.capture.json").read_bytes())
    assert "captured:  Damaged(" in cli("repro", file, "--reference", expect=1).output
    cli("repro", file, "--reference", "--repin", " ", expect=2)
    cli("repro", file, "--reference", "--repin", "The defender is hit first.", expect=0)
    cli("repro", file, "--reference", expect=0)
    edit(file, '"format": 1', '"format": 2')
    assert "newer cardwright" in cli("repro", file, "--list", expect=2).output
    file.write_bytes(file.read_bytes()[:3000])
    assert "cut short" in cli("repro", file, "--list", expect=2).output
