"""The student-by-stage grid of the class page, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.course.modules import find_module
from cardwright.grading.policy import Policy
from cardwright.grading.result import Basis, DropStatus, PlayOutcome, StudentResult, TestOutcome


@dataclass(frozen=True)
class Column:
    group: str
    label: str
    title: str
    # A module and a stage, a module and None for its drop, or a surprise drop's name.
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
        columns.append(Column(group, "D", f"Drop: {module.drop.card}", (module.number, None)))
    for drop in (each.drop for each in policy.surprises):
        columns.append(Column("Surprise", drop.name, f"Module {drop.module:02d}", drop.name))
    return columns


def cells_of(result: StudentResult, columns: list[Column]) -> list[Cell]:
    cells: dict[object, Cell] = {}
    for module in result.modules:
        for stage in find_module(module.module).stages:
            tests = [test for test in module.tests if test.stage == stage.number]
            cells[module.module, stage.number] = _tested(module.basis, tests)
    for drop in result.drops:
        if drop.status in (DropStatus.CANNOT_VERIFY, DropStatus.NOT_ATTEMPTED):
            cell = Cell("?" if drop.status is DropStatus.CANNOT_VERIFY else "\N{MIDDLE DOT}")
        else:
            cell = Cell("a") if drop.answer_used else graded_cell(drop.status is DropStatus.PASSED)
        cells[drop.module, None] = cell
    cells |= {each.name: _tested(each.basis, each.plays) for each in result.surprises}
    return [cells.get(column.key, Cell()) for column in columns]


def graded_cell(share: float) -> Cell:
    return Cell("\N{CHECK MARK}" if share == 1 else str(min(99, round(100 * share))), share)


def _tested(basis: Basis, outcomes: Sequence[TestOutcome | PlayOutcome]) -> Cell:
    if basis is Basis.CANNOT_VERIFY:
        return Cell("?")
    if basis is Basis.CAUGHT_UP and not any(each.passed for each in outcomes):
        return Cell("c")
    return graded_cell(sum(e.passed for e in outcomes) / len(outcomes)) if outcomes else Cell()
