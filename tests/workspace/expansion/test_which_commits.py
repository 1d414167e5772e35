"""From where to where a drop is judged, and when it cannot be."""

import json
import shutil
import subprocess
import sys
import sysconfig

import pytest


def test_an_open_drop_is_judged_from_its_base_to_the_working_tree(learner):
    verdict = learner.check(expect=0)
    assert (verdict["status"], verdict["base"], verdict["end"]) == ("passed", learner.base, None)
    assert verdict["card_files"] == ["cards/boulderfist-ogre.json"]
    assert [check["check"] for check in verdict["checks"] if check["passed"]] == [
        *("changes", "cards", "test", "twin")
    ]


def test_a_finished_drop_is_judged_to_its_end_so_later_modules_never_undo_it(learner):
    learner.run("start-module", 2)
    learner.write("src/harness.py", "This is not even Python.")
    learner.card_file.unlink()
    learner.commit()
    verdict = learner.check("--module", "cards-as-data", expect=0)
    assert verdict["end"] in learner.git("rev-list", "HEAD^").split()


def test_nor_does_later_work_mend_a_finished_drop(learner):
    learner.append("src/harness.py")
    learner.run("drop", 1, "--finish")
    learner.git("checkout", learner.base, "--", "src")
    assert "drop 01 --restart" in learner.run("expansion-check", expect=1)


def test_both_commits_are_in_a_tracked_file_and_survive_a_push_and_a_clone(learner, git, tmp_path):
    learner.run("drop", 1, "--finish")
    drop = json.loads(learner.git("show", "HEAD:cardwright.json"))["drops"]["01"]
    branch = learner.git("branch", "--show-current")
    git(tmp_path, "init", "--bare", f"--initial-branch={branch}", "remote.git")
    learner.git("push", tmp_path / "remote.git", branch)
    git(tmp_path, "clone", "--config", "core.autocrlf=true", "remote.git", "clone")
    verdict = learner.check(tmp_path / "clone", expect=0)
    assert (verdict["base"], verdict["end"]) == (drop["base"], drop["end"])


def test_workspace_defaults_to_the_current_one_from_any_folder_in_it(learner, cli):
    result = cli("expansion-check", cwd=learner.root / "src" / "engine", expect=0)
    assert "PASSED. Boulderfist Ogre was added without touching the engine." in result.stdout


def test_commit_defaults_to_the_recorded_base_and_another_is_reported(learner):
    learner.append("src/harness.py")
    learner.git("commit", "--message", "Edit", "src/harness.py")
    assert learner.check(learner.root, expect=1)["base"] == learner.base
    verdict = learner.check(learner.root, "HEAD", expect=0)
    assert verdict["base"] == learner.git("rev-parse", "HEAD")
    assert "not the recorded base" in verdict["notes"][0]


def test_it_is_also_installed_as_a_command_of_its_own(learner, tmp_path):
    program = shutil.which("expansion-check", path=sysconfig.get_path("scripts"))
    done = subprocess.run([program, learner.root, "--json"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "passed")


def assert_cannot_verify(verdict, words):
    assert verdict["status"] == "cannot-verify"
    assert words in verdict["summary"]
    assert verdict["remedy"]


@pytest.mark.parametrize("commit", ["0123456789" * 4, "no-such-branch", "HEAD:src", "HEAD^{tree}"])
def test_an_unknown_commit_cannot_be_verified(learner, commit):
    assert_cannot_verify(learner.check(".", commit, expect=3), "has no commit")


def test_a_commit_that_is_not_an_ancestor_cannot_be_verified_even_when_grafted(learner):
    stranger = learner.git("commit-tree", "HEAD^{tree}", "-m", "Unrelated")
    assert_cannot_verify(learner.check(".", stranger, expect=3), "not an ancestor")
    learner.write(".git/info/grafts", f"{learner.git('rev-parse', 'HEAD')} {stranger}\n")
    assert_cannot_verify(learner.check(".", stranger, expect=3), "not an ancestor")


def test_a_recorded_end_that_is_not_an_ancestor_cannot_be_verified(learner):
    learner.run("drop", 1, "--finish")
    learner.git("reset", "--soft", learner.base)
    assert_cannot_verify(learner.check(expect=3), "no longer holds the end of drop 01")


def test_a_shallow_clone_cannot_be_verified_until_it_has_the_base(learner, tmp_path):
    learner.commit()
    clone = learner.clone(tmp_path / "shallow", "--depth=1")
    assert_cannot_verify(clone.check(expect=3), "shallow clone")
    clone.git("fetch", "--deepen=2")
    assert clone.git("rev-parse", "--is-shallow-repository") == "true"
    clone.check(expect=0)


def test_a_folder_that_is_not_its_own_repository_cannot_be_verified(learner):
    assert_cannot_verify(learner.check("src", expect=3), "repository of its own")
    # The repository around it now holds the recorded base, and must still not be used.
    (learner.root / ".git").rename(learner.root.parent / ".git")
    assert_cannot_verify(learner.check(expect=3), "repository of its own")
    (learner.root / ".git").mkdir()
    assert_cannot_verify(learner.check(expect=3), "repository of its own")


def test_a_drop_with_no_base_cannot_be_verified(learner):
    assert_cannot_verify(learner.check("--module", 2, expect=3), "has not been opened")
    learner.run("drop", 1, "--restart")
    assert_cannot_verify(learner.check(expect=3), "was restarted")


def test_a_damaged_record_is_taken_from_the_history(learner):
    learner.write("cardwright.json", "{")
    learner.check(expect=0)


@pytest.mark.parametrize(("target", "exit_code"), [("real.py", 0), ("../notes/real.py", 1)])
def test_a_link_in_the_engine_works_only_if_it_stays_in_src(learner, target, exit_code):
    learner.run("drop", 1, "--restart")
    (learner.root / "src/harness.py").rename(learner.root / "src" / target)
    learner.link("src/harness.py", target)
    learner.run("drop", 1)
    learner.check(expect=exit_code)


def test_bad_usage_exits_with_2(learner, cli, tmp_path):
    assert "no folder" in learner.check("missing", expect=2)["error"]["cause"]
    assert "no module" in learner.check("--module", "nonsense", expect=2)["error"]["cause"]
    assert "not in a workspace" in cli("expansion-check", cwd=tmp_path, expect=2).output


@pytest.mark.parametrize("exit_code", [0, 1])
def test_it_changes_nothing_in_the_workspace(learner, exit_code):
    if exit_code:
        learner.append("src/harness.py")
    (learner.root / "pytest.ini").touch()  # `git status` would now rewrite the index.
    before = learner.every_file()
    learner.check(expect=exit_code)
    assert learner.every_file() == before


def test_nothing_that_the_repository_configures_is_run(learner, tmp_path):
    trace = tmp_path / "ran"
    command = f"echo ran > '{trace.as_posix()}'"
    learner.append("src/harness.py")
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv"):
        learner.git("config", key, command)
    for key in ("filter.x.clean", "filter.x.smudge"):
        learner.git("config", key, command)
    learner.write(".git/info/attributes", "* filter=x diff=x\n")
    learner.write(".git/hooks/post-index-change", f"#!/bin/sh\n{command}\n")
    (learner.root / ".git/hooks/post-index-change").chmod(0o755)
    learner.check(expect=1)
    assert not trace.exists()
    learner.git("status")
    assert trace.exists()


def test_a_missing_object_is_never_fetched(learner, tmp_path):
    trace = tmp_path / "ran"
    blob = learner.git("rev-parse", f"{learner.base}:src/harness.py")
    stored = learner.root / ".git" / "objects" / blob[:2] / blob[2:]
    stored.chmod(0o600)
    stored.unlink()
    learner.git("remote", "add", "origin", tmp_path)
    learner.git("config", "remote.origin.promisor", "true")
    learner.git("config", "remote.origin.uploadpack", f"echo ran > '{trace.as_posix()}'")
    assert_cannot_verify(learner.check(expect=3), "cannot read the history")
    assert not trace.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs chown")
def test_a_repository_owned_by_another_user_can_be_checked(learner):
    try:
        for path in (learner.root, *learner.root.rglob("*")):
            shutil.chown(path, user=54321)
    except PermissionError:
        pytest.skip("Only root can give files away.")
    assert subprocess.run(["git", "status"], cwd=learner.root, capture_output=True).returncode != 0
    learner.check(expect=0)
