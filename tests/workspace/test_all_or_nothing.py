"""A command that changes a workspace either finishes or changes nothing, however it is stopped."""

import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.trees import read_file, work_files
from cardwright.workspace import journal
from cardwright.workspace.audit import audited_record
from cardwright.workspace.catching_up import catch_up, undo_catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.putting_back import put_back
from cardwright.workspace.record_file import read_record

MINE = b"# my own engine\n"


class Stopper:
    """Raises at the Nth write, or call of git, that a command makes.

    With `dies`, every later one raises too, so that no clearing up is done, as after kill -9.
    """

    def __init__(self, patch, at, error, dies=False):
        self.left, self.error, self.dies = at, error, dies
        for owner, name in ((journal, "write_files"), (journal, "write_versioned"), (Git, "_call")):
            patch.setattr(owner, name, self._counted(getattr(owner, name)))
        if dies:
            for owner, name in ((journal.Journal, "settle"), (shutil, "rmtree")):
                patch.setattr(owner, name, self._unless_dead(getattr(owner, name)))

    @property
    def has_struck(self):
        return self.left < 0

    def _counted(self, function):
        def call(*arguments, **options):
            self.left -= 1
            if self.left == -1:
                raise self.error
            return function(*arguments, **options)

        return call

    def _unless_dead(self, function):
        return lambda *a, **k: None if self.has_struck else function(*a, **k)


def state(root, git):
    files = {path: read_file(root, path) for path in work_files(root)}
    return files, git(root, "rev-parse", "HEAD"), git(root, "ls-files", "--stage")


def stopped_everywhere(command, dies=False):
    """Yields after each run that was stopped, one step later each time, until a run finishes."""
    for at in count():
        error = [KeyboardInterrupt(), OSError(28, "No space left on device")][at % 2]
        with pytest.MonkeyPatch.context() as patch:
            stopper = Stopper(patch, at, error, dies)
            try:
                command()
            except (KeyboardInterrupt, BadInput):
                assert stopper.has_struck
            else:
                assert at > 5
                return
        yield


COMMANDS = {
    "catch-up": ({}, lambda workspace: catch_up(workspace, 1)),
    "undo": ({"caught_up": 1}, undo_catch_up),
    "drop": ({}, lambda workspace: open_drop(workspace, 1, answer=True)),
    "finish": ({"drop": 1}, lambda workspace: finish_drop(workspace, 1)),
    "put-back": ({"drop": 1}, put_back),
}


@pytest.mark.parametrize(("name", "dies"), [(name, name == "catch-up") for name in COMMANDS])
def test_a_fault_at_any_step_leaves_the_files_the_index_and_head_alone(
    make_workspace, git, name, dies
):
    options, command = COMMANDS[name]
    root = make_workspace(**options)
    (root / "src/mine.py").write_bytes(b"# staged\n")
    git(root, "add", "src")
    (root / "src/mine.py").write_bytes(MINE)
    before = state(root, git)
    for _ in stopped_everywhere(lambda: command(Workspace(root)), dies):
        if dies:
            find_workspace(root)
        if git(root, "rev-parse", "HEAD") != before[1]:
            break  # The branch had moved, so the rest must have been completed.
        assert state(root, git) == before
    assert git(root, "rev-parse", "HEAD") != before[1]
    assert git(root, "status", "--porcelain", "--untracked-files=no") == ""
    assert audited_record(root)[1] == []
    if name == "catch-up":
        [saved] = read_record(root).caught_up
        assert git(root, "diff", "--name-only", before[1], saved.own_engine) == "src/mine.py"


def test_a_killed_init_can_be_run_again(tmp_path, git):
    root = tmp_path / "new"
    for _ in stopped_everywhere(lambda: create_workspace(root), dies=True):
        assert (root / ".git").is_dir()
    assert git(root, "status", "--porcelain") == ""
    assert git(root, "log", "--format=%s") == "Start module 01"
    assert work_files(root) == work_files(create_workspace(tmp_path / "other").root)


def test_a_failed_init_leaves_the_folder_empty(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        Stopper(patch, 30, KeyboardInterrupt())
        with pytest.raises(KeyboardInterrupt):
            create_workspace(tmp_path)
    assert list(tmp_path.iterdir()) == []


KILLED_AT = """
import os, sys
from cardwright.cli.main import main
from cardwright.workspace import journal
def die(*_):
    os._exit(9)
if sys.argv[1] == "harness":
    write = journal.write_files
    def write_then_die(root, files):
        write(root, files)
        if "src/harness.py" in files:
            die()
    journal.write_files = write_then_die
else:
    journal.Journal.discard = lambda self, discard=journal.Journal.discard: (
        die() if self.index.parent.exists() else discard(self)
    )
main(["catch-up", "1"])
"""


def kill_a_catch_up(root, when):
    assert subprocess.run([sys.executable, "-c", KILLED_AT, when], cwd=root).returncode == 9


def test_work_typed_after_a_crash_is_kept_and_half_an_engine_is_never_recorded(
    cli, git, make_workspace
):
    root = make_workspace()
    (root / "src/mine.py").write_bytes(MINE)
    kill_a_catch_up(root, "harness")
    assert not (root / "src/mine.py").exists()
    (root / "src/harness.py").write_bytes(b"# typed afterwards")
    (root / "src/new.py").write_bytes(b"# also typed")

    assert "notes/recovered/src/harness.py" in cli("catch-up", 1, cwd=root, expect=0).output
    [saved] = read_record(root).caught_up
    first = git(root, "rev-list", "--max-parents=0", "HEAD")
    assert git(root, "diff", "--name-status", first, saved.own_engine).split() == [
        *("A", "notes/recovered/src/harness.py", "A", "src/mine.py", "A", "src/new.py")
    ]
    assert (root / "notes/recovered/src/harness.py").read_bytes() == b"# typed afterwards"


def test_a_command_killed_after_its_commits_counts_as_finished(cli, git, make_workspace):
    root = make_workspace()
    kill_a_catch_up(root, "the end")
    assert "already holds" in cli("catch-up", 1, cwd=root, expect=0).output
    assert git(root, "status", "--porcelain") == ""


def test_commands_at_once_take_turns(git, make_workspace):
    root = make_workspace()
    commands = [("catch-up", "1"), ("catch-up", "2"), ("start-module", "3")]
    running = [
        subprocess.Popen([sys.executable, "-m", "cardwright", *words], cwd=root, env=os.environ)
        for words in commands
    ]
    assert [process.wait() for process in running] == [0, 0, 0]
    record, discrepancies = audited_record(root)
    assert (sorted(each.module for each in record.caught_up), record.current_module) == ([1, 2], 3)
    assert (discrepancies, git(root, "status", "--porcelain")) == ([], "")
