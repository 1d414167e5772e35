"""Sample students, made with the commands that a real one uses."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from cardwright.course.modules import find_module
from cardwright.course.stages.derive import stage_sources, write_sources, write_stage
from cardwright.course.stages.exercise import answered_files
from cardwright.course.stages.patches import Patch, patched, read_patches
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.support.toml import read_toml
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.layout import Workspace
from cardwright.workspace.modules import start_module

LAST_MODULE = 4

_SPECIAL_CASE = """

def is_shield_block(card):
    return card["name"] == "Shield Block"
"""
_ENDLESS_LOOP = """

def legal_actions(game):
    actions = []
    while not actions:  # Nothing in here ever adds one.
        pass
    return actions
"""


def build_sample_class(folder: Path) -> None:
    """Five students who did modules 01-03 alike, and module 04 each in their own way."""
    correct = create_workspace(folder / "correct")
    work_through(correct, range(1, LAST_MODULE))
    do_module(correct, LAST_MODULE)
    wrong, narrow, edits, hangs = (
        Workspace(shutil.copytree(correct.root, folder / name))
        for name in ("wrong-engine", "passes-the-tests", "edited-the-engine", "hangs")
    )

    do_drop(correct, LAST_MODULE)

    write_wrong_engine(wrong_engines(LAST_MODULE)[0], wrong.src)
    do_drop(wrong, LAST_MODULE)

    bug = find_module(LAST_MODULE).game.folder / "demo_bug.toml"
    [patch] = read_patches(read_toml(bug), bug)
    write_patched_stage(narrow, LAST_MODULE, patch)
    do_drop(narrow, LAST_MODULE)

    write_card(edits, LAST_MODULE)
    add_to_harness(edits, _SPECIAL_CASE)
    finish_drop(edits, LAST_MODULE)

    add_to_harness(hangs, _ENDLESS_LOOP)


def work_through(workspace: Workspace, modules: Iterable[int]) -> None:
    for number in modules:
        do_module(workspace, number)
        do_drop(workspace, number)


def do_module(workspace: Workspace, number: int) -> None:
    """The reference stands in for the student's typing. It is no catch-up, and none is recorded."""
    start_module(workspace, number)
    write_stage(number, workspace.src)
    write_sources(answered_files(find_module(number)), workspace.root)


def write_patched_stage(workspace: Workspace, number: int, patch: Patch) -> None:
    write_sources(patched(stage_sources(number), [patch], Path(__file__), number), workspace.src)


def do_drop(workspace: Workspace, number: int) -> None:
    write_card(workspace, number)
    finish_drop(workspace, number)


def write_card(workspace: Workspace, number: int) -> None:
    open_drop(workspace, number)
    drop = find_module(number).drop
    for file in drop.answer_files:
        shutil.copyfile(file, workspace.cards / file.name)
    if drop.own_tests:
        shutil.copyfile(drop.answer_tests, workspace.root / drop.own_tests_path)


def add_to_harness(workspace: Workspace, code: str) -> None:
    with (workspace.src / "harness.py").open("a", encoding="utf-8", newline="\n") as harness:
        harness.write(code)
