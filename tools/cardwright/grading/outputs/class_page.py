"""`class.html`: the whole class on one page, whose cells lead to the pages in `students/`."""

import base64
import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any
from urllib.parse import quote

from cardwright.course.modules import find_module
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.course_pin import course_version
from cardwright.grading.outputs.heat_map import (
    DROP_CAUSES,
    Cell,
    Column,
    cells_of,
    columns_of,
    graded_cell,
    stage_anchor,
)
from cardwright.grading.outputs.html_pages import beside, write_page
from cardwright.grading.outputs.lms_imports import left_out, lowered_grades
from cardwright.grading.outputs.student_pages import student_link
from cardwright.grading.outputs.text import (
    ONLY_UNSEEN,
    adjustments_of,
    cause_of,
    flags_of,
    why_not_graded,
)
from cardwright.grading.policy import unseen_column
from cardwright.grading.result import GradeStatus, Misconception, StudentResult
from cardwright.grading.skipped_tests import first_failure

_MOST_MISCONCEPTIONS = 10
_BANDS = 10

# A student, and the id of a part of their page.
_Place = tuple[str, str]


@dataclass
class _Totals:
    scores: list[float] = field(default_factory=list)
    shares: dict[Column, list[float]] = field(default_factory=lambda: defaultdict(list))
    misconceptions: dict[tuple[int, Misconception], list[_Place]] = field(default_factory=dict)
    notes: Counter[str] = field(default_factory=Counter)
    # A sentence about each student who is held or has no score.
    undecided: list[str] = field(default_factory=list)
    # A module and a cell in words -> those who pass every written test, and fail that cell first.
    only_unseen: dict[tuple[int, str], list[_Place]] = field(default_factory=dict)

    def add(self, result: StudentResult, columns: list[Column]) -> None:
        self.notes.update((notes := _notes(result)).keys())
        if ONLY_UNSEEN in notes:
            first = next(each for each in result.unseen if each.failed)
            cell_in_words = first.module, first.failed[0].description
            place = result.student, unseen_column(first.module)
            self.only_unseen.setdefault(cell_in_words, []).append(place)
        if result.status is not GradeStatus.GRADED:
            self.undecided.append(why_not_graded(result))
        elif result.score is not None:
            self.scores.append(result.score)
        for column, cell in zip(columns, cells_of(result, columns), strict=True):
            if cell.share is not None:
                self.shares[column].append(cell.share)
        for each in result.modules:
            if each.misconception:
                key, failure = (each.module, each.misconception), first_failure(each)
                place = result.student, stage_anchor(each.module, failure.stage if failure else 1)
                self.misconceptions.setdefault(key, []).append(place)


def write_class_page(book: Gradebook, name: str) -> None:
    write_page(book.store, name, "class_page.html.jinja", _content(book))


def _content(book: Gradebook) -> dict[str, Any]:
    columns, totals = columns_of(book.policy), _Totals()
    for result in book:
        totals.add(result, columns)
    script, scores, out_of = beside("class_page.js"), totals.scores, book.policy.max_score
    bands = Counter(min(int(_BANDS * each / out_of), _BANDS - 1) for each in scores if out_of)
    ranked = sorted(totals.misconceptions.items(), key=lambda item: (-len(item[1]), item[0][0]))
    shares = (totals.shares[column] for column in columns)
    return {
        "script": script,
        "script_digest": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "modules": [f"{each:02d}" for each in book.policy.modules],
        "version": course_version(),
        "ran": book.given > 0,
        "sandboxed": book.policy.limits.sandbox is not None,
        "size": len(book.students),
        "totals": totals,
        "out_of": out_of,
        "median": median(scores or [0]),
        "mean": fmean(scores or [0]),
        "bands": [bands[band] for band in range(_BANDS) if bands],
        "misconceptions": [
            (find_module(module).folder.name, known, students)
            for (module, known), students in ranked[:_MOST_MISCONCEPTIONS]
        ],
        "only_unseen": [
            (find_module(module).folder.name, cell, students)
            for (module, cell), students in sorted(
                totals.only_unseen.items(), key=lambda item: (-len(item[1]), item[0])
            )
        ],
        "only_unseen_flag": ONLY_UNSEEN,
        "left_out": list(left_out(book)),
        "lowered": list(lowered_grades(book)),
        "link": student_link,
        "drop_causes": DROP_CAUSES.values(),
        "columns": columns,
        "anchors": [quote(column.anchor) for column in columns],
        "groups": Counter(column.group for column in columns),
        "means": [graded_cell(fmean(each)) if each else Cell() for each in shares],
        "rows": ((e, _notes(e), adjustments_of(e), cells_of(e, columns)) for e in book),
    }


def _notes(result: StudentResult) -> dict[str, str]:
    """The status, unless it is `graded`, and then the flags."""
    status = {} if result.status is GradeStatus.GRADED else {str(result.status): cause_of(result)}
    return status | flags_of(result)
