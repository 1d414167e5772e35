"""The files that a grading run leaves. To add a format, add its writer to `WRITERS`."""

from collections.abc import Callable

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.class_page import write_class_page
from cardwright.grading.outputs.feedback_files import FOLDER as FEEDBACK
from cardwright.grading.outputs.feedback_files import write_feedback
from cardwright.grading.outputs.grades_csv import write_grades_csv
from cardwright.grading.outputs.grades_json import write_grades_json
from cardwright.grading.outputs.junit import write_junit
from cardwright.grading.outputs.lms_imports import write_import, write_unmatched
from cardwright.grading.outputs.similarity_csv import write_similarity
from cardwright.grading.outputs.student_pages import FOLDER as STUDENTS
from cardwright.grading.outputs.student_pages import write_student_pages

# A file or folder in the output folder -> what writes it, given that name. Moodle's import and
# the students' pages quote the feedback, so that comes first.
WRITERS: dict[str, Callable[[Gradebook, str], None]] = {
    "grades.csv": write_grades_csv,
    "grades.json": write_grades_json,
    FEEDBACK: write_feedback,
    "junit.xml": write_junit,
    "similarity.csv": write_similarity,
    "canvas-import.csv": write_import,
    "moodle-import.csv": write_import,
    "unmatched.csv": write_unmatched,
    STUDENTS: write_student_pages,
    "class.html": write_class_page,
}
