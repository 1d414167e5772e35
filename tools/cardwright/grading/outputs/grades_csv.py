"""`grades.csv`: a row for each student, safe to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.text import (
    adjustments_of,
    flags_of,
    number,
    score_cells,
    score_columns,
)
from cardwright.support.text import one_line

_FORMULA_STARTS = ("=", "+", "-", "@")


def spreadsheet_text(text: str) -> str:
    """Text that no spreadsheet will run, even one that splits cells at semicolons."""

    def defuse(part: str) -> str:
        plain = unicodedata.normalize("NFKC", part).lstrip(' "')
        return f"'{part}" if plain.startswith(_FORMULA_STARTS) else part

    return ";".join(map(defuse, one_line(text).split(";")))


def write_grades_csv(book: Gradebook, name: str) -> None:
    table = io.StringIO()
    csv.writer(table).writerows(_rows(book))
    # Without a byte-order mark, Excel misreads a name such as Zoë.
    with book.store.writing(name, "utf-8" if table.getvalue().isascii() else "utf-8-sig") as file:
        file.write(table.getvalue())


def _rows(book: Gradebook) -> Iterable[list[str]]:
    columns = score_columns(book.policy)
    more = ["adjustments"] if book.policy.students or book.policy.late_per_day else []
    yield ["student", "score", "max_score", "status", *columns, "late", "lms_id", "flags", *more]
    for result in book:
        cells = score_cells(result)
        yield [
            spreadsheet_text(result.student),
            number(result.score),
            number(result.max_score),
            result.status.value,
            *(cells.get(column, "") for column in columns),
            "late" if result.receipt.late else "",
            spreadsheet_text(result.receipt.lms_id or ""),
            " ".join(flags_of(result)),
            *(spreadsheet_text(" ".join(adjustments_of(result))) for _ in more),
        ]
