"""`src/engine.toml`, with an engine whose "compiler" is Python, so that nothing is installed."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import engines
from cardwright.course.layout import ROOT
from cardwright.grading.sample_class import write_card
from cardwright.workspace.layout import Workspace

SERVER = Path(engines.__file__).with_name("server.py")
# Only the build step gives the engine a harness, so no command can pass by going round it.
COMPILER = """
import shutil, sys
shutil.copytree(".", sys.argv[1], dirs_exist_ok=True)
shutil.copy("harness.source", sys.argv[1] + "/harness.py")
"""
COMMAND = json.dumps([sys.executable, str(SERVER), "{build}"])
BUILD = json.dumps([sys.executable, "compile.py", "{build}"])


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


@pytest.fixture
def compiled(make_workspace):
    root = make_workspace(1)
    (root / "src" / "harness.py").rename(root / "src" / "harness.source")
    write(root / "src" / "compile.py", COMPILER)
    write(root / "src" / "engine.toml", f"command = {COMMAND}\nbuild = {BUILD}\n")
    return root


def test_every_command_builds_and_starts_the_named_engine(cli, compiled):
    cli("check", cwd=compiled, expect=0)
    status = json.loads(cli("status", "--json", cwd=compiled).stdout)
    assert status["modules"][0]["status"] == "passed"
    assert "Every stage passes" in cli("hint", cwd=compiled, expect=0).output
    assert "Chillwind Yeti" in cli("cards", cwd=compiled, expect=0).output
    cli("scenario", *compiled.glob("course/01-*/scenarios"), cwd=compiled, expect=0)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=compiled, capture_output=True)
    assert done.returncode == 0, done.stdout


def test_a_drop_uses_the_bases_command_and_counts_a_change_to_it(cli, compiled):
    write_card(Workspace(compiled), 1)
    write(compiled / "src" / "target" / "CACHEDIR.TAG", "Signature")
    write(compiled / "src" / "target" / "debug" / "engine.d", "what an editor's build leaves")
    cli("check", cwd=compiled, expect=0)
    cli("expansion-check", cwd=compiled, expect=0)

    write(compiled / "src" / "engine.toml", 'command = ["no-such-program"]')
    verdict = json.loads(cli("expansion-check", "--json", cwd=compiled, expect=1).stdout)
    assert [each["path"] for each in verdict["offending_files"]] == ["src/engine.toml"]
    assert [each["check"] for each in verdict["checks"] if not each["passed"]] == ["changes"]


def test_a_failed_build_shows_what_the_compiler_said(cli, compiled):
    write(compiled / "src" / "compile.py", "raise SystemExit('error: expected a semicolon')")
    output = cli("check", cwd=compiled, expect=1).output
    assert "Your engine does not load" in output
    assert "error: expected a semicolon" in output


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ('command = ["no-such-program"]', 3, "`no-such-program`, which is not installed"),
        ('command = ["./absent"]', 1, "no such program"),
        ('command = "node main.js"', 1, "`command` should be a list"),
        ("command = []", 1, "`command` should be a list"),
        ('comand = ["node"]', 1, "no setting 'comand'"),
        ("command = [", 1, "Correct the TOML"),
        ("format = 2", 2, "Upgrade cardwright"),
    ],
)
def test_a_bad_file_is_explained(cli, make_workspace, text, code, said):
    root = make_workspace()
    write(root / "src" / "engine.toml", text)
    output = " ".join(cli("check", cwd=root, expect=code).output.split())
    assert said in output
    assert "engine.toml" in output


def test_a_grader_runs_only_the_commands_that_the_instructor_lists(cli, compiled, tmp_path):
    ran = tmp_path / "ran"
    write(compiled / "src" / "compile.py", f"{COMPILER}\nopen({str(ran)!r}, 'w').close()")
    write_card(Workspace(compiled), 1)

    def grade(settings, expect):
        write(tmp_path / "term.toml", f"modules = [1]\n{settings}\n[credit]\ncatch_up = 1")
        options = ("--config", tmp_path / "term.toml", "--out", tmp_path / "out")
        # In a sandbox, the build could leave no sign that it had run.
        cli("grade", compiled, *options, "--no-sandbox", expect=expect)
        return json.loads(next(tmp_path.glob("out/results/*.json")).read_bytes())

    entry = f"{{ command = {COMMAND}, build = {BUILD} }}"
    for settings in ("", f"engines = [{{ command = {COMMAND} }}]"):
        result = grade(settings, expect=3)
        assert (result["status"], result["score"]) == ("refused", None)
        assert entry in result["reason"]
    assert not ran.exists()

    result = grade(f"engines = [{entry}]", expect=0)
    assert result["score"] == result["max_score"]
    assert ran.exists()


def test_a_build_works_in_whatever_sandbox_this_machine_has(cli, compiled, tmp_path):
    settings = f"modules = [1]\nengines = [{{ command = {COMMAND}, build = {BUILD} }}]"
    write(tmp_path / "term.toml", settings)
    options = ("--config", tmp_path / "term.toml", "--out", tmp_path / "out")
    cli("grade", compiled, *options, "--share", SERVER.parent, expect=0)
    result = json.loads(next(tmp_path.glob("out/results/*.json")).read_bytes())
    assert {test["status"] for test in result["modules"][0]["after_catch_up"]} == {"passed"}


@pytest.mark.parametrize("engines", ['"python"', "[]", '["cobol"]', "[[1]]", '[{ run = ["a"] }]'])
def test_a_bad_list_of_engines_stops_the_run(cli, tmp_path, engines):
    write(tmp_path / "term.toml", f"modules = [1]\nengines = {engines}")
    options = ("--config", tmp_path / "term.toml", "--out", tmp_path / "out")
    assert "term.toml: " in cli("grade", tmp_path, *options, expect=2).output


@pytest.mark.skipif(shutil.which("cargo") is None, reason="needs Rust's cargo")
def test_the_guides_rust_engine_builds_and_has_started_nothing(cli, git, make_workspace):
    guide = (ROOT / "docs" / "reference" / "other-languages.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:toml|rust)\n(.*?)```", guide, re.DOTALL)
    root = make_workspace()
    shutil.rmtree(root / "src")
    for name, text in zip(("engine.toml", "Cargo.toml", "src/main.rs"), blocks, strict=False):
        write(root / "src" / name, text)
    results = json.loads(cli("check", "--json", cwd=root, expect=1).stdout)["results"]
    assert {result["status"] for result in results} == {"not-started"}
    assert "release" not in git(root, "status", "--porcelain", "--untracked-files=all")
