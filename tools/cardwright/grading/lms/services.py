"""What Canvas's gradebook export and Moodle's grading worksheet hold, and their imports need."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cardwright.grading.lms.export import Enrolled, Export
from cardwright.grading.lms.sheet import Sheet, SheetRow, plain, read_sheet, texts_of
from cardwright.support.errors import BadInput
from cardwright.support.text import one_of, quote

_DEFAULT_ASSIGNMENT = "Cardwright"
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_CANVAS_ALIASES = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")
_MOODLE_ALIASES = ("Email address", "ID number", "Username")
_MOODLE_NEEDS = ("Identifier", "Grade", "Maximum Grade", "Last modified (grade)")
_MOODLE_COMMENTS = "Feedback comments"
_MOODLE_EXTENSION = re.compile(
    r"Extension granted until:?\s*(.*?\d:\d\d(?: [AP]M)?)", re.IGNORECASE
)
_EXPORT_AGAIN = "Export it again, and give that file as it is."


def read_canvas(file: Path, assignment: str | None) -> Export:
    return _in_each_encoding(file, lambda text: _canvas_export(file, text, assignment))


def read_moodle(file: Path) -> Export:
    return _in_each_encoding(file, lambda text: _moodle_export(file, text))


def _in_each_encoding(file: Path, read: Callable[[str], Export]) -> Export:
    exports, errors = [], []
    for text in texts_of(file):
        try:
            exports.append(read(text))
        except BadInput as error:
            errors.append(error)
    if not exports:
        raise errors[0]
    # An assignment's title is found only where it is read rightly.
    first, *others = [each for each in exports if each.points is not None] or exports
    return replace(first, other_readings=tuple(others))


def _canvas_export(file: Path, text: str, assignment: str | None) -> Export:
    fix = "Give the file from Grades > Export in Canvas."
    sheet = read_sheet(file, text, ("ID", "Section"), fix)
    column = _assignment_column(sheet, assignment)
    names = [sheet.column(name) for name in ("Student", "LastName", "FirstName")]
    aliases = [sheet.column(name) for name in _CANVAS_ALIASES]
    id_column, section = sheet.column("ID"), sheet.column("Section")
    students: dict[str, Enrolled] = {}
    points = None
    for row in sheet.rows:
        if "pointspossible" in (plain(row[each]) for each in (0, *names)):
            points = None if column is None else _maximum(sheet, row, column)
        elif row[id_column]:
            id = _id(sheet, row, row[id_column], r"(\d+)(?:[.,]0{1,2})?", students)
            name = ", ".join(filter(None, (row[each] for each in names)))
            excused = "excused" if row[column].upper() == "EX" else ""
            cells = (name, id, row[section], None)
            logins, grade = tuple(row[each] for each in aliases), _grade(row[column])
            students[id] = Enrolled(id, name, logins, cells, excused, grade)
    if column is not None and points is None:
        cause = f'{file} has no "Points Possible" row, so scores cannot be scaled to it.'
        raise BadInput(cause, _EXPORT_AGAIN)
    heading = (assignment or _DEFAULT_ASSIGNMENT) if column is None else sheet.header[column]
    header = ("Student", "ID", "Section", heading)
    return Export("canvas", file, heading, header, _not_empty(file, students), points)


def _moodle_export(file: Path, text: str) -> Export:
    fix = 'Give the file from "Download grading worksheet", in English, for a grade in points.'
    sheet = read_sheet(file, text, _MOODLE_NEEDS, fix)
    identifier, grade, maximum, modified = map(sheet.column, _MOODLE_NEEDS)
    full_name, open_to_change = sheet.column("Full name"), sheet.column("Grade can be changed")
    aliases = [sheet.column(name) for name in _MOODLE_ALIASES]
    group, status, comment = map(sheet.column, ("Group", "Status", _MOODLE_COMMENTS))
    uploaded = sheet.column("Last modified (submission)")
    students: dict[str, Enrolled] = {}
    points = None
    for row in (row for row in sheet.rows if row[identifier] and any(row.cells[1:])):
        id = _id(sheet, row, row[identifier], r"(?i)participant\s*(\d+)", students)
        if points not in (None, points := _maximum(sheet, row, maximum)):
            raise sheet.problem(row, "Its Maximum Grade is not the row above's.", _EXPORT_AGAIN)
        locked = "locked" if plain(row[open_to_change]) == "no" else ""
        extension = _MOODLE_EXTENSION.search(row[status])
        students[id] = Enrolled(
            id,
            name=row[full_name],
            aliases=tuple(row[each] for each in aliases),
            cells=(f"Participant {id}", row[full_name], None, row[modified] or "-"),
            untouchable=locked,
            grade=_grade(row[grade]),
            group=row[group],
            uploaded_at=row[uploaded].strip("-"),
            extended_to=extension[1] if extension else "",
            comment=row.as_written(comment),
        )
    return Export(
        "moodle",
        file,
        "Grade",
        ("Identifier", "Full name", "Grade", "Last modified (grade)"),
        _not_empty(file, students),
        points,
        has_groups=group is not None,
        comment_heading="" if comment is None else _MOODLE_COMMENTS,
    )


def _grade(text: str) -> float | None:
    """None for an empty cell, or for anything but points. The last mark is the decimal one."""
    match = re.fullmatch(r"(\d[\d.,']*?)(?:[.,](\d+))?([eE][+-]?\d{1,2})?", "".join(text.split()))
    if match is None:
        return None
    return float(f"{re.sub(r'[^0-9]', '', match[1])}.{match[2] or 0}{match[3] or ''}")


def _assignment_column(sheet: Sheet, wanted: str | None) -> int | None:
    """None for a new assignment. No column is overwritten on a guess."""
    found = {i: m for i, cell in enumerate(sheet.header) if (m := _ASSIGNMENT.fullmatch(cell))}
    if wanted is None:
        fits = [i for i in found if plain(_DEFAULT_ASSIGNMENT) in plain(found[i]["title"])]
    else:
        asked = " ".join(unicodedata.normalize("NFKC", wanted).casefold().split())
        fits = [i for i, m in found.items() if asked in map(str.casefold, (m[0], *m.groups()))]
        if not fits and (asked.isdigit() or _ASSIGNMENT.fullmatch(asked)):
            cause = f"{sheet.file} has no assignment {quote(wanted)}."
            raise BadInput(cause, "Give --assignment the title or the id that heads its column.")
    if len(fits) > 1:
        raise BadInput(
            f"In {sheet.file}, the assignment could be {one_of(sheet.header[i] for i in fits)}.",
            "Give --assignment the number in brackets.",
        )
    return fits[0] if fits else None


def _maximum(sheet: Sheet, row: SheetRow, column: int | None) -> float:
    if not (points := sheet.points(row, column)):
        cause = "The assignment is out of 0 points, so every grade would be 0."
        raise sheet.problem(row, cause, "Set its points, and export it again.")
    return points


def _id(sheet: Sheet, row: SheetRow, text: str, form: str, seen: dict[str, Enrolled]) -> str:
    if not (match := re.fullmatch(form, text)):
        cause = f"{quote(text)} is not an id. A spreadsheet may have changed it."
        raise sheet.problem(row, cause, _EXPORT_AGAIN)
    if (id := match[1].lstrip("0") or "0") in seen:
        raise sheet.problem(row, f"An earlier row has the id {id} too.", _EXPORT_AGAIN)
    return id


def _not_empty(file: Path, students: dict[str, Enrolled]) -> list[Enrolled]:
    if not students:
        raise BadInput(f"{file} lists no students.", _EXPORT_AGAIN)
    return list(students.values())
