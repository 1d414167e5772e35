"""Students who differ in their drops and catch-ups, and in what became of their git history."""

import json
import os
import shutil
import sys
import zipfile

from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.grading.sample_class import add_to_harness, work_through, write_card
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.layout import Workspace

from .forms import by_submit, without_git, zip_at
from .kinds import commit, git, write
from .term import SURPRISE_COLUMN

IGNORED = (".env.local", "notes/demo.mp4")


def add_histories(kinds):
    _add_drops(kinds)
    _add_rewrites(kinds)
    _add_catch_ups(kinds)


def _add_drops(kinds):
    plain, add, last = kinds.plain, kinds.add, kinds.last
    passed, lost = {kinds.last_drop: last.drop.points}, {kinds.last_drop: 0}
    opened = add("open-drop", plain, form=by_submit, cells=passed)
    write_card(opened, last.number)
    edited = add("edited-the-engine", opened, cells=lost)
    add_to_harness(edited, "\nCHEAT = 1\n")
    open_drop(add("answer", plain, flags={"answer"}, cells=lost), last.number, answer=True)

    moved = add("moved-base", edited, flags={"record-edited"}, cells=lost)
    finish_drop(moved, last.number)
    _edit_record(moved, lambda r: (drop := r["drops"][last.label]).update(base=drop["end"]))

    never = add("drop-never-opened", plain)
    for file in last.drop.answer_files:
        shutil.copy(file, never.cards)

    private = add("ignored-files", plain, form=_submit_without_the_ignored, cells=passed)
    with (private.root / ".gitignore").open("a", encoding="utf-8") as rules:
        rules.write("\n.env.local\n*.mp4\n")
    for path in IGNORED:
        write(private, path, "Not for the instructor.")
    write_card(private, last.number)
    finish_drop(private, last.number)

    if sys.platform == "linux":  # Other systems cannot hold such a name.
        odd = add("odd-files", opened, form=by_submit, cells=passed)
        (odd.root / "notes" / os.fsdecode(b"r\xe9sum\xe9.txt")).touch()
        (odd.root / "notes" / "loop").symlink_to("loop")


def _add_rewrites(kinds):
    add, every_drop = kinds.add, kinds.every_drop
    correct = create_workspace(kinds.scratch / "correct")
    work_through(correct, range(1, kinds.through + 1))
    add("correct", correct, cells=every_drop)
    held = {"status": "held", "cells": dict.fromkeys(every_drop, "cannot verify")}
    add("no-history", correct, form=without_git, flags={"no-history"}, **held)

    rebased = add("rebased", correct, cells=every_drop)
    branch, first = git(rebased, "branch", "--show-current"), _first_commit(rebased)
    git(rebased, "switch", "-c", "elsewhere", first)
    write(rebased, "notes/from-the-lab.md", "Typed on another computer.\n")
    commit(rebased, "Notes")
    git(rebased, "switch", branch)
    git(rebased, "pull", "--rebase", ".", "elsewhere")
    assert git(rebased, "rev-parse", "HEAD") != git(correct, "rev-parse", "HEAD")

    squashed = add("squashed", correct, report_says=("--restart",), **held)
    add_to_harness(squashed, "\n# Later work, so that not even the last drop's engine is left.\n")
    git(squashed, "reset", "--soft", _first_commit(squashed))
    commit(squashed, "All my work")


def _add_catch_ups(kinds):
    add, number = kinds.add, kinds.through
    wrong = wrong_engines(number)[0]
    mistaken = add("wrong-engine", kinds.plain, misconception=wrong.name)
    write_wrong_engine(wrong, mistaken.src)
    failed = kinds.failed_under_pytest(mistaken)
    assert {test[0] for test in failed} == {number}
    kinds.expect("wrong-engine", failed=failed, faulty_src=mistaken.src)

    # Each keeps the score of their own engine, though the reference would pass every test.
    own = {"failed": failed, "misconception": wrong.name, "faulty_src": mistaken.src}
    nearly = add("caught-up-nearly-passing", mistaken, flags={"catch-up"}, **own)
    catch_up(nearly, number)
    hides = add("emptied-the-record", nearly, flags={"catch-up", "record-edited"}, **own)
    _edit_record(hides, lambda record: record["caught_up"].clear())
    raises = kinds["raises"]
    behind = add("caught-up", raises.workspace, flags={"catch-up", "crash"}, failed=raises.failed)
    catch_up(behind, number)

    columns = [f"{part}_{each.label}" for each in kinds.modules for part in ("module", "unseen")]
    cells = dict.fromkeys([*columns, SURPRISE_COLUMN], "cannot verify")
    flags = {"catch-up", "no-history"}
    add("caught-up-no-git", behind, form=without_git, status="held", flags=flags, cells=cells)


def _edit_record(workspace, edit):
    record = json.loads((workspace.root / "cardwright.json").read_bytes())
    edit(record)
    write(workspace, "cardwright.json", json.dumps(record, indent=2))
    commit(workspace, "Tidy up")


def _first_commit(workspace):
    return git(workspace, "rev-list", "--max-parents=0", "HEAD")


def _submit_without_the_ignored(root, place):
    by_submit(root, place)
    with zipfile.ZipFile(zip_at(place)) as archive:
        taken = archive.namelist() + git(Workspace(root), "log", "--name-only").splitlines()
    assert "src/harness.py" in taken
    assert set(IGNORED).isdisjoint(taken)
