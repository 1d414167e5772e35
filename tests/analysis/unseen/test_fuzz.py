"""`cardwright fuzz`, as a learner meets it. No test depends on which cards a seed gives."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from cardwright.analysis.unseen.fuzzing import Tally
from cardwright.cli.progress import print_steps
from cardwright.course.card_sets import keys_beyond_the_frame
from cardwright.course.modules import all_modules
from cardwright.course.stages.derive import write_stage
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import Limits
from cardwright.workspace.next_steps import FUZZ, next_steps

QUICKLY = ("--seed=1", "--games=10", "--jobs=1")
HEALING = "    regained = min(amount, damage(game, target))"
ARMOR = "game.emit(ArmorGained(target, amount))"
HALF_HEALING = HEALING, "    regained = min(amount // 2, damage(game, target))"
MORE_ARMOR = ARMOR, "game.emit(ArmorGained(target, amount + 1))"


def plant(root, *edits):
    file = root / "src/engine/tavern/health.py"
    text = file.read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")


def wrap(root, call, body):
    """`right` is what the call would have given."""
    with (root / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write(f"\n_{call} = {call}\ndef {call}(*given):\n    right = _{call}(*given)\n")
        harness.write(f"    {body}\n")


def run_pytest(root):
    command = [sys.executable, "-m", "pytest", "-q", "tests/fuzz"]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=120)


@pytest.fixture
def differences(cli):
    """Each has a valid scenario, which fails on the engine and passes on the reference."""

    def run(root, *options):
        found = json.loads(cli("fuzz", *QUICKLY, *options, "--json", cwd=root, expect=1).stdout)
        cli("validate", "tests", cwd=root, expect=0)
        for each in found["differences"]:
            assert "1 failed" in cli("scenario", each["scenario"], cwd=root, expect=1).output
            cli("scenario", each["scenario"], "--reference", cwd=root, expect=0)
            [each["saved"]] = json.loads(Path(each["scenario"]).read_bytes())["scenarios"]
        return found["differences"]

    return run


@pytest.fixture(scope="module")
def fuzzed(cli, copy_workspace, tmp_path_factory):
    root = copy_workspace(tmp_path_factory.mktemp("fuzzed") / "work", 4)
    plant(root, HALF_HEALING)
    return root, cli("fuzz", *QUICKLY, cwd=root, expect=1).output


def test_a_right_engine_has_no_difference_and_status_says_so(cli, make_workspace):
    root = make_workspace(3)
    assert FUZZ in cli("check", cwd=root, expect=0).output
    found = json.loads(cli("fuzz", *QUICKLY, "--json", cwd=root, expect=0).stdout)
    assert (found["format"], found["seed"], found["games"], found["differences"]) == (1, 1, 10, [])
    assert not (root / "tests/fuzz").exists()
    said = f"Last `fuzz 03` (seed 1): no difference in {found['cases']} cases and 10 games."
    assert f"{said}\n" in cli("status", cwd=root).output
    wrap(root, "view", "return right")
    assert f"{said} The engine has changed since." in cli("status", cwd=root).output


def test_a_word_not_yet_taught_is_named_and_one_module_can_be_played_alone(cli, make_workspace):
    root = make_workspace(4, started=5)
    said = cli("fuzz", "--only", "--seed=1", "--games=0", "--jobs=1", cwd=root, expect=1).output
    assert "Your engine has not been taught the word `" in said
    assert "05 Targeting" in said and "04 Effects" not in said
    assert "cardwright fuzz 05 --only --seed 1 --games 0" in said
    assert "Last `fuzz" not in cli("status", cwd=root).output


def test_the_explanation_has_the_card_the_board_both_results_the_rule_and_the_lesson(fuzzed):
    _, said = fuzzed
    for part in ("`heal`", "Restore", '{"heal": {', "Board   before the action:", "| actual"):
        assert part in said
    assert "Rule    effects.heal-cap: " in said
    assert 'Lesson  course/04-effects/README.md, "Stage' in said
    assert "Other differences" not in said


def test_the_scenario_fails_until_the_engine_is_mended_and_passes_ever_after(cli, fuzzed):
    root, _ = fuzzed
    [file] = (root / "tests/fuzz").iterdir()
    [saved] = json.loads(file.read_bytes())["scenarios"]
    assert (len(saved["cards"]), len(saved["steps"])) == (1, 1)
    assert "1 failed" in run_pytest(root).stdout
    cli("fuzz", *QUICKLY, cwd=root, expect=1)
    assert list(file.parent.iterdir()) == [file]
    cli("ratchet", cwd=root, expect=0)

    cli("catch-up", 7, cwd=root, expect=0)
    assert "1 passed" in run_pytest(root).stdout
    cli("scenario", file, cwd=root, expect=0)


def test_a_failing_scenario_holds_up_no_other_command(cli, make_workspace):
    root = make_workspace(1)
    wrap(root, "view", "return right | {'players': right['players'][::-1]}")
    cli("fuzz", *QUICKLY, cwd=root, expect=1)
    write_stage(1, root / "src")
    for file in (root / "tests/fuzz").iterdir():
        document = json.loads(file.read_bytes())
        document["scenarios"][0]["expect"] = [{"player": "p0", "board": [], "hand": []}] * 2
        document["scenarios"][0]["setup"]["p0"]["hand"] = ["Test Filler"]
        file.write_text(json.dumps(document), encoding="utf-8")
    cli("scenario", "tests", cwd=root, expect=1)
    for command in ("check", "status", "ratchet", "drop 1", "drop 1 --answer", "expansion-check"):
        cli(*command.split(), cwd=root, expect=0)
    cli("submit", "--no-rehearsal", cwd=root, expect=0)


def test_two_bugs_are_two_differences(differences, make_workspace):
    plant(root := make_workspace(4), HALF_HEALING, MORE_ARMOR)
    found = sorted((each["rules"][0], each["module"]) for each in differences(root))
    assert found == [("effects.heal-cap", 4), ("hero.armor", 4)]


def test_a_bug_that_shows_with_many_words_is_one_difference(differences, make_workspace):
    root = make_workspace(6)
    [wrong] = [each for each in wrong_engines(6) if each.name == "answers-in-mid-step"]
    write_wrong_engine(wrong, root / "src")
    [found] = differences(root)
    assert (found["module"], found["cases"] > 5) == (6, True)
    assert "triggers.after-step" in found["rules"]
    assert sum(bool(keys_beyond_the_frame(card)) for card in found["saved"]["cards"]) <= 2
    assert len(found["saved"]["steps"]) <= 2


@pytest.mark.parametrize(
    ("call", "body", "rule"),
    [
        ("legal_actions", "return right[1:]", "action.legal"),
        ("why_not", "return None", "action.refused"),
        ("copy", "return given[0]", "events.copy"),
        ("rebuild", "return _rebuild(given[0], given[1][:-1])", "events.only"),
    ],
)
def test_a_wrong_call_is_named(differences, make_workspace, call, body, rule):
    wrap(root := make_workspace(3), call, body)
    [found] = differences(root)
    assert f"`{call}`" in found["title"]
    assert found["rules"][0] == rule


def test_view_shows_each_step_of_a_difference_that_only_a_comparison_can_see(
    cli, make_workspace, monkeypatch
):
    stories = []
    monkeypatch.setattr("cardwright.cli.fuzz.show_story", lambda story, *_: stories.append(story))
    wrap(root := make_workspace(3), "legal_actions", "return right * (view(*given)['turn'] < 2)")
    cli("fuzz", *QUICKLY, "--view", cwd=root, expect=1)
    [story] = stories
    assert [step.action and step.action["action"] for step in story.steps] == [None, "end_turn"]
    assert "`legal_actions` leaves out" in story.verdict.summary


def test_a_crash_shows_the_learners_line(differences, make_workspace):
    plant(root := make_workspace(4), (HEALING, "    regained = {}[target]"))
    [found] = differences(root)
    assert "`heal`" in found["title"]
    assert "regained = {}[target]" in found["explanation"]


def test_a_hang_stops_the_run_and_is_shrunk(cli, make_workspace, monkeypatch):
    def impatient(root):
        return replace(engine_spec(root), limits=Limits(call_seconds=1.5))

    monkeypatch.setattr("cardwright.cli.fuzz.engine_spec", impatient)
    plant(root := make_workspace(4), (HEALING, f"    while True: pass\n{HEALING}"))
    found = json.loads(cli("fuzz", *QUICKLY, "--json", cwd=root, expect=1).stdout)
    [hang] = found["differences"]
    assert (found["stopped_early"], found["games"], hang["cases"]) == (True, 0, 2)
    assert "while True: pass" in hang["explanation"]
    assert len(json.loads(Path(hang["scenario"]).read_bytes())["scenarios"][0]["cards"]) == 1


def test_the_starter_and_an_engine_that_does_not_import_each_get_one_difference(
    differences, make_workspace
):
    [found] = differences(root := make_workspace())
    assert found["explanation"].startswith("Not started: `load_cards`")
    (root / "src/harness.py").write_text("import nothing_such\n", encoding="utf-8")
    [found] = differences(root)
    assert (found["title"], found["cases"]) == ("loading the engine", 1)


def test_the_end_of_the_course_still_suggests_it(capsys):
    last = all_modules()[-1]
    progress = SimpleNamespace(
        failing_stage=None, modules=[last], unfinished_exercises=[], unfinished_options=[]
    )
    finished = {last.number: SimpleNamespace(base="a", is_open=False)}
    record = SimpleNamespace(current_module=last.number, open_drop=None, drops=finished)
    print_steps(next_steps(progress, record))
    said = capsys.readouterr().out
    assert "That was the last module" in said
    assert FUZZ in said


def test_a_module_that_is_not_started_is_refused(cli, make_workspace):
    assert "start-module 04" in cli("fuzz", 4, cwd=make_workspace(), expect=2).stderr


def test_what_is_kept_does_not_grow_with_the_games():
    def kept(batches):
        whole = Tally()
        for _ in range(batches):
            whole.add(Tally(games=10, passed=[frozenset()] * 5, failing=[None] * 5, failures=5))
        return whole.failures // batches, len(whole.passed), len(whole.failing)

    assert kept(100) == kept(1000)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal to a process group.")
def test_ctrl_c_leaves_nothing_behind(make_workspace, git, tmp_path):
    root, scratch = make_workspace(3), tmp_path / "scratch"
    scratch.mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "cardwright", "fuzz", "--games=100000", "--jobs=2"],
        cwd=root,
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        assert any(" 03 " in line and "/" in line for line in process.stdout)
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert children
    assert "Traceback" not in errors
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert (list(scratch.iterdir()), git(root, "status", "--porcelain")) == ([], "")
