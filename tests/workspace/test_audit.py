"""A record that was edited by hand is noticed, and the history's version is used."""

import json
import shutil

import pytest

from cardwright.workspace.audit import audited_record
from cardwright.workspace.catching_up import catch_up, undo_catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.layout import Workspace
from cardwright.workspace.modules import start_module
from cardwright.workspace.record_file import read_record


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    workspace = create_workspace(tmp_path_factory.mktemp("audit"))
    catch_up(workspace, 1)
    open_drop(workspace, 1, answer=True)
    (workspace.src / "edit.py").write_bytes(b"# made during the drop\n")
    finish_drop(workspace, 1)
    start_module(workspace, 2)
    return workspace.root


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def drop(table):
    return table["drops"]["01"]


EDITS = {
    "catch-up removed": lambda t, _: t["caught_up"].clear(),
    "catch-up called undone": lambda t, _: t["undone_catch_ups"].append(t["caught_up"].pop()),
    "own engine moved": lambda t, head: t["caught_up"][0].update(own_engine=head),
    "module changed": lambda t, _: t["caught_up"][0].update(module=2),
    "catch-up put in front": lambda t, head: t["caught_up"].insert(
        0, t["caught_up"][0] | {"own_engine": head}
    ),
    "answer cleared": lambda t, _: drop(t).update(answer_used=False),
    "base moved": lambda t, _: drop(t).update(base=drop(t)["end"]),
    "base made up": lambda t, _: drop(t).update(base="a" * 40),
    "end moved": lambda t, _: drop(t).update(end=drop(t)["base"]),
    "both moved": lambda t, head: drop(t).update(base=head, end=head, restarts=1),
    "end cleared": lambda t, _: drop(t).update(end=None),
    "edit denied": lambda t, _: drop(t).update(engine_changed=False),
    "drop removed": lambda t, _: t["drops"].clear(),
}


def facts(record):
    drops = {n: (d.base, d.end, d.answer_used, d.engine_changed) for n, d in record.drops.items()}
    return record.caught_up, record.undone_catch_ups, drops, record.current_module


def assert_noticed(root, git, true):
    """Before it is committed, once it is, and after more work."""
    for _ in range(3):
        record, discrepancies = audited_record(root)
        assert facts(record) == facts(true)
        assert discrepancies
        git(root, "commit", "--allow-empty", "-am", "Work")
        with (root / "src/harness.py").open("ab") as harness:
            harness.write(b"# more\n")


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_noticed_and_left_out(root, git, edit):
    true, file = read_record(root), root / "cardwright.json"
    assert audited_record(root) == (true, [])
    table = json.loads(file.read_bytes())
    EDITS[edit](table, git(root, "rev-parse", "HEAD"))
    file.write_text(json.dumps(table), encoding="utf-8")
    assert_noticed(root, git, true)


@pytest.mark.parametrize("age", [None, 1, 2, 4, 7])
def test_a_deleted_record_or_an_older_copy_is_noticed(root, git, age):
    true = read_record(root)
    (root / "cardwright.json").unlink()
    if age:
        older = git(root, "rev-list", "HEAD", "--", "cardwright.json").split()[age]
        git(root, "checkout", older, "--", "cardwright.json")
    assert_noticed(root, git, true)


def test_status_points_an_edit_out_and_its_advice_mends_it(root, git, cli):
    true, file = read_record(root), root / "cardwright.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"caught_up": []}), encoding="utf-8")
    git(root, "commit", "-am", "Tidy")
    said = cli("status", cwd=root, expect=0).output
    assert "The history shows a catch-up to module 01" in said
    assert "  cardwright update" in said
    cli("update", cwd=root, expect=0)
    assert audited_record(root) == (read_record(root), []) == (true, [])


def test_an_undo_squashed_with_later_work_is_no_edit(root, git):
    before = git(root, "rev-parse", "HEAD")
    undo_catch_up(Workspace(root))
    (root / "src/harness.py").write_bytes(b"# my own, carried on")
    git(root, "reset", "--soft", before)
    git(root, "commit", "-am", "Back to my own")
    assert audited_record(root) == (read_record(root), [])


def test_reverting_everything_is_no_edit(root, git):
    first = git(root, "rev-list", "--max-parents=0", "HEAD")
    for commit in git(root, "rev-list", f"{first}..").split():
        git(root, "revert", "--no-edit", commit)
        assert audited_record(root)[1] == []
    assert audited_record(root)[0].caught_up == []
