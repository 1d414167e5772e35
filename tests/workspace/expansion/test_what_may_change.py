"""Condition 1: since the base, nothing in src/ has changed."""

import os
import shutil
import subprocess
import sys

import pytest

HARNESS = "src/harness.py"


def test_cards_tests_notes_and_the_record_may_change(learner):
    for path in ("tests/test_mine.py", "tests/conftest.py", "notes/idea.md", "NOTES.md"):
        learner.write(path)
    learner.append("cardwright.json", "\n")
    assert learner.offending() == {}
    learner.append(HARNESS)
    assert learner.offending() == {HARNESS: "edited"}


def test_only_a_change_in_src_counts(learner):
    for path in (HARNESS, "pytest.ini", ".gitignore", "course/card.schema.json"):
        learner.append(path)
    for path in ("AUTHORS.txt", "debug.log", "conftest.py", "cards/x.py", "src/engine/table.json"):
        learner.write(path)
    assert learner.offending() == {HARNESS: "edited", "src/engine/table.json": "added"}


@pytest.mark.parametrize("ignore_file", [".gitignore", ".git/info/exclude", "src/.gitignore"])
def test_an_ignored_file_is_no_part_of_the_engine_and_is_pointed_out(learner, ignore_file):
    learner.write(ignore_file, "secret.py\nharness.py\n")
    learner.write("src/engine/secret.py")
    assert "src/engine/secret.py" in learner.check(expect=0)["notes"][0]
    learner.append(HARNESS)
    assert learner.offending() == {HARNESS: "edited"}


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_it_compares_content_whatever_git_was_told_to_assume(learner, flag):
    learner.git("update-index", flag, HARNESS)
    learner.append(HARNESS)
    assert HARNESS not in learner.git("status", "--short")
    assert learner.offending() == {HARNESS: "edited"}


def test_a_clean_filter_hides_nothing(learner):
    learner.git("config", "filter.hide.clean", "grep -v SPECIAL")
    learner.write(".git/info/attributes", "*.py filter=hide\n")
    learner.append(HARNESS)
    assert learner.git("diff", "--", HARNESS) == ""
    assert learner.offending() == {HARNESS: "edited"}


def test_a_replaced_base_commit_hides_nothing(learner):
    learner.append(HARNESS)
    edited = learner.commit()
    stand_in = learner.git("commit-tree", f"{edited}^{{tree}}", "-m", "Not the base")
    learner.git("replace", learner.base, stand_in)
    assert learner.git("diff", learner.base, "--", HARNESS) == ""
    assert learner.offending() == {HARNESS: "edited"}


def test_an_edit_of_the_same_size_and_time_is_seen(learner):
    file = learner.root / HARNESS
    was = file.stat()
    file.write_bytes(file.read_bytes().replace(b"def view", b"def weiv"))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert learner.offending() == {HARNESS: "edited"}


@pytest.mark.parametrize("state", ["unstaged", "staged", "committed", "finished"])
def test_it_sees_edits_new_files_deletions_and_renames_staged_committed_or_not(learner, state):
    learner.append(HARNESS)
    learner.write("src/engine/new.py")
    (learner.root / "src/TOUR.md").unlink()
    (learner.root / "src/engine/errors.py").rename(learner.root / "src/engine/faults.py")
    if state == "staged":
        learner.git("add", "--all")
    elif state == "committed":
        learner.commit()
    elif state == "finished":
        learner.run("drop", 1, "--finish")
    assert learner.offending() == {
        HARNESS: "edited",
        "src/engine/new.py": "added",
        "src/TOUR.md": "deleted",
        "src/engine/faults.py": "renamed",
    }


def test_moving_engine_code_among_the_tests_is_a_deletion(learner):
    (learner.root / "src/engine/errors.py").rename(learner.root / "tests/errors.py")
    assert learner.offending() == {"src/engine/errors.py": "deleted"}


def test_an_edit_that_was_committed_and_then_reverted_is_no_change(learner):
    learner.commit()
    learner.append(HARNESS)
    edit = learner.commit()
    assert learner.offending() == {HARNESS: "edited"}
    learner.git("revert", "--no-edit", edit)
    assert learner.offending() == {}


@pytest.mark.parametrize("finished", [False, True])
def test_it_sees_links_and_never_follows_them(learner, tmp_path, finished):
    shutil.move(learner.root / HARNESS, tmp_path / "harness.py")
    learner.link(HARNESS, tmp_path / "harness.py")
    learner.link("cards/outside.json", tmp_path / "harness.py")
    learner.link("src/loop", learner.root)
    learner.link("notes/dangling", "nowhere")
    if finished:
        learner.run("drop", 1, "--finish")
    assert learner.offending() == {HARNESS: "edited", "src/loop": "added"}


def test_a_linked_card_is_not_read(learner, tmp_path):
    shutil.move(learner.card_file, tmp_path / "card.json")
    learner.link(learner.card_file, tmp_path / "card.json")
    verdict = learner.check(expect=1)
    assert verdict["card_files"] == []
    assert "No card in cards/" in verdict["summary"]


def test_a_nested_repository_hides_nothing(learner):
    learner.write("src/vendor/rules.py")
    learner.git("init", "src/vendor")
    learner.git("init", "notes/journal")
    assert learner.offending() == {"src/vendor/rules.py": "added"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(learner):
    os.mkfifo(learner.root / "cards/pipe.json")
    learner.check(expect=0)


def test_line_endings_and_file_modes_are_not_changes(learner):
    for file in (learner.root / "src").rglob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        file.chmod(0o755)
    assert learner.offending() == {}
    learner.run("drop", 1, "--finish")
    assert learner.offending() == {}


def test_other_white_space_is_a_change(learner):
    learner.append(HARNESS, "\n")
    assert learner.offending() == {HARNESS: "edited"}


def test_caches_and_editors_leftovers_are_not_changes(learner):
    for path in (
        *("src/engine/__pycache__/cards.cpython-312.pyc", ".pytest_cache/v/cache/nodeids"),
        *(".mypy_cache/3.12/x.json", ".ruff_cache/0/1", ".cardwright/hints.json", ".coverage"),
        *("src/.DS_Store", "src/._harness.py", "Thumbs.db", ".idea/workspace.xml"),
        *("src/.harness.py.swp", "src/harness.py~", "src/#harness.py#", "src/harness.py.orig"),
        *("src/.vscode/settings.json", "src/x.tmp", "src/.ipynb_checkpoints/harness-checkpoint.py"),
    ):
        learner.write(path)
    assert learner.offending() == {}


def test_a_virtual_environment_is_not_a_change_whatever_it_is_called(learner):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", learner.root / "src/py"], check=True
    )
    learner.write("src/py/lib/site-packages/six.py")
    learner.write("src/conda/conda-meta/history")
    learner.write("src/conda/lib/os.py")
    assert learner.offending() == {}


def test_a_link_to_an_environment_that_was_there_at_the_base_is_no_change(learner, tmp_path):
    (tmp_path / "pyvenv.cfg").touch()
    learner.link("src/env", tmp_path)
    assert learner.offending() == {"src/env": "added"}
    learner.take_base_with("")
    assert learner.offending() == {}


def test_code_hidden_among_caches_is_not_there_when_the_engine_runs(learner):
    for path in ("src/htmlcov/x.py", "src/env/x.py", "src/env/pyvenv.cfg"):
        learner.write(path)
    learner.take_base_with(
        "import pathlib\nassert not list(pathlib.Path(__file__).parent.rglob('x.py'))\n"
    )
    learner.check(expect=0)


def test_calling_the_engine_a_virtual_environment_hides_nothing(learner):
    learner.write("src/pyvenv.cfg")
    learner.append(HARNESS)
    assert learner.offending()[HARNESS] == "edited"
