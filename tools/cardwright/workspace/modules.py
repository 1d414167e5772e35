"""`start-module`, `update` and `reset`."""

import os

from cardwright.course.modules import Module, find_module
from cardwright.engines.engine_toml import ENGINE_FILE
from cardwright.support.text import name_some
from cardwright.workspace.change import Change, changing
from cardwright.workspace.drops import finish_open_drop, restart_open_drop
from cardwright.workspace.handout import PACKAGE_FILE, hand_out, lesson_path, template_files
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record_file import read_record
from cardwright.workspace.report import Advice, Report


def start_module(workspace: Workspace, number: int) -> Report:
    module = find_module(number)
    with changing(workspace) as change:
        record, report = change.record, change.report
        change.mention_ignored_code()
        finish_open_drop(change)
        if number > record.current_module:
            record.module_start = change.fingerprinted(change.save(), "src")
            record.current_module = number
            hand_out(change)
            change.commit(f"Start module {module.label}")
            report.done.append(
                f"Started module {module.label}, {module.title}. Its lesson, cards and tests are "
                "in course/, and the rulebook, the contract and the catalog there have grown."
            )
        else:
            report.done.append(f"Module {module.label}, {module.title}, was already started.")
            if number < record.current_module:
                report.done.append(f"Your current module is still {record.current_module:02d}.")
            _refresh(change)
        report.next_step = read_lesson(module, record.current_module)
    return report


def update(workspace: Workspace) -> Report:
    with changing(workspace) as change:
        if not any([_refresh(change), _add_package_file(change)]):
            change.report.done.append("No file needed updating.")
        if change.record.open_drop is not None:
            change.report.next_step = Advice(
                "Carry on with the drop:", "cardwright expansion-check"
            )
    return change.report


def reset(workspace: Workspace) -> Report:
    """Puts `src/` back as the current module found it. Cards, tests and notes stay."""
    with changing(workspace) as change:
        module, start = find_module(change.record.current_module), change.record.module_start
        if start is None:
            saved = change.replace(template_files("src"), "src")
        else:
            saved = change.restore(change.require(start), "src")
        if change.engine_differs(
            saved, change.commit(f"Reset to the start of module {module.label}")
        ):
            change.report.done.append(
                f"src/ is back as it was at the start of module {module.label}."
            )
            if change.git.paths("ls-tree", saved, "src"):
                change.offer_back("What was there is saved. To get it back:", saved, "src")
            restart_open_drop(change)
        else:
            change.report.done.append(
                f"src/ is already as it was at the start of module {module.label}."
            )
        change.report.next_step = read_lesson(module, module.number)
    return change.report


def read_lesson(module: Module, current: int) -> Advice:
    command = "cardwright check" if module.number == current else f"cardwright check {module.label}"
    return Advice(f"Read {lesson_path(module)}, then run the tests:", command)


def _add_package_file(change: Change) -> bool:
    """For a Python workspace that was made without one. A learner's own packaging is left alone."""
    signs = (PACKAGE_FILE, "setup.py", f"src/{ENGINE_FILE}")
    if any(os.path.lexists(change.root / path) for path in signs):
        return False
    change.write(template_files(PACKAGE_FILE))
    change.commit(f"Add {PACKAGE_FILE}")
    change.report.done.append(
        f"Added {PACKAGE_FILE}, with which your engine installs as a package."
    )
    return True


def _refresh(change: Change) -> bool:
    changed = hand_out(change)
    if changed:
        change.commit("Update the course files")
        change.report.done.append(f"Updated {name_some(changed)}.")
    elif change.record != read_record(change.root):
        change.commit_record("Record the course's version")
    return bool(changed)
