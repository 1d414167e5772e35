"""`canvas-import.csv` and `moodle-import.csv`, and `unmatched.csv` for whoever is in neither."""

import csv
import math
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.lms.export import Enrolled, Export
from cardwright.grading.lms.moodle_comment import comment_with_report
from cardwright.grading.outputs.feedback_files import read_feedback
from cardwright.grading.outputs.grades_csv import spreadsheet_text
from cardwright.grading.outputs.text import cause_of, number
from cardwright.grading.result import GradeStatus
from cardwright.support.text import one_line


@dataclass(frozen=True)
class _Line:
    """What an import does about one row of the export: it has a grade, or else a problem."""

    row: Enrolled
    student: str = ""
    grade: float | None = None
    problem: str = ""


def write_import(book: Gradebook, name: str) -> None:
    export = next((each for each in book.exports if each.import_name == name), None)
    if export is None:
        book.store.remove(name)  # One left by an earlier run would hold old grades.
        return
    # No byte-order mark: this file is for the service, which may not expect one.
    with book.store.writing(name) as file:
        csv.writer(file).writerows(_rows(book, export))


def write_unmatched(book: Gradebook, name: str) -> None:
    if not book.exports:
        book.store.remove(name)
        return
    with book.store.writing(name, "utf-8-sig") as file:
        rows = [("service", "student", "problem"), *left_out(book)]
        csv.writer(file).writerows(map(spreadsheet_text, row) for row in rows)


def left_out(book: Gradebook) -> Iterator[tuple[str, str, str]]:
    """The service, the student, and why the import has no row for them."""
    for export in book.exports:
        for student, reason in book.matchings[export.service].unmatched.items():
            yield export.title, student, f"handed in, but {reason}"
        for line in _lines(book, export):
            if line.problem:
                yield export.title, line.row.label, line.problem


def lowered_grades(book: Gradebook) -> Iterator[str]:
    """A warning for each grade that an import would put in place of a higher one."""
    for export in book.exports:
        for line in _lines(book, export):
            old, new = line.row.grade, line.grade
            if old is not None and new is not None and new < round(old, 2):
                enough = math.ceil(round(100 * old / _scale(book, export), 6)) / 100
                yield one_line(
                    f"The {export.title} import would lower the grade of {line.row.label} "
                    f"from {number(old)} to {number(new)}. "
                    f"`score = {number(enough)}` would keep it."
                )


def import_remarks(book: Gradebook) -> Iterator[str]:
    for service, student, problem in left_out(book):
        yield one_line(f"Not in the {service} import: {student} {problem}.")
    for export in book.exports:
        count = sum(line.grade is not None for line in _lines(book, export))
        out_of = number(export.points or book.policy.max_score)
        where = "as the new assignment" if export.points is None else "in the column"
        yield one_line(
            f"{book.store.folder / export.import_name} has {count} of {export.title}'s "
            f'{len(export.students)} students, out of {out_of}, {where} "{export.assignment}".'
        )
    if warnings := list(lowered_grades(book)):
        yield from (f"Warning: {each}" for each in warnings)
        yield "To keep a grade, put that `score` under `[students.NAME]` in the policy."


def _scale(book: Gradebook, export: Export) -> float:
    """How many of the service's points one of the course's is worth."""
    out_of = book.policy.max_score
    return export.points / out_of if export.points and out_of else 1


def _lines(book: Gradebook, export: Export) -> Iterator[_Line]:
    scale = _scale(book, export)
    for row in export.students:
        if (student := book.matchings[export.service].matched.get(row.id)) is None:
            yield _Line(row, problem=f"has the id {row.id}, and no hand-in was matched")
            continue
        result = book.result_of(student)
        grade = round((result.score or 0) * scale, 2)
        if row.untouchable:
            yield _Line(row, problem=f"has a grade that is {row.untouchable}")
        elif result.status is GradeStatus.HELD:
            yield _Line(row, problem=f"is held: {cause_of(result).rstrip('.')}")
        elif result.score is None:
            problem = f"has no score ({result.status}): {cause_of(result).rstrip('.')}"
            yield _Line(row, problem=problem)
        elif export.service == "moodle" and grade > round(export.points or 0, 2):
            yield _Line(row, problem=f"has {number(grade)}, which is over Moodle's maximum")
        else:
            yield _Line(row, student, grade)


def _rows(book: Gradebook, export: Export) -> Iterator[list[str]]:
    yield [spreadsheet_text(cell) for cell in (*export.header, export.comment_heading) if cell]
    if export.points is None:
        yield ["    Points Possible", "", "", number(book.policy.max_score)]
    # An empty cell would erase the grade that the service has, so such a student has no line.
    for line in (line for line in _lines(book, export) if line.grade is not None):
        cells = [number(line.grade) if each is None else _as_text(each) for each in line.row.cells]
        if export.comment_heading:
            report = read_feedback(book.store, line.student)
            cells.append(comment_with_report(line.row.comment, report))
        yield cells


def _as_text(cell: str) -> str:
    return cell if cell == "-" else spreadsheet_text(cell)  # Moodle's "never" is a bare dash.
