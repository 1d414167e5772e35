"""Words and numbers that every output shares."""

from cardwright.grading.policy import Policy, drop_column, module_column, surprise_column
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    ModuleResult,
    Similarity,
    StudentResult,
    SurpriseResult,
)


def number(points: float | None) -> str:
    return "" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


def score_columns(policy: Policy) -> list[str]:
    course = [name(n) for n in policy.modules for name in (module_column, drop_column)]
    return course + [surprise_column(each.drop.name) for each in policy.surprises]


def score_cells(result: StudentResult) -> dict[str, str]:
    """Column -> its points, or the reason that it has none. A student with no score has none."""
    return {
        **{module_column(each.module): module_cell(each) for each in result.modules},
        **{drop_column(each.module): drop_cell(each) for each in result.drops},
        **{surprise_column(each.name): module_cell(each) for each in result.surprises},
    }


def module_cell(module: ModuleResult | SurpriseResult) -> str:
    return "cannot verify" if module.basis is Basis.CANNOT_VERIFY else number(module.points)


def drop_cell(drop: DropResult) -> str:
    judged = drop.status in (DropStatus.PASSED, DropStatus.FAILED)
    return number(drop.points) if judged else drop.status.replace("-", " ")


def likeness(found: Similarity | None) -> dict[str, str]:
    """Each flag of similarity, with what it says. These are for the instructor alone."""
    if found is None:
        return {}
    messages = {
        "like-reference": f"{found.undeclared or 0:.0%} of the engine matches the reference.",
        "like-classmate": f"{found.classmate or 0:.0%} of the engine matches {found.nearest}'s.",
    }
    return {kind: messages[kind] for kind in found.flags}


def flag_kinds(result: StudentResult) -> list[str]:
    return list(dict.fromkeys(flag.kind for flag in result.flags))
