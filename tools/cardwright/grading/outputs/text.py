"""Words and numbers that every output shares."""

from cardwright.grading.policy import (
    Policy,
    drop_column,
    module_column,
    surprise_column,
    unseen_column,
)
from cardwright.grading.result import (
    GIVEN_UP,
    Basis,
    DropResult,
    DropStatus,
    GradeStatus,
    ModuleResult,
    Similarity,
    StudentResult,
    SurpriseResult,
    UnseenResult,
)
from cardwright.grading.skipped_tests import first_failure
from cardwright.support.text import counted, one_line

# The flag on a student whose only failures are in unseen cases.
ONLY_UNSEEN = "fails-only-unseen"
_CELLS_NAMED = 5


def number(points: float | None) -> str:
    return "" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


def score_columns(policy: Policy) -> list[str]:
    course = [name(n) for n in policy.modules for name in (module_column, drop_column)]
    surprises = [surprise_column(each.drop.name) for each in policy.surprises]
    return [*course, *surprises, *map(unseen_column, policy.unseen_modules)]


def score_cells(result: StudentResult) -> dict[str, str]:
    """Column -> its points, or the reason that it has none. A student with no score has none."""
    return {
        **{module_column(each.module): module_cell(each) for each in result.modules},
        **{drop_column(each.module): drop_cell(each) for each in result.drops},
        **{surprise_column(each.name): module_cell(each) for each in result.surprises},
        **{unseen_column(each.module): module_cell(each) for each in result.unseen},
    }


def module_cell(module: ModuleResult | SurpriseResult | UnseenResult) -> str:
    return "cannot verify" if module.basis is Basis.CANNOT_VERIFY else number(module.points)


def drop_cell(drop: DropResult) -> str:
    judged = drop.status in (DropStatus.PASSED, DropStatus.FAILED)
    return number(drop.points) if judged else drop.status.replace("-", " ")


def flags_of(result: StudentResult) -> dict[str, str]:
    """Each kind of flag, with what it says. Those of similarity are for the instructor alone."""
    found = {"late": " ".join(result.receipt.notes[-1:])} if result.receipt.late else {}
    for flag in result.flags:
        found[flag.kind] = f"{found.get(flag.kind, '')} {flag.message}".strip()
    return found | _only_unseen(result) | _likeness(result.similarity or Similarity())


def cells_passed(result: UnseenResult) -> str:
    return f"{result.passed} of {counted(result.cells, 'cell')}"


def failed_cell_lines(result: UnseenResult, most: int = _CELLS_NAMED) -> list[str]:
    """The first few, in words."""
    played = [each for each in result.failed if each.status != GIVEN_UP]
    lines = [f"{each.status}: {each.description}" for each in played[:most]]
    lines += [f"and {len(played) - most} more"] if played[most:] else []
    if left := len(result.failed) - len(played):
        lines.append(f"{counted(left, 'cell')} not played, since the engine kept timing out")
    return lines


def adjustments_of(result: StudentResult) -> list[str]:
    return [*result.adjustments, *([f"Comment: {result.comment}"] if result.comment else [])]


def cause_of(result: StudentResult) -> str:
    """Why a student is held or has no score, without any traceback."""
    return one_line(result.reason.partition("\n\n")[0])


def why_not_graded(result: StudentResult) -> str:
    state = "is held" if result.status is GradeStatus.HELD else f"has no score ({result.status})"
    return f"{one_line(result.student)} {state}: {cause_of(result)}"


def _only_unseen(result: StudentResult) -> dict[str, str]:
    failing = [each for each in result.unseen if each.failed]
    if not failing or any(first_failure(each) or not each.tests for each in result.modules):
        return {}
    count, first = sum(len(each.failed) for each in failing), failing[0]
    return {
        ONLY_UNSEEN: f"Passes every written test, and fails {counted(count, 'unseen cell')}. "
        f"The first is in module {first.module:02d}: {first.failed[0].description}."
    }


def _likeness(found: Similarity) -> dict[str, str]:
    messages = {
        "like-reference": f"{found.undeclared or 0:.0%} of the engine matches the reference.",
        "like-classmate": f"{found.classmate or 0:.0%} of the engine matches {found.nearest}'s.",
    }
    return {kind: messages[kind] for kind in found.flags}
