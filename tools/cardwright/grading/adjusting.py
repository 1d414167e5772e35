"""From saved results to final grades: lateness, partners, and the instructor's own scores.

No student code runs here, and the saved results stay whole, so any adjustment can be undone.
"""

from collections.abc import Iterator
from dataclasses import replace

from cardwright.grading.class_list import ClassList
from cardwright.grading.course_pin import course_version
from cardwright.grading.lateness import with_lateness
from cardwright.grading.policy import Adjustment, Policy
from cardwright.grading.rescoring import rescored
from cardwright.grading.result import GradeStatus, StudentResult
from cardwright.grading.skipped_test_names import check_skipped_cases
from cardwright.grading.store import Store
from cardwright.support.errors import CannotVerify


def adjust_class(class_list: ClassList, policy: Policy, store: Store) -> None:
    """Saves each student's final result, beside the one that grading found."""
    if any("[" in name for name in policy.skip_tests):
        check_skipped_cases(policy.skip_tests, set(_tests_run(class_list, store)))
    for name, student in class_list.students.items():
        saved = _saved(name, class_list, store)
        result = _final(name, saved, class_list, policy, store)
        store.save_adjusted(replace(result, comment=student.adjustment.comment), saved)


def _final(
    name: str, saved: StudentResult | None, class_list: ClassList, policy: Policy, store: Store
) -> StudentResult:
    student, sources = class_list.students[name], class_list.graded_as(name)

    def grade_of(source: str, own: Adjustment) -> StudentResult:
        theirs = class_list.students[source]
        work = saved if source == name else _saved(source, class_list, store)
        if work is None:
            work = StudentResult(source, receipt=theirs.receipt, course_version=course_version())
        score = theirs.adjustment.score if own.score is None else own.score
        terms = Adjustment(own.due or theirs.adjustment.due, score)
        return adjusted(rescored(work, policy), policy, terms)

    result, *others = (grade_of(source, student.adjustment) for source in sources)
    if sources[0] != name:
        ours = saved.receipt if saved else student.receipt
        receipt = replace(ours, late=result.receipt.late, notes=result.receipt.notes)
        result = replace(result, student=name, receipt=receipt).noting(
            f"This is the grade of the work that {sources[0]} handed in for the team."
        )
    if any((each.status, each.score) != (result.status, result.score) for each in others):
        return result.held(
            f"`partners` gives it the grades of {' and '.join(sorted(sources))}, which differ. "
            "Only the hand-in that counts should have `partners`."
        )
    return result


def adjusted(result: StudentResult, policy: Policy, terms: Adjustment) -> StudentResult:
    """Takes the late penalty, or puts the instructor's score in the total's place."""
    result = with_lateness(result, policy, terms.due, charge=terms.score is None)
    if terms.score is None:
        return result
    note = f"The instructor set the score to {terms.score:g}."
    if result.score is not None:
        note += f" The parts below come to {result.score:g}."
    elif result.reason:
        cause = result.reason.partition("\n\n")[0]
        note += f" The hand-in had no score: {cause}"
    score = round(terms.score, 2)
    return replace(result, status=GradeStatus.GRADED, reason="", score=score).noting(note)


def _saved(name: str, class_list: ClassList, store: Store) -> StudentResult | None:
    """With Moodle's times, which are kept so that a run without the worksheet has them too."""
    if not class_list.students[name].handed_in:
        return None
    if (saved := store.load(name)) is None:
        cause = f"The result for {name} has gone from {store.folder}."
        raise CannotVerify(cause, "Run the same command again.")
    for _, row in class_list.rows_of(name):
        if row.uploaded_at:
            times = replace(saved.receipt, uploaded_at=row.uploaded_at, extended_to=row.extended_to)
            return replace(saved, receipt=times)
    return saved


def _tests_run(class_list: ClassList, store: Store) -> Iterator[str]:
    for saved in filter(None, map(store.load, class_list.students)):
        yield from (test.id for module in saved.modules for test in module.tests)
