"""No command replaces a learner's file without printing a command that brings it back."""

import os
import shutil

import pytest


def work_in_every_state(root, git):
    (root / "src/harness.py").write_bytes(b"# edited, with Windows line endings\r\n")
    (root / "src/engine/né à.py").write_bytes(b"# untracked")
    (root / "src/engine/table.dat").write_bytes(b"\x00\xff")
    hidden = {"errors.py": "--assume-unchanged", "__init__.py": "--skip-worktree"}
    for name, flag in hidden.items():
        git(root, "update-index", flag, f"src/engine/{name}")
        (root / "src/engine" / name).write_bytes(b"# hidden from git")
    (root / "src/vendored").mkdir()
    git(root / "src/vendored", "init")
    (root / "src/vendored/library.py").write_bytes(b"# in a repository of its own")


@pytest.mark.parametrize(
    ("started", "command"), [(0, "reset"), (4, "reset"), (0, "catch-up 2")], ids=str
)
def test_the_printed_command_brings_back_every_byte(
    cli, git, make_workspace, snapshot, follow_advice, started, command
):
    root = make_workspace(started=started)
    work_in_every_state(root, git)
    mine = snapshot(root, "src")

    result = cli(*command.split(), cwd=root / "notes", expect=0)
    assert not set(mine.items()) & set(snapshot(root, "src").items())
    follow_advice(result, root / "cards")
    assert snapshot(root, "src") == mine


def test_a_version_that_was_only_staged_is_kept(cli, git, make_workspace):
    root = make_workspace()
    (root / "src/harness.py").write_bytes(b"# staged\n")
    git(root, "add", "src")
    (root / "src/harness.py").write_bytes(b"# on disk\n")
    cli("reset", cwd=root, expect=0)
    assert "+# staged" in git(root, "log", "-p", "--", "src/harness.py")


def test_a_secret_or_an_environment_in_src_is_neither_committed_nor_deleted(
    cli, git, make_workspace
):
    root = make_workspace()
    (root / "src/my-env").mkdir()
    local = [root / "src/.env", root / "src/my-env/pyvenv.cfg"]
    for file in local:
        file.touch()
    cli("catch-up", 1, cwd=root, expect=0)
    assert all(file.exists() for file in local)
    assert git(root, "log", "--", *local) == ""


def test_a_deleted_src_comes_back(cli, make_workspace, snapshot):
    root = make_workspace(started=4)
    engine = snapshot(root, "src")
    shutil.rmtree(root / "src")
    cli("reset", cwd=root, expect=0)
    assert snapshot(root, "src") == engine


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_nothing_is_written_through_a_link(cli, make_workspace, snapshot, follow_advice, tmp_path):
    root = make_workspace()
    elsewhere = (root / "src/engine").rename(tmp_path / "elsewhere")
    (root / "src/engine").symlink_to(elsewhere)
    before = snapshot(elsewhere)

    result = cli("catch-up", 1, cwd=root, expect=0)
    assert not (root / "src/engine").is_symlink()
    follow_advice(result, root)
    assert (root / "src/engine").readlink() == elsewhere
    assert snapshot(elsewhere) == before


@pytest.mark.parametrize("command", ["catch-up 1", "reset"])
def test_a_submodule_in_src_stops_the_command(cli, git, make_workspace, snapshot, command):
    root = make_workspace(started=4)
    git(root, "rm", "-r", "--cached", "src/engine")
    git(root / "src/engine", "init")
    git(root / "src/engine", "commit", "--allow-empty", "-m", "Inner")
    git(root, "add", "src/engine")
    (root / "src/engine/errors.py").write_bytes(b"# only here")
    mine = snapshot(root, "src")
    assert "submodule" in cli(*command.split(), cwd=root, expect=2).output
    assert snapshot(root, "src") == mine
