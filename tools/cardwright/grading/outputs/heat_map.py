"""The student-by-stage grid of the class page, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.course.modules import find_module
from cardwright.grading.policy import (
    Policy,
    drop_column,
    module_column,
    surprise_column,
    unseen_column,
)
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    PlayOutcome,
    StudentResult,
    TestOutcome,
)

# A failed drop's `cause` -> what its cell says, and what the page's legend says of that.
DROP_CAUSES = {
    "edited": ("edit", "the engine was edited during the drop"),
    "engine": ("bug", "the card is right, and the engine plays it wrongly"),
    "card": ("card", "the card is missing, invalid or wrong"),
    "tests": ("test", "the student's own tests fall short"),
}


@dataclass(frozen=True)
class Column:
    group: str
    label: str
    title: str
    # A module and a stage, a module and None for its drop, or a column of grades.csv.
    key: tuple[int, int | None] | str

    @property
    def heading(self) -> str:
        """What it is called where its label does not stand beside it."""
        is_stage = isinstance(self.key, tuple) and self.key[1] is not None
        return f"Stage {self.label}: {self.title}" if is_stage else self.title

    @property
    def anchor(self) -> str:
        """The id of this column's part of a student's page."""
        if isinstance(self.key, str):
            return self.key
        module, stage = self.key
        return drop_column(module) if stage is None else stage_anchor(module, stage)


@dataclass(frozen=True)
class Cell:
    text: str = ""
    # None if the student's own work was not tested, which is not the same as failing.
    share: float | None = None

    @property
    def shade(self) -> str:
        """The class that colours it: `h0` is the worst, and `h5` a pass."""
        return "" if self.share is None else f"h{int(self.share * 5)}"

    @property
    def needs_a_look(self) -> bool:
        return bool(self.text) and self.share != 1


_NOT_ATTEMPTED = Cell("\N{MIDDLE DOT}")


def stage_anchor(module: int, stage: int) -> str:
    return f"{module_column(module)}_{stage}"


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
        columns.append(Column("Surprise", "S", f"{drop.name} (module {drop.module:02d})", key))
    return columns


def cells_of(result: StudentResult, columns: list[Column]) -> list[Cell]:
    cells: dict[object, Cell] = {}
    for module in result.modules:
        for stage in find_module(module.module).stages:
            tests = [test for test in module.tests if test.stage == stage.number]
            cell = _tested(module.basis, *_counts(tests))
            is_left = stage.optional and cell.share == 0
            cells[module.module, stage.number] = _NOT_ATTEMPTED if is_left else cell
    cells |= {(drop.module, None): _drop_cell(drop) for drop in result.drops}
    cells |= {
        surprise_column(e.name): _tested(e.basis, *_counts(e.plays)) for e in result.surprises
    }
    cells |= {unseen_column(e.module): _tested(e.basis, e.passed, e.cells) for e in result.unseen}
    return [cells.get(column.key, Cell()) for column in columns]


def graded_cell(share: float) -> Cell:
    return Cell("\N{CHECK MARK}" if share == 1 else str(min(99, round(100 * share))), share)


def _drop_cell(drop: DropResult) -> Cell:
    if drop.status is DropStatus.CANNOT_VERIFY:
        return Cell("?")
    if drop.status is DropStatus.NOT_ATTEMPTED:
        return _NOT_ATTEMPTED
    if drop.answer_used:
        return Cell("a")
    if drop.status is DropStatus.FAILED and drop.cause in DROP_CAUSES:
        return Cell(DROP_CAUSES[drop.cause][0], drop.partial_credit)
    return graded_cell(drop.status is DropStatus.PASSED)


def _counts(outcomes: Sequence[TestOutcome | PlayOutcome]) -> tuple[int, int]:
    return sum(each.passed for each in outcomes), len(outcomes)


def _tested(basis: Basis, passed: int, tried: int) -> Cell:
    if basis is Basis.CANNOT_VERIFY:
        return Cell("?")
    if basis is Basis.CAUGHT_UP and not passed:
        return Cell("c")
    return graded_cell(passed / tried) if tried else Cell()
