"""The student-by-stage grid of the class page, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.course.modules import find_module
from cardwright.grading.policy import Policy, surprise_column, unseen_column
from cardwright.grading.result import Basis, DropStatus, PlayOutcome, StudentResult, TestOutcome


@dataclass(frozen=True)
class Column:
    group: str
    label: str
    title: str
    # A module and a stage, a module and None for its drop, or a column of grades.csv.
    key: tuple[int, int | None] | str


@dataclass(frozen=True)
class Cell:
    text: str = ""
    # None if the student's own work was not tested, which is not the same as failing.
    share: float | None = None


def columns_of(policy: Policy) -> list[Column]:
    columns = []
    for module in map(find_module, policy.modules):
        group = f"{module.label} {module.title}"
        for stage in module.stages:
            title = stage.title + " (optional)" * stage.optional
            columns.append(Column(group, str(stage.number), title, (module.number, stage.number)))
        if module.number in policy.unseen_modules:
            columns.append(Column(group, "U", "Unseen cases", unseen_column(module.number)))
        columns.append(Column(group, "D", f"Drop: {module.drop.card}", (module.number, None)))
    for drop in (each.drop for each in policy.surprises):
        key = surprise_column(drop.name)
        columns.append(Column("Surprise", drop.name, f"Module {drop.module:02d}", key))
    return columns


def cells_of(result: StudentResult, columns: list[Column]) -> list[Cell]:
    cells: dict[object, Cell] = {}
    for module in result.modules:
        for stage in find_module(module.module).stages:
            tests = [test for test in module.tests if test.stage == stage.number]
            cells[module.module, stage.number] = _tested(module.basis, *_counts(tests))
    for drop in result.drops:
        if drop.status in (DropStatus.CANNOT_VERIFY, DropStatus.NOT_ATTEMPTED):
            cell = Cell("?" if drop.status is DropStatus.CANNOT_VERIFY else "\N{MIDDLE DOT}")
        else:
            cell = Cell("a") if drop.answer_used else graded_cell(drop.status is DropStatus.PASSED)
        cells[drop.module, None] = cell
    cells |= {
        surprise_column(e.name): _tested(e.basis, *_counts(e.plays)) for e in result.surprises
    }
    cells |= {unseen_column(e.module): _tested(e.basis, e.passed, e.cells) for e in result.unseen}
    return [cells.get(column.key, Cell()) for column in columns]


def graded_cell(share: float) -> Cell:
    return Cell("\N{CHECK MARK}" if share == 1 else str(min(99, round(100 * share))), share)


def _counts(outcomes: Sequence[TestOutcome | PlayOutcome]) -> tuple[int, int]:
    return sum(each.passed for each in outcomes), len(outcomes)


def _tested(basis: Basis, passed: int, tried: int) -> Cell:
    if basis is Basis.CANNOT_VERIFY:
        return Cell("?")
    if basis is Basis.CAUGHT_UP and not passed:
        return Cell("c")
    return graded_cell(passed / tried) if tried else Cell()
