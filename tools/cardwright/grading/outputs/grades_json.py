"""`grades.json`: every student's whole result, one to a line."""

import json

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.course_pin import course_version
from cardwright.grading.result import FORMAT


def write_grades_json(book: Gradebook, name: str) -> None:
    heading = {
        "format": FORMAT,
        "course_version": course_version(),
        "modules": book.policy.modules,
        "max_score": book.policy.max_score,
        "ignored": book.ignored,
    }
    with book.store.writing(name) as file:
        file.write(json.dumps(heading).removesuffix("}") + ', "students": [')
        for index, result in enumerate(book):
            file.write((",\n" if index else "\n") + json.dumps(result.to_json()))
        file.write("\n]}\n")
