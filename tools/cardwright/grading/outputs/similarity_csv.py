"""`similarity.csv`: for the instructor alone, since it names one student beside another."""

import csv

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.grades_csv import spreadsheet_text
from cardwright.grading.outputs.text import number

_HEADER = ("student", "reference", "reference_without_catch_up", "classmate", "nearest", "flags")


def write_similarity(book: Gradebook, name: str) -> None:
    with book.store.writing(name, "utf-8-sig") as file:
        table = csv.writer(file)
        table.writerow(_HEADER)
        for student in book.students:
            if found := book.similarity.get(student):
                shares = map(number, (found.reference, found.undeclared, found.classmate))
                nearest, flags = spreadsheet_text(found.nearest or ""), " ".join(found.flags)
                table.writerow([spreadsheet_text(student), *shares, nearest, flags])
