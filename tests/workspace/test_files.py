"""Which files are the learner's work, and that no command commits or removes any other."""

import os
import shutil

import pytest

from cardwright.support import trees
from cardwright.support.errors import BadInput
from cardwright.support.gitignore import ignored_files, kept_files
from cardwright.support.trees import FileData, read_file, write_files

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, modes and any file name")
FILES = {
    ".gitignore": b"*.local\nbuild/\n",
    "src/harness.py": b"",
    "src/keys.local": b"",
    "src/build/deep/out.js": b"",
    "src/inner/.gitignore": b"mine.py\n",
    "src/inner/mine.py": b"",
    "src/__pycache__/harness.pyc": b"",
    "src/py/pyvenv.cfg": b"",
}


@pytest.mark.parametrize("has_repository", [True, False])
def test_ignore_files_are_honoured_with_or_without_a_repository(
    tmp_path, git, monkeypatch, has_repository
):
    write_files(tmp_path, FILES)
    if has_repository:
        git(tmp_path, "init")
    listed, listdir = [], os.listdir
    monkeypatch.setattr(trees.os, "listdir", lambda path: listed.append(path) or listdir(path))
    assert kept_files(tmp_path) == [".gitignore", "src/harness.py", "src/inner/.gitignore"]
    assert ignored_files(tmp_path, "src") == ["src/build/", "src/inner/mine.py", "src/keys.local"]
    assert tmp_path / "src/inner" in listed
    assert tmp_path / "src/build" not in listed
    assert (tmp_path / ".git").exists() == has_repository


def test_a_tracked_file_is_never_ignored_even_with_no_index(tmp_path, git):
    write_files(tmp_path, FILES)
    git(tmp_path, "init")
    git(tmp_path, "add", "--force", "src/build/deep/out.js")
    assert kept_files(tmp_path, "src/build") == ["src/build/deep/out.js"]
    git(tmp_path, "commit", "-m", "Track it")
    (tmp_path / ".git/index").unlink()
    assert kept_files(tmp_path, "src/build") == ["src/build/deep/out.js"]


@posix_only
def test_looping_links_odd_names_and_executable_bits_survive_a_copy(tmp_path):
    files = {
        "loop": FileData(b"loop", "link"),
        "up": FileData(b".", "link"),
        os.fsdecode(b"caf\xe9.txt"): FileData(b"Latin-1"),
        ":(top)*": FileData(b"not a pattern"),
        "run.sh": FileData(b"#!/bin/sh\n", "executable"),
    }
    write_files(tmp_path / "one", files)
    paths = kept_files(tmp_path / "one")
    write_files(tmp_path / "two", {path: read_file(tmp_path / "one", path) for path in paths})
    assert {path: read_file(tmp_path / "two", path) for path in paths} == files


@posix_only
def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "outside").mkdir()
    write_files(tmp_path / "root", {"link": FileData(b"../outside", "link")})
    with pytest.raises(BadInput, match="is a link"):
        write_files(tmp_path / "root", {"link/file": b""})
    assert list((tmp_path / "outside").iterdir()) == []


def test_no_command_commits_deletes_or_overwrites_an_ignored_file(cli, git, make_workspace):
    root = make_workspace()
    private = dict.fromkeys(
        (".env.local", "demo.mp4", "src/keys.py", "src/engine/keys.py", "cards/a.mp4"), b"PRIVATE"
    )
    with (root / ".gitignore").open("ab") as rules:
        rules.write(b".env.local\n*.mp4\n")
    write_files(root, {"src/.gitignore": b"keys.py\n", **private})

    assert "src/keys.py" in cli("catch-up", 1, cwd=root, expect=0).output
    assert "src/keys.py" in cli("drop", 1, "--answer", cwd=root, expect=0).output
    (root / "src/harness.py").write_bytes(b"# a slip")
    for command in ("put-back", "put-back --undo", "reset", "start-module 2", "catch-up --undo"):
        cli(*command.split(), cwd=root, expect=0)
    cli("reset", cwd=root, expect=0)
    assert {path: (root / path).read_bytes() for path in private} == private
    assert "PRIVATE" not in git(root, "log", "--all", "-p", "--text")


def test_an_ignored_file_in_the_way_of_the_reference_stops_a_catch_up(cli, make_workspace):
    root = make_workspace()
    write_files(root, {".git/info/exclude": b"TOUR.md\n", "src/TOUR.md": b"mine"})
    assert "git ignores it" in cli("catch-up", 1, cwd=root, expect=2).output
    assert (root / "src/TOUR.md").read_bytes() == b"mine"


def test_a_file_that_was_taken_out_of_git_stays_out(cli, git, make_workspace):
    root = make_workspace()
    write_files(root, {"keys.txt": b"old", ".git/info/exclude": b"keys.txt\n"})
    git(root, "add", "--force", "keys.txt")
    git(root, "commit", "-m", "A slip")
    git(root, "rm", "--cached", "keys.txt")
    cli("start-module", 2, cwd=root, expect=0)
    assert git(root, "ls-files", "keys.txt") == ""
    assert (root / "keys.txt").exists()


def test_the_learners_ignore_rules_outlast_a_newer_course(cli, make_workspace, monkeypatch):
    from cardwright.workspace import handout

    root, template = make_workspace(), handout.template_files()
    (root / ".gitignore").write_bytes(b"mine\n")
    monkeypatch.setattr(handout, "template_files", lambda: template | {".gitignore": b"new\n"})
    cli("update", cwd=root, expect=0)
    assert (root / ".gitignore").read_bytes() == b"mine\n"


def test_an_engine_that_is_ignored_whole_is_an_error_that_finds_the_rule(cli, git, make_workspace):
    root = make_workspace()
    git(root, "rm", "-r", "--cached", "src")
    git(root, "commit", "-m", "Untrack")
    (root.parent / "excludes").write_bytes(b"src/\n")
    git(root, "config", "core.excludesFile", root.parent / "excludes")
    for command in ("drop 1", "start-module 2", "catch-up 1"):
        said = cli(*command.split(), cwd=root, expect=2).output
        assert "git ignores src/, so there is no engine" in said
        assert "check-ignore -v src/" in said


@posix_only
def test_a_repository_of_another_user_names_safe_directory(cli, make_workspace):
    root = make_workspace()
    try:
        shutil.chown(root, user=54321)
    except PermissionError:
        pytest.skip("Only root can give files away.")
    for command in ("drop 1", "update", "put-back"):
        said = cli(*command.split(), cwd=root, expect=2).output
        assert "git config --global --add safe.directory" in said


def test_export_actions_commits_the_workflow_that_it_replaces(cli, make_workspace, follow_advice):
    root, path = make_workspace(), ".github/workflows/cardwright.yml"
    write_files(root, {path: b"mine"})
    result = cli("export", "actions", "--source", "./c.whl", "--force", cwd=root, expect=0)
    assert b"./c.whl" in (root / path).read_bytes()
    follow_advice(result, root)
    assert (root / path).read_bytes() == b"mine"
