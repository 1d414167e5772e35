"""The files that a grading run leaves. To add a format, add its writer to `WRITERS`."""

from collections.abc import Callable

from cardwright.grading.gradebook import Gradebook
from cardwright.grading.outputs.feedback import write_feedback
from cardwright.grading.outputs.grades_csv import write_grades_csv
from cardwright.grading.outputs.grades_json import write_grades_json

# A file or folder in the output folder -> what writes it, given that name.
WRITERS: dict[str, Callable[[Gradebook, str], None]] = {
    "grades.csv": write_grades_csv,
    "grades.json": write_grades_json,
    "feedback": write_feedback,
}
