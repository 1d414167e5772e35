"""`students/`: a page for each student, to which the class page's cells lead.

A page holds what the student's feedback may hold, so nothing of a classmate or of a private card.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from urllib.parse import quote

from cardwright.course.modules import find_module
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.feedback import BASES
from cardwright.grading.outputs.feedback_files import read_feedback
from cardwright.grading.outputs.heat_map import Cell, Column, cells_of, columns_of
from cardwright.grading.outputs.html_pages import write_page
from cardwright.grading.outputs.text import adjustments_of, cells_passed, number
from cardwright.grading.policy import surprise_column, unseen_column
from cardwright.grading.result import (
    DropResult,
    ModuleResult,
    StudentResult,
    SurpriseResult,
    UnseenResult,
)
from cardwright.grading.skipped_tests import first_failure
from cardwright.grading.store import file_stem
from cardwright.support.text import counted

FOLDER = "students"
# Each page has this near its start, which tells it from a file of the instructor's.
_MARK = '<meta name="generator" content="cardwright">'


@dataclass(frozen=True)
class _Failures:
    """Tests, cells or plays that failed in one way."""

    status: str
    names: list[str]
    summary: str = ""


@dataclass(frozen=True)
class _Account:
    """What lies behind one cell."""

    outcome: str
    notes: list[str | None] = field(default_factory=list)
    failures: list[_Failures] = field(default_factory=list)
    # A heading, and text to be shown as it is.
    reports: dict[str, str] = field(default_factory=dict)


def student_link(student: str) -> str:
    """From the class page."""
    return f"{FOLDER}/{quote(file_stem(student))}.html"


def write_student_pages(book: Gradebook, name: str) -> None:
    columns, current = columns_of(book.policy), set()
    for result in book:
        content = {
            "result": result,
            "remarks": [*adjustments_of(result), *(flag.message for flag in result.flags)],
            "groups": list(_groups(result, columns)),
            "feedback": read_feedback(book.store, result.student),
        }
        page = f"{name}/{file_stem(result.student)}.html"
        write_page(book.store, page, "student_page.html.jinja", content)
        # By the file itself, since a system may give a name back in another case or form.
        current |= {page, (book.store.folder / page).stat().st_ino} - {0}
    for file in sorted(book.store.folder.glob(f"{name}/*.html")):
        page = f"{name}/{file.name}"
        is_stale = file.is_file() and current.isdisjoint({page, file.stat().st_ino})
        if is_stale and _MARK.encode() in file.read_bytes():
            book.store.remove(page)


def _groups(
    result: StudentResult, columns: list[Column]
) -> Iterator[tuple[str, list[tuple[Column, Cell, _Account]]]]:
    accounts = dict(_accounts(result))
    cells = zip(columns, cells_of(result, columns), strict=True)
    parts = [(column, cell, accounts[column.key]) for column, cell in cells if cell.text]
    for title, group in groupby(parts, key=lambda part: part[0].group):
        yield title, list(group)


def _accounts(result: StudentResult) -> Iterator[tuple[object, _Account]]:
    """Each under its column's key."""
    for module in result.modules:
        for stage in find_module(module.module).stages:
            yield (module.module, stage.number), _stage(module, stage.number)
    yield from (((each.module, None), _drop(each)) for each in result.drops)
    yield from ((unseen_column(each.module), _unseen(each)) for each in result.unseen)
    yield from ((surprise_column(each.name), _surprise(each)) for each in result.surprises)


def _stage(result: ModuleResult, stage: int) -> _Account:
    tests = [test for test in result.tests if test.stage == stage]
    failed = [test for test in tests if not test.passed]
    account = _Account(
        f"{len(tests) - len(failed)} of {counted(len(tests), 'test')} passed",
        [BASES.get(result.basis)],
        [
            _Failures(status, [test.id.partition("::")[2] for test in group], summary)
            for (status, summary), group in groupby(failed, key=lambda e: (e.status, e.summary))
        ],
    )
    if first_failure(result) in failed:
        if known := result.misconception:
            account.notes.append(f"This looks like a known misconception: {known.title}.")
            account.notes.append(known.hint)
        account.reports["The module's first failure"] = result.explanation
    return account


def _unseen(result: UnseenResult) -> _Account:
    return _Account(
        f"{cells_passed(result)} passed",
        [BASES.get(result.basis)],
        [
            _Failures(status, [cell.description for cell in group])
            for status, group in groupby(result.failed, key=lambda cell: cell.status)
        ],
        {"A case of the first, made small": result.explanation},
    )


def _drop(result: DropResult) -> _Account:
    points = f"{number(result.points)} of {number(result.max_points)} points"
    return _Account(
        f"{result.status.replace('-', ' ')}, {points}",
        [result.summary, "The card came from `--answer`." if result.answer_used else None],
        reports={"What expansion-check found": result.explanation},
    )


def _surprise(result: SurpriseResult) -> _Account:
    failed = [
        _Failures(play.status, [f"play {index}"], play.summary)
        for index, play in enumerate(result.plays, start=1)
        if not play.passed
    ]
    passed = f"{len(result.plays) - len(failed)} of {counted(len(result.plays), 'play')} passed"
    return _Account(passed, [BASES.get(result.basis)], failed)
