"""Recorded commits are found again after a rewrite of history, or are plainly said to be gone."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from cardwright.course.modules import find_module
from cardwright.support.errors import CannotVerify
from cardwright.workspace import change
from cardwright.workspace.audit import audited_record
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import record_bytes
from cardwright.workspace.record_file import read_record
from cardwright.workspace.recorded_commits import current_commit

OWN, PREPARE, OPEN, BASE = "Own work", "Prepare", "Open drop 01", "Record the base of drop 01"
EDIT, CARD, END, LATER = "Edit", "Write the card for drop 01", "Record the end of drop 01", "Later"
CATCH_UP = "Catch up to module 01"


def as_the_first_release_wrote_it(record):
    table = json.loads(record_bytes(record))
    del table["fingerprints"]
    for drop in table["drops"].values():
        del drop["engine_changed"]
    return json.dumps(table, indent=2).encode() + b"\n"


@pytest.fixture(scope="module")
def histories(tmp_path_factory, git):
    """A catch-up and a finished drop, honest or with an engine edit, by this version or by 0.1."""
    made = {}

    def work(root, path, message):
        (root / path).write_text(f"# {message}\n", encoding="utf-8")
        git(root, "add", "--all")
        git(root, "commit", "-m", message)

    def make(is_old, has_edit):
        workspace = create_workspace(tmp_path_factory.mktemp("history"))
        work(root := workspace.root, "src/own.py", OWN)
        catch_up(workspace, 1)
        work(root, "src/prepared.py", PREPARE)
        open_drop(workspace, 1)
        if has_edit:
            work(root, "src/edit.py", EDIT)
        shutil.copy(find_module(1).drop.answer_files[0], root / "cards")
        finish_drop(workspace, 1)
        work(root, "src/later.py", LATER)
        return root

    def get(is_old, has_edit):
        if (is_old, has_edit) not in made:
            with pytest.MonkeyPatch.context() as patch:
                if is_old:
                    patch.setattr(change, "record_bytes", as_the_first_release_wrote_it)
                made[is_old, has_edit] = make(is_old, has_edit)
        return made[is_old, has_edit]

    return get


class Rewriter:
    def __init__(self, root, git):
        self.root, self.git = root, lambda *arguments: git(root, *arguments)
        self.first = self.git("rev-list", "--max-parents=0", "HEAD")
        self.branch = self.git("branch", "--show-current")

    def commit(self, subject):
        lines = self.git("log", "--format=%H %s").splitlines()
        return next(line.split()[0] for line in lines if line.endswith(f" {subject}"))

    def upstream(self, path, after=None):
        self.git("switch", "-c", "upstream", self.commit(after) if after else self.first)
        (self.root / path).write_bytes(b"# from elsewhere\n")
        self.git("add", "--all")
        self.git("commit", "-m", "Upstream")
        self.git("switch", self.branch)

    def pull(self, path, after=None, how="--rebase"):
        self.upstream(path, after)
        self.git("pull", how, "--no-edit", ".", "upstream")

    def cherry_pick(self):
        self.upstream("notes/theirs.md")
        self.git("switch", "upstream")
        self.git("cherry-pick", f"{self.first}..{self.branch}")

    def replay(self, squash=None):
        """Gives each commit a new author and message. `squash` is a first and a last subject."""
        lines = self.git("log", "--reverse", "--format=%H Reworded: %s").splitlines()
        messages = dict(line.split(" ", 1) for line in lines)
        commits = list(messages)
        if squash:
            first, last = (commits.index(self.commit(each)) for each in squash)
            messages[commits[last]] = "Squashed"
            del commits[first:last]
        parent = []
        for commit in commits:
            message = messages[commit]
            name = ("-c", "user.name=another")
            parent = [
                "-p",
                self.git(*name, "commit-tree", *parent, "-m", message, f"{commit}^{{tree}}"),
            ]
        self.git("reset", "--hard", parent[1])

    def drop(self):
        """What the history says of the drop, without running its engine."""
        try:
            span = find_span(self.root, 1, None)
            edits = [each.path for each in span.engine_edits(*span.trees())]
        except CannotVerify:
            return "gone"
        assert self.git("show", f"{span.base}:src/prepared.py")
        assert self.git("show", f"{span.end}:cards/boulderfist-ogre.json")
        assert "later.py" not in self.git("ls-tree", f"{span.base}:src")
        return edits

    def own_engine(self):
        record = read_record(self.root)
        try:
            commit = current_commit(self.root, record, record.caught_up[0].own_engine)
        except CannotVerify:
            return "gone"
        files = self.git("ls-tree", "--name-only", f"{commit}:src").split()
        return "found" if "own.py" in files and "TOUR.md" not in files else "wrong"


@pytest.fixture
def rewriter(histories, tmp_path, git):
    def make(is_old=False, has_edit=False):
        return Rewriter(shutil.copytree(histories(is_old, has_edit), tmp_path / "copy"), git)

    return make


KEEPING_BOTH_STATES = {
    "rebase": lambda r: r.pull("notes/theirs.md"),
    "rebase on an engine change": lambda r: r.pull("src/theirs.py"),
    "rebase of the end alone": lambda r: r.pull("notes/theirs.md", after=BASE),
    "merge": lambda r: r.pull("src/theirs.py", after=BASE, how="--no-rebase"),
    "cherry-pick": Rewriter.cherry_pick,
    "new authors and messages": Rewriter.replay,
    "fixup of the base's record": lambda r: r.replay((OPEN, BASE)),
    "fixup of the end's record": lambda r: r.replay((CARD, END)),
}
versions = pytest.mark.parametrize("is_old", [False, True], ids=["new", "0.1"])
edits = pytest.mark.parametrize("has_edit", [False, True], ids=["honest", "edited"])


@versions
@edits
@pytest.mark.parametrize("rewrite", KEEPING_BOTH_STATES)
def test_a_rewrite_that_keeps_both_states_changes_no_verdict(rewriter, rewrite, is_old, has_edit):
    history = rewriter(is_old, has_edit)
    seed = find_span(history.root, 1, None).seed
    KEEPING_BOTH_STATES[rewrite](history)
    # Without fingerprints, this edit could as well have come from upstream.
    is_unclear = is_old and has_edit and rewrite == "rebase of the end alone"
    assert history.drop() == ("gone" if is_unclear else ["src/edit.py"] if has_edit else [])
    assert history.own_engine() == "found"
    assert find_span(history.root, 1, None).seed == seed
    assert audited_record(history.root)[1] == []


def test_an_engine_change_that_a_rebase_puts_inside_a_finished_drop_is_no_offence(rewriter):
    history = rewriter()
    history.pull("src/theirs.py", after=BASE)
    assert expansion_check(history.root, 1).status == "passed"


@versions
@edits
def test_no_squash_passes_an_edit_fails_an_honest_drop_or_swaps_an_engine(
    rewriter, is_old, has_edit
):
    history = rewriter(is_old, has_edit)
    head, found = history.git("rev-parse", "HEAD"), set()
    subjects = [OWN, CATCH_UP, PREPARE, OPEN, BASE, *[EDIT] * has_edit, CARD, END, LATER]
    for at, first in enumerate(subjects):
        for last in subjects[at + 1 :]:
            history.replay((first, last))
            drop = history.drop()
            assert drop in ("gone", ["src/edit.py"] if has_edit else []), (first, last)
            assert history.own_engine() in ("gone", "found"), (first, last)
            assert audited_record(history.root)[1] == [], (first, last)
            found.add(drop == "gone")
            history.git("reset", "--hard", head)
    assert found == {True, False}


def test_a_squash_of_just_the_drop_keeps_it(rewriter):
    history = rewriter()
    history.replay((OPEN, END))
    assert expansion_check(history.root, 1).status == "passed"


def test_moving_an_edit_to_before_the_drop_does_not_hide_it(rewriter):
    history = rewriter(has_edit=True)
    order = [history.commit(each) for each in (EDIT, OPEN, BASE, CARD, END)]
    history.git("reset", "--hard", history.commit(PREPARE))
    history.git("cherry-pick", *order)
    assert history.drop() == "gone"


@versions
@pytest.mark.parametrize("is_own_edit", [False, True])
def test_an_open_drop_follows_a_rebase_but_no_edit_fixed_up_into_earlier_work(
    rewriter, cli, is_old, is_own_edit
):
    history = rewriter(is_old, has_edit=is_own_edit)
    history.git("reset", "--hard", history.commit(CARD))
    if is_own_edit:
        edit, *rest = map(history.commit, (EDIT, OPEN, BASE, CARD))
        history.git("reset", "--hard", history.commit(PREPARE))
        history.git("cherry-pick", "--no-commit", edit)
        history.git("commit", "--amend", "--no-edit")
        history.git("cherry-pick", *rest)
    else:
        history.pull("src/theirs.py")
    status = "cannot-verify" if is_own_edit else "passed"
    assert expansion_check(history.root, 1).status == status
    finish_drop(Workspace(history.root), 1)
    history.git("reflog", "expire", "--expire=now", "--all")
    history.git("prune")
    assert expansion_check(history.root, 1).status == status


@versions
def test_after_a_squash_status_says_so_and_its_repairs_work(rewriter, cli, tmp_path, is_old):
    history = rewriter(is_old)
    root = history.root
    assert "drop passed" in cli("status", cwd=root, expect=0).output
    history.replay((OWN, LATER))

    said = cli("status", cwd=root, expect=0).output
    assert "drop cannot be verified" in said
    assert "your own engine from before `catch-up 01`" in said
    identity = {
        f"GIT_{role}_{key}": "a" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
    }
    repairs = re.findall(r"^  (git .*|cardwright drop .*)$", said, re.MULTILINE)
    assert len(repairs) == 4
    for command in repairs:
        if command.startswith("git"):
            subprocess.run(command, shell=True, check=True, env=os.environ | identity)
        else:
            cli(*shlex.split(command)[1:], cwd=root, expect=0)

    history.git("clone", "--no-local", "--single-branch", root, tmp_path / "clone")
    document = json.loads(cli("status", "--json", cwd=tmp_path / "clone", expect=0).stdout)
    assert (document["modules"][0]["drop"]["verdict"], document["problems"]) == ("passed", [])
    assert history.own_engine() == "found"


@versions
def test_reset_and_undo_find_their_engines_in_a_clone_of_a_rebase(rewriter, cli, tmp_path, is_old):
    history = rewriter(is_old)
    history.pull("notes/theirs.md")
    history.git("clone", "--no-local", "--single-branch", history.root, root := tmp_path / "clone")
    cli("reset", cwd=root, expect=0)
    assert (root / "src/TOUR.md").exists()
    assert not (root / "src/prepared.py").exists()
    cli("catch-up", "--undo", cwd=root, expect=0)
    assert (root / "src/own.py").exists()
    assert audited_record(root)[1] == []
