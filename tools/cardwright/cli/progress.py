"""How `check` and `status` print stages and next steps."""

import sys
from collections.abc import Sequence

import click

from cardwright.checking.progress import Progress, StageProgress
from cardwright.course.modules import Module
from cardwright.support.text import one_of
from cardwright.workspace.next_steps import FUZZ, Step

_TITLE_WIDTH = 50
_DONE = click.style("✓", fg="green")
_LATER = click.style("·", dim=True)


def print_module(progress: Progress, module: Module, note: str = "") -> None:
    """The module that needs work lists its stages. Any other takes one line."""
    stages = progress.stages(module)
    title = f"{module.label} {module.title}"
    focus = progress.failing_stage.module if progress.failing_stage else progress.modules[-1]
    if module != focus:
        skipped = [each for each in stages if each.stage.optional and not each.passed]
        counted = [each for each in stages if each not in skipped]
        passed = sum(stage.tests_passed for stage in counted)
        count = _count(passed, sum(len(stage.results) for stage in counted))
        numbers = one_of((each.stage.number for each in skipped), "and") if skipped else ""
        noun = "stages" if len(skipped) > 1 else "stage"
        notes = [f"optional {noun} {numbers} not done"] if skipped else []
        if module in progress.unfinished_exercises:
            notes.append("exercise not finished")
        mark = _DONE if progress.module_passed(module) else _LATER
        _print_row(mark, title, count, " ".join([*notes, note]))
        return
    print_heading(module, note)
    print_stages(progress, stages)


def print_heading(module: Module, note: str = "") -> None:
    title = click.style(f"{module.label} {module.title}", bold=True)
    click.echo(f"  {title}   {note}".rstrip())


def print_stages(progress: Progress, stages: Sequence[StageProgress]) -> None:
    for stage in stages:
        _print_stage(stage, is_next=stage == progress.failing_stage)


def _print_stage(stage: StageProgress, is_next: bool) -> None:
    if stage.passed:
        mark = _DONE
    elif is_next and stage.state == "not-started":
        mark = click.style("→", fg="yellow")
    elif is_next:
        mark = click.style("✗", fg="red")
    else:
        mark = _LATER
    notes = ["optional"] if stage.stage.optional else []
    if stage.state in ("not-started", "not-run"):
        notes.append(stage.state.replace("-", " "))
    title = f"Stage {stage.stage.number}: {stage.stage.title}"
    count = _count(stage.tests_passed, len(stage.results))
    _print_row(f"   {mark}", title, count, ", ".join(notes), _TITLE_WIDTH - 3)


def print_passing_note(text: str) -> None:
    """On a terminal, a line that the next one writes over."""
    if sys.stderr.isatty():
        click.echo(f"\r{text:<70}\r", nl=False, err=True)


def print_tally(title: str, passed: int, tried: int) -> None:
    mark = _DONE if passed == tried else click.style("✗", fg="red")
    _print_row(mark, title, f"{passed:>4}/{tried}", "")


def _count(passed: int, tests: int) -> str:
    return f"{passed:>2}/{tests:<2}"


def _print_row(mark: str, title: str, count: str, note: str, width: int = _TITLE_WIDTH) -> None:
    click.echo(f"{mark} {title:<{width}} {count}  {note}".rstrip())


def print_steps(steps: Sequence[Step]) -> None:
    if all(step.command == FUZZ for step in steps):
        click.secho("\nThat was the last module. Well played.", fg="green")
    if not steps:
        return
    click.secho("\nNext", bold=True)
    width = max(len(step.command) for step in steps)
    for step in steps:
        click.echo(f"  {click.style(step.command.ljust(width), fg='cyan')}   {step.purpose}")
