"""`canvas-import.csv` and `moodle-import.csv`, and `unmatched.csv` for whoever is in neither."""

import csv
from collections.abc import Iterator

from cardwright.grading.gradebook import Gradebook
from cardwright.grading.lms.export import Export
from cardwright.grading.outputs.grades_csv import spreadsheet_text
from cardwright.grading.outputs.text import number
from cardwright.support.text import one_line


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
        matching = book.matchings[export.service]
        for student, reason in matching.unmatched.items():
            yield export.title, student, f"handed in, but {reason}"
        for each in export.students:
            if each.id not in matching.matched:
                yield export.title, each.name, f"has the id {each.id}, and no hand-in was matched"
            elif each.untouchable:
                yield export.title, each.name, f"has a grade that is {each.untouchable}"


def import_remarks(book: Gradebook) -> Iterator[str]:
    for service, student, problem in left_out(book):
        yield one_line(f"Not in the {service} import: {student} {problem}.")
    for export in book.exports:
        matched = book.matchings[export.service].matched
        count = sum(each.id in matched and not each.untouchable for each in export.students)
        out_of = number(export.points or book.policy.max_score)
        where = "as the new assignment" if export.points is None else "in the column"
        yield one_line(
            f"{book.store.folder / export.import_name} has {count} of {export.title}'s "
            f'{len(export.students)} students, out of {out_of}, {where} "{export.assignment}".'
        )


def _rows(book: Gradebook, export: Export) -> Iterator[list[str]]:
    out_of = book.policy.max_score
    yield [spreadsheet_text(cell) for cell in export.header]
    if export.points is None:
        yield ["    Points Possible", "", "", number(out_of)]
    scale = export.points / out_of if export.points and out_of else 1
    matched = book.matchings[export.service].matched
    for each in export.students:
        if each.id in matched and not each.untouchable:
            score = book.result_of(matched[each.id]).score
            grade = number(None if score is None else score * scale)
            yield [grade if cell is None else _as_text(cell) for cell in each.cells]


def _as_text(cell: str) -> str:
    return cell if cell == "-" else spreadsheet_text(cell)  # Moodle's "never" is a bare dash.
