"""Reading a CSV file as a service wrote it, or as a spreadsheet saved it again."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from cardwright.support.errors import BadInput

_DELIMITERS = ",;\t|"
# What the services and Excel write, as far as a few names can tell one from another.
_DISTINCT_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "cp949"]
# Excel's other code pages, which look too much like those to be chosen on the text alone.
_OTHER_ENCODINGS = ["gb18030", "cp950", "cp874", *(f"cp125{last}" for last in "0345678")]
# A cell of Moodle's may hold a whole report.
_LONGEST_CELL = 2**24
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: list[str]
    # The same, before they were tidied.
    written: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def as_written(self, column: int | None) -> str:
        return self.written[column] if column is not None and self[column] else ""


@dataclass(frozen=True)
class Sheet:
    file: Path
    header: list[str]
    rows: list[SheetRow]

    def column(self, name: str) -> int | None:
        return next((i for i, cell in enumerate(self.header) if plain(cell) == plain(name)), None)

    def problem(self, row: SheetRow, cause: str, fix: str) -> BadInput:
        return BadInput(f"{self.file}:{row.line}: {cause}", fix)

    def points(self, row: SheetRow, column: int | None) -> float:
        text = "".join(row[column].split())
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            cause = f"The points {row[column]!r} could have a decimal mark or a thousands mark."
            raise self.problem(row, cause, "Write them with two decimals, or with no mark.")
        if re.fullmatch(r"\d([.,]\d+)?[eE][+-]?\d{1,2}", text):
            return float(text.replace(",", "."))
        if not (
            match := re.fullmatch(r"(\d+|[1-9]\d{0,2}(?:[.,']\d{3})+(?=[.,]))(?:[.,](\d+))?", text)
        ):
            cause = f"The assignment is out of {row[column]!r}, which is not a number of points."
            raise self.problem(row, cause, "Grade it in points, and export it again.")
        return float(f"{re.sub('[^0-9]', '', match[1])}.{match[2] or 0}")


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def read_sheet(file: Path, text: str, needed: Sequence[str], fix: str) -> Sheet:
    """The header is the first row with the `needed` columns, whichever delimiter gives one."""
    wanted = {plain(name) for name in needed}
    for delimiter in _DELIMITERS:
        rows = _rows(file, text, delimiter)
        if header := next((row for row in rows if wanted <= set(map(plain, row.cells))), None):
            sheet = Sheet(file, header.cells, [row for row in rows if row.cells != header.cells])
            _require_aligned(sheet)
            return sheet
    raise BadInput(f"{file} has no row of headings with {', '.join(map(repr, needed))}.", fix)


def _require_aligned(sheet: Sheet) -> None:
    for row in sheet.rows:
        if any(row.cells[len(sheet.header) :]):
            cause = "This row has more cells than there are headings."
            raise sheet.problem(row, cause, "Put quotes round a name that holds a comma.")
        if unclosed := [cell for cell in row.cells[:2] if cell.count("\n") > 1]:
            cause = f"A quote before {unclosed[0][:30]!r} is never closed."
            raise sheet.problem(row, cause, "Close it, or export the file again.")


def _rows(file: Path, text: str, delimiter: str) -> Iterator[SheetRow]:
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [unicodedata.normalize("NFKC", cell).strip().strip("\ufeff") for cell in row]
            if any(cells):
                yield SheetRow(reader.line_num, cells, row)
    except csv.Error as error:
        cause = f"{file}:{reader.line_num}: This is not CSV ({error})."
        raise BadInput(cause, "Export it again.") from None


def texts_of(file: Path) -> list[str]:
    """What the file says in each encoding that it could be in, the likeliest first."""
    try:
        data = file.read_bytes()
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.", "Check its path.") from None
    if data.startswith(_WORKBOOKS):
        raise BadInput(f"{file} is a workbook or an archive.", "Save it as CSV.")
    if not (texts := _readings(data)):
        raise BadInput(f"{file} is not text in a known encoding.", 'Save it as "CSV UTF-8".')
    return texts


def decoded(data: bytes) -> str | None:
    """The text of a file that a spreadsheet or an editor has saved, or None if it is not text."""
    return next(iter(_readings(data)), None)


def _readings(data: bytes) -> list[str]:
    found = charset_normalizer.from_bytes(
        data,
        cp_isolation=_DISTINCT_ENCODINGS + _OTHER_ENCODINGS,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # They come best first, but an emoji can make the right one, UTF-8, look less likely.
    in_utf8 = [each for each in found if "utf_8" in each.could_be_from_charset]
    ranked = sorted(found, key=lambda e: {*e.could_be_from_charset}.isdisjoint(_DISTINCT_ENCODINGS))
    return [str(each) for each in in_utf8 or ranked]
