"""`check`, `hint` and `status` in real workspaces."""

import json
import shutil
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial

import pytest

from cardwright.checking.failure import Status
from cardwright.checking.progress import Progress
from cardwright.checking.results import TestResult
from cardwright.cli.progress import print_module
from cardwright.course.modules import find_module
from cardwright.course.stages.symbols import excerpt
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import Limits


def words(text):
    return " ".join(text.split())


def test_a_new_workspace_points_at_the_first_stage(make_workspace, cli):
    output = cli("check", cwd=make_workspace() / "src", expect=1).output
    assert "→ Stage 1" in output
    assert "Not started: `load_cards` is not written yet" in output
    assert "cardwright hint" in output


def test_the_next_step_follows_the_learner_through_a_module(make_workspace, cli):
    root = make_workspace(1)

    def next_step(*arguments):
        document = json.loads(cli(*arguments, "--json", cwd=root, expect=0).stdout)
        return document["next"][0]["command"]

    assert next_step("check") == "cardwright drop 01"
    cli("drop", 1, cwd=root, expect=0)
    assert next_step("check") == "cardwright expansion-check"
    cli("drop", 1, "--answer", cwd=root, expect=0)
    cli("drop", 1, "--finish", cwd=root, expect=0)
    assert next_step("status") == "cardwright start-module 02"
    cli("start-module", 2, cwd=root, expect=0)
    assert next_step("check", "cards-as-data") == "cardwright check"


def test_only_leaves_out_the_earlier_modules(make_workspace, cli):
    root = make_workspace(1, started=2)
    everything = json.loads(cli("check", "--json", cwd=root, expect=1).stdout)
    only = json.loads(cli("check", "02", "--only", "--json", cwd=root, expect=1).stdout)
    assert [(each["module"], each["status"]) for each in everything["modules"]] == [
        (1, "passed"),
        (2, "failed"),
    ]
    assert only["modules"] == everything["modules"][1:]
    assert {result["module"] for result in only["results"]} == {2}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["3"], "Module 03 is not started"),
        (["3", "--watch"], "cardwright start-module 03"),
        (["chess"], "There is no module 'chess'"),
        (["--watch", "--json"], "Use one of them"),
    ],
)
def test_bad_usage(make_workspace, cli, arguments, message):
    assert message in cli("check", *arguments, cwd=make_workspace(), expect=2).output


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def broken(:", "SyntaxError"),
        ("import sys; sys.exit(0)", "sys.exit(0)"),
        ("def load_cards(cards, schema): raise SystemExit(0)", "sys.exit(0)"),
        ("def load_cards(cards, schema): input()", "input()"),
        ("def load_cards(cards, schema):\n    while True: pass", "Timed out"),
    ],
)
def test_an_engine_that_misbehaves_gets_a_clear_message(
    make_workspace, cli, add_to_harness, monkeypatch, code, message
):
    impatient = partial(engine_spec, limits=Limits(call_seconds=1))
    monkeypatch.setattr("cardwright.workspace.measuring.engine_spec", impatient)
    root = make_workspace(1)
    add_to_harness(root / "src", code)
    output = cli("check", cwd=root, expect=1).output
    assert message in output
    assert "src/harness.py:" in output
    assert "misconception" not in output


def test_it_names_a_known_misconception(make_workspace, cli):
    root, wrong = make_workspace(1), wrong_engines(1)[0]
    write_wrong_engine(wrong, root / "src")
    output = words(cli("check", cwd=root, expect=1).output)
    assert wrong.title in output
    assert words(wrong.hint) in output


def test_edited_tests_are_noted_and_not_used(make_workspace, cli):
    root = make_workspace()
    first, *others = sorted(root.glob("course/01-*/tests/test_*.py"))
    first.write_text("def test_nothing(): pass\n", encoding="utf-8")
    for file in others:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    document = json.loads(cli("check", "--json", cwd=root, expect=1).stdout)
    assert document["differing_tests"] == [first.relative_to(root).as_posix()]
    assert document["modules"][0]["stages"][0]["status"] == "not-started"
    assert first.name in cli("check", cwd=root).output.partition("Note:")[2]


def test_an_optional_stage_never_fails_a_module_and_an_empty_one_always_does():
    module = find_module(1)
    first, second = module.stages[:2]
    results = [TestResult("a", 1, 1, Status.PASSED), TestResult("b", 1, 2, Status.WRONG)]
    with_option = replace(module, stages=(first, replace(second, optional=True)))
    required = replace(module, stages=(first, second))
    assert Progress([with_option], results).passed
    assert not Progress([required], results).passed
    assert not Progress([required], results[:1]).passed


def test_a_skipped_optional_stage_is_named_and_left_out_of_the_count(capsys):
    lifetimes, choices = find_module(16), find_module(17)
    results = [TestResult("a", 16, stage, Status.PASSED) for stage in (1, 2, 3, 4)]
    results.append(TestResult("b", 16, 5, Status.WRONG))
    print_module(Progress([lifetimes, choices], results), lifetimes)
    assert words(capsys.readouterr().out) == "✓ 16 Lifetimes 4/4 optional stages 5 and 6 not done"
    results.append(TestResult("c", 16, 6, Status.PASSED))
    print_module(Progress([lifetimes, choices], results), lifetimes)
    assert words(capsys.readouterr().out) == "✓ 16 Lifetimes 5/5 optional stage 5 not done"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to a single process")
def test_watch_runs_again_on_a_save_and_stops_on_ctrl_c(make_workspace):
    root, solved = make_workspace(), make_workspace(1, name="solved")
    with subprocess.Popen(
        [sys.executable, "-m", "cardwright", "check", "--watch"],
        cwd=root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # A test run that was started in the background passes on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as watch:
        deadline = threading.Timer(90, watch.kill)
        deadline.start()
        try:
            assert any("Not started" in line for line in watch.stdout)
            shutil.copytree(solved / "src", root / "src", dirs_exist_ok=True)
            assert any("Module 01 passes" in line for line in watch.stdout)
            watch.send_signal(signal.SIGINT)
            assert "Traceback" not in watch.stdout.read()
            assert watch.wait() == 0
        finally:
            deadline.cancel()
            watch.kill()


def test_hints_come_one_at_a_time_with_a_warning_before_the_answer(make_workspace, cli):
    root, stage = make_workspace(), find_module(1).stages[0]
    nudge, approach = (words(hint) for hint in stage.hints)
    answer = words(excerpt(1, stage.reference[0]))
    outputs = [words(cli("hint", cwd=root, expect=0).output) for _ in range(4)]
    assert [[text in output for text in (nudge, approach, answer)] for output in outputs] == [
        [True, False, False],
        [True, True, False],
        [True, True, True],
        [True, True, True],
    ]
    assert ["The last hint shows" in output for output in outputs] == [False, True, False, False]


def test_hints_follow_the_learner_to_the_drop(make_workspace, cli):
    root = make_workspace(1)
    assert "nothing to hint at" in cli("hint", cwd=root, expect=0).output
    cli("drop", 1, cwd=root, expect=0)
    output = words(cli("hint", cwd=root, expect=0).output)
    assert words(find_module(1).drop.hints[0]) in output


def test_no_hint_is_spent_on_a_syntax_error(make_workspace, cli, add_to_harness):
    root = make_workspace()
    add_to_harness(root / "src", "def broken(:")
    assert "does not load" in cli("hint", cwd=root, expect=0).output
    assert not (root / ".cardwright" / "hints.json").exists()


@pytest.mark.parametrize(
    ("saved", "exit_code", "message"),
    [("{", 0, "Hint 1 of 3"), ('{"format": 2}', 2, "Upgrade cardwright")],
)
def test_an_unreadable_memory_of_hints(make_workspace, cli, saved, exit_code, message):
    root = make_workspace()
    (root / ".cardwright").mkdir(exist_ok=True)
    (root / ".cardwright" / "hints.json").write_text(saved, encoding="utf-8")
    assert message in cli("hint", cwd=root, expect=exit_code).output


def test_status_describes_the_engine_as_it_is_now(make_workspace, cli, add_to_harness):
    root = make_workspace(1, drop=1)
    cli("check", cwd=root, expect=0)
    assert "(drop open, engine from catch-up)" in cli("status", cwd=root, expect=0).output
    add_to_harness(root / "src", "def view(game): return None")
    (module,) = json.loads(cli("status", "--json", cwd=root, expect=0).stdout)["modules"]
    assert (module["status"], module["caught_up"]) == ("failed", True)
    assert module["drop"]["state"] == "open"
