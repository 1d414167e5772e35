"""Name the accidents and the help in a student's work, for a person to read."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from cardwright.course.modules import find_module
from cardwright.engines.spec import ExitReport
from cardwright.grading.result import Flag, ModuleResult, TestOutcome
from cardwright.support.text import name_some
from cardwright.support.trees import work_files
from cardwright.workspace.change import digest
from cardwright.workspace.handout import course_files
from cardwright.workspace.record import Record

# How the engine's faults are worded -> the flag's kind, and the accident's name.
_ACCIDENTS = {
    r"crashed: (Syntax|Indentation|Tab)Error": ("syntax-error", "A syntax error"),
    r"called sys\.exit|process exited with code": ("exit", "An exit from the process"),
    r"nobody can answer input\(\)": ("input", "A call of input()"),
    r"ran out of memory": ("memory", "Runaway memory"),
    r"broke the protocol": ("protocol", "Writing into the protocol's stream"),
}
_CHECKED_COPIES = re.compile(r"course/(cards/|[^/]+/(tests/|scenarios/|expansion/test_))")


def flags_from_record(record: Record, modules: Sequence[int]) -> Iterator[Flag]:
    for catch_up in record.caught_up:
        yield Flag(
            "catch-up", f"`catch-up {catch_up.module:02d}` put the reference's engine in src/."
        )
    for catch_up in record.undone_catch_ups:
        yield Flag("catch-up-undone", f"A `catch-up {catch_up.module:02d}` was made and undone.")
    for number in modules:
        if (drop := record.drops.get(number)) and drop.answer_used:
            yield Flag("answer", f"The card of drop {number:02d} came from `--answer`.")
        if drop and drop.restarts:
            times = "once" if drop.restarts == 1 else f"{drop.restarts} times"
            yield Flag("restart", f"Drop {number:02d} was restarted {times}, which costs nothing.")


def flags_from_files(root: Path, record: Record, through: int) -> Iterator[Flag]:
    """Files that would make the student's own runs of the tests differ from the grader's."""
    paths = work_files(root)
    if conftests := [path for path in paths if path.rpartition("/")[2] == "conftest.py"]:
        yield Flag("conftest", f"Grading ignores {name_some(conftests)}.")
    for path in paths:
        match = re.fullmatch(r"(?:src/)?(\w+)(?:/__init__)?\.py", path)
        if match and match[1] in sys.stdlib_module_names:
            yield Flag(
                "shadowed-module",
                f"{path} has the name of one of Python's own modules. "
                f"In grading, `import {match[1]}` gives Python's.",
            )
    if edited := [path for path in paths if _is_edited_copy(root, path, record, through)]:
        yield Flag(
            "edited-course-files",
            f"Edited since the course handed them out: {name_some(edited)}. "
            "Grading uses the course's own tests and cards.",
        )


def flags_from_running(modules: list[ModuleResult], exits: list[ExitReport]) -> Iterator[Flag]:
    touched = defaultdict(list)
    for test in (test for module in modules for test in graded_tests(module)):
        if accident := _accident(test):
            touched[accident].append(test)
    for (kind, name), tests in touched.items():
        count = "1 test" if len(tests) == 1 else f"{len(tests)} tests"
        yield Flag(kind, f"{name} cost {count}. {tests[0].summary}")
    if printed := sum(each.printed_bytes for each in exits):
        amount = f"{printed / 1e6:,.0f} MB" if printed >= 1e6 else f"{printed:,} bytes"
        yield Flag("printing", f"The engine printed {amount}, which grading sets aside.")
    if any(each.left_process for each in exits):
        yield Flag("leftover-process", "The engine left a process running, which was stopped.")


def graded_tests(result: ModuleResult) -> list[TestOutcome]:
    """An engine that skips an optional stage may crash on its cards, which costs nothing."""
    optional = {stage.number for stage in find_module(result.module).stages if stage.optional}
    return [test for test in result.tests if test.stage not in optional]


def _accident(test: TestOutcome) -> tuple[str, str] | None:
    if test.status == "timed-out":
        return "time-out", "An endless loop or wait"
    named = (name for words, name in _ACCIDENTS.items() if re.search(words, test.summary))
    return next(named, ("crash", "A crash") if test.status == "crashed" else None)


def _is_edited_copy(root: Path, path: str, record: Record, through: int) -> bool:
    """A copy from another version of the course is merely old, so the record is asked too."""
    known = {record.handed_out.get(path), _course_digests(through).get(path)} - {None}
    if not (known and _CHECKED_COPIES.match(path) and (root / path).is_file()):
        return False
    return digest((root / path).read_bytes()) not in known


@cache
def _course_digests(through: int) -> dict[str, str]:
    files = course_files(through, drops=range(through + 1))
    return {path: digest(content) for path, content in files.items()}
