"""What the terminal shows when a class has been graded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.lms_imports import import_remarks
from cardwright.grading.outputs.text import flags_of, number, why_not_graded
from cardwright.grading.result import (
    Basis,
    DropStatus,
    GradeStatus,
    ModuleResult,
    StudentResult,
    UnseenResult,
)
from cardwright.support.text import counted, one_line

_WIDEST_NAME = 40


def table(book: Gradebook) -> Iterator[str]:
    """Totals only, so that it fits a terminal however many modules there are."""
    rows = [["student", "score", "modules", "unseen", "drops", "notes"], *map(_row, book)]
    if not book.policy.unseen_modules:
        rows = [[*row[:3], *row[4:]] for row in rows]
    widths = [min(max(map(cell_len, column)), _WIDEST_NAME) for column in zip(*rows, strict=True)]
    for *cells, notes in rows:
        yield "  ".join([*map(set_cell_size, cells, widths), notes]).rstrip()


def remarks(book: Gradebook) -> Iterator[str]:
    """What the instructor has to act on, then the count."""
    statuses: Counter[GradeStatus] = Counter()
    for result in book:
        statuses[result.status] += 1
        if result.status is not GradeStatus.GRADED:
            yield why_not_graded(result)
        elif (result.score or 0) > result.max_score:
            yield one_line(f"{result.student} has a `score` above {number(result.max_score)}.")
    if statuses[GradeStatus.HELD]:
        yield (
            "A held student is in no import. Put the cause right and grade again, or release them "
            "with `score = POINTS` under `[students.NAME]` in the policy."
        )
    yield from map(one_line, book.remarks)
    for path in book.ignored:
        yield one_line(f"Passed over {path}, which is not a hand-in.")
    if alike := sum(bool(each.flags) for each in book.similarity.values()):
        engines = "1 engine is" if alike == 1 else f"{alike} engines are"
        yield f"{engines} much like the reference or another student's: see similarity.csv."
    yield from import_remarks(book)
    if book.kept:
        yield f"Kept {counted(book.kept, 'result')} from earlier runs, scored by this policy."
    reused = f" ({book.reused} unchanged since the last run)" if book.reused else ""
    yield f"Graded {statuses[GradeStatus.GRADED]} of {len(book.students)}{reused}."


def _points(parts: Sequence[ModuleResult | UnseenResult]) -> str:
    points, out_of = sum(e.points for e in parts), sum(e.max_points for e in parts)
    return f"{number(points)}/{number(out_of)}" if parts else "-"


def _row(result: StudentResult) -> list[str]:
    status = [] if result.status is GradeStatus.GRADED else [result.status.value]
    adjusted = ["adjusted"] if result.adjustments else []
    score = "-" if result.score is None else f"{number(result.score)}/{number(result.max_score)}"
    if not result.modules:
        said = ", ".join([*status, *adjusted, *flags_of(result)])
        return [one_line(result.student), score, "-", "-", "-", said]
    passed = sum(each.status is DropStatus.PASSED for each in result.drops)
    unverified = any(each.status is DropStatus.CANNOT_VERIFY for each in result.drops) or any(
        each.basis is Basis.CANNOT_VERIFY for each in result.modules
    )
    notes = [
        *status,
        *adjusted,
        *(["cannot verify"] if unverified else []),
        *flags_of(result),
        *(each.misconception.name for each in result.modules if each.misconception),
        *(f"drop {each.module:02d} failed" for each in result.drops if each.status == "failed"),
        *(
            f"surprise {each.name} failed"
            for each in result.surprises
            if not all(play.passed for play in each.plays)
        ),
    ]
    return [
        one_line(result.student),
        score,
        _points(result.modules),
        _points(result.unseen),
        f"{passed} of {len(result.drops)}",
        ", ".join(notes),
    ]
