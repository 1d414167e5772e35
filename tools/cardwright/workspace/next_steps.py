"""What to tell a learner besides the results: the next step, and anything odd in the workspace."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardwright.checking.progress import Progress
from cardwright.course.layout import COURSE
from cardwright.course.modules import Module, all_modules, find_module
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record

FUZZ = "cardwright fuzz"


@dataclass(frozen=True)
class Step:
    command: str
    purpose: str


def next_steps(progress: Progress, record: Record) -> list[Step]:
    """What to do now, the likeliest first. Only `fuzz` is left once the course is finished."""
    if progress.failing_stage is not None:
        return _steps_for_a_failure(progress, record)
    current = find_module(record.current_module)
    if progress.modules[-1] != current:
        everything = Step("cardwright check", f"checks everything through module {current.label}")
        return [everything, *_optional_steps(progress)]
    if (number := record.open_drop) is not None:
        card = find_module(number).drop.card
        return [
            Step("cardwright expansion-check", f"once you have written {card} in cards/"),
            Step(f"cardwright drop {number:02d} --finish", "once that passes"),
        ]
    steps = []
    if drop_state(record, current.number) != "finished":
        steps.append(Step(f"cardwright drop {current.label}", "a new card, and no new code"))
    elif following := next((each for each in all_modules() if each.number > current.number), None):
        steps.append(Step(f"cardwright start-module {following.label}", following.title))
    if not current.exercise:
        first = ", before the drop" if drop_state(record, current.number) != "finished" else ""
        steps.append(Step(FUZZ, f"tries cards that you have not seen{first}"))
    return [*steps, *_optional_steps(progress)]


def _optional_steps(progress: Progress) -> list[Step]:
    exercises = [
        Step(f"cardwright check {each.label} --only", f"not finished: {each.title}")
        for each in progress.unfinished_exercises
    ]
    return exercises + [
        Step(
            f"pytest -k test_{each.module.label}_{each.stage.number}_",
            f"optional: {each.stage.title}",
        )
        for each in progress.unfinished_options
    ]


def _steps_for_a_failure(progress: Progress, record: Record) -> list[Step]:
    if progress.load_failure:
        steps = [Step("cardwright check", "once the engine loads")]
    else:
        steps = [Step("cardwright hint", "if you are stuck")]
    result = progress.first_failure
    if result and result.status in ("wrong", "crashed") and not progress.load_failure:
        name = result.name.rpartition("::")[2].partition("[")[0]
        if " " not in name:
            debug = "; add --pdb to debug" if progress.in_python else ""
            steps.append(Step(f"pytest -k {name}", f"runs it alone{debug}"))
    if (number := record.open_drop) is not None:
        restart = f"cardwright drop {number:02d} --restart"
        steps.append(Step(restart, "if the engine must change: a drop is open"))
    return steps


def drop_state(record: Record, module: int) -> str:
    drop = record.drops.get(module)
    if drop is None:
        return "not-opened"
    if drop.base is None:
        return "restarted"
    return "open" if drop.is_open else "finished"


def differing_tests(workspace: Workspace, modules: Sequence[Module]) -> list[str]:
    """The workspace's copies of the course's tests that are missing, or are not the course's."""
    names = (
        file.relative_to(COURSE).as_posix()
        for module in modules
        for stage in module.stages
        for file in (*stage.test_files, *stage.scenario_files)
    )
    return [
        f"course/{name}"
        for name in names
        if _lines(workspace.course / name) != _lines(COURSE / name)
    ]


def _lines(file: Path) -> list[bytes] | None:
    try:
        return file.read_bytes().splitlines()
    except OSError:
        return None
