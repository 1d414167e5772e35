"""The commands work with whatever git settings the learner has, or say why they cannot."""

import shutil

import pytest

from cardwright.workspace.record_file import read_record


def test_hooks_signing_line_endings_and_excludes_change_nothing(cli, git, tmp_path, monkeypatch):
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    for name in ("pre-commit", "prepare-commit-msg", "reference-transaction"):
        (hooks / name).write_bytes(b"#!/bin/sh\nexit 1\n")
        (hooks / name).chmod(0o755)
    (tmp_path / "excludes").write_bytes(b"*.json\n.vscode\ncourse/\nsrc/\n")
    settings = {
        "core.hooksPath": hooks,
        "core.excludesFile": tmp_path / "excludes",
        "core.autocrlf": "true",
        "core.safecrlf": "true",
        "commit.gpgSign": "true",
        "gpg.program": "no-such-program",
        "init.defaultBranch": "trunk",
        "user.name": "Own Name",
    }
    for key, value in settings.items():
        git(tmp_path, "config", "--file", "settings", key, value)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "settings"))

    root = tmp_path / "workspace"
    cli("init", root, expect=0)
    for command in ("catch-up 2", "drop 2 --answer", "drop 2 --finish"):
        cli(*command.split(), cwd=root, expect=0)
    assert git(root, "status", "--porcelain", "--ignored") == "!! .cardwright/"  # The verdict.
    assert git(root, "log", "-1", "--format=%an on %D") == "Own Name on HEAD -> trunk"


def test_variables_that_point_at_another_repository_are_ignored(cli, git, tmp_path, monkeypatch):
    other = tmp_path / "other"
    git(tmp_path, "init", other)
    with monkeypatch.context() as patch:
        patch.setenv("GIT_DIR", str(other / ".git"))
        patch.setenv("GIT_WORK_TREE", str(other))
        patch.setenv("GIT_INDEX_FILE", str(other / ".git/index"))
        patch.setenv("GIT_AUTHOR_NAME", "")
        cli("init", tmp_path / "mine", expect=0)
        cli("start-module", 2, cwd=tmp_path / "mine", expect=0)
    assert git(tmp_path / "mine", "log", "-1", "--format=%s") == "Start module 02"
    assert git(other, "rev-list", "--all") == git(other, "ls-files") == ""


def detach(root, git):
    git(root, "switch", "--detach")


def begin_merge(root, git):
    git(root, "switch", "-c", "side")
    git(root, "commit", "--allow-empty", "-m", "Side")
    git(root, "switch", "-")
    git(root, "merge", "--no-ff", "--no-commit", "side")


def lock_index(root, git):
    (root / ".git/index.lock").touch()


def lose_history(root, git):
    shutil.move(root / ".git", root.parent / ".git")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (detach, "detached HEAD"),
        (begin_merge, "merge is in progress"),
        (lock_index, "index.lock"),
        (lose_history, "not a git repository of its own"),
    ],
)
def test_a_repository_that_cannot_take_a_commit_is_left_alone(
    cli, git, make_workspace, snapshot, spoil, message
):
    root = make_workspace()
    spoil(root, git)
    (root / "src/harness.py").write_bytes(b"# unsaved")
    before = snapshot(root)
    for command in ("start-module 2", "reset", "catch-up 1", "drop 1"):
        assert message in cli(*command.split(), cwd=root, expect=2).output
    assert snapshot(root) == before


def test_the_advice_for_a_lost_history_works(cli, git, make_workspace, follow_advice):
    root = make_workspace()
    lose_history(root, git)
    follow_advice(cli("drop", 1, cwd=root, expect=2), root)
    cli("drop", 1, cwd=root, expect=0)
    assert read_record(root).open_drop == 1


def test_missing_git_is_explained(cli, make_workspace, monkeypatch):
    root = make_workspace()
    monkeypatch.setenv("PATH", str(root))
    assert "git is not installed" in cli("update", cwd=root, expect=2).output
