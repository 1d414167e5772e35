"""`cardwright hint`: the next hint for whatever is in the learner's way."""

from textwrap import indent

import click

from cardwright.checking.origin import origin_of_replays
from cardwright.checking.progress import Progress
from cardwright.cli.base import Command
from cardwright.cli.progress import print_steps
from cardwright.course.modules import find_module, modules_through
from cardwright.workspace.hints import Hints, drop_hints, reveal_next, stage_hints
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.measuring import Measurer
from cardwright.workspace.next_steps import next_steps
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record


@click.command(cls=Command)
def hint() -> None:
    """Show the next hint for the first failing stage, or else for the open drop.

    There are three: a nudge, the approach, and the answer. You are warned before the last.
    """
    workspace = find_workspace()
    record = read_record(workspace.root)
    modules = modules_through(record.current_module)
    progress = Measurer(workspace).measure(modules, stop_at_failure=True)
    hints = _hints_needed(progress, record)
    if hints is None:
        click.echo("Every stage passes, so there is nothing to hint at.")
        print_steps(next_steps(progress, record))
    elif progress.load_failure:
        # The stage's hints would be spent on a problem that they are not about.
        click.echo("Your engine does not load. `cardwright check` shows what to put right first.")
    else:
        _print_hints(hints, reveal_next(workspace, hints))


def _hints_needed(progress: Progress, record: Record) -> Hints | None:
    if progress.passed and record.open_drop is not None:
        return drop_hints(find_module(record.open_drop))
    result = progress.first_failure
    if result and result.failure and result.failure.in_replay:
        # The scenario's own stage is about something that already works.
        module = origin_of_replays().module
        return stage_hints(module, module.stages[-1], progress.in_python)
    stuck = progress.failing_stage or next(iter(progress.unfinished_options), None)
    return stage_hints(stuck.module, stuck.stage, progress.in_python) if stuck else None


def _print_hints(hints: Hints, seen: int) -> None:
    click.secho(hints.subject, bold=True)
    total = len(hints.texts)
    for number, text in enumerate(hints.texts[:seen], start=1):
        again = " (seen before)" if number < seen else ""
        click.secho(f"\nHint {number} of {total}{again}", fg="cyan", dim=number < seen)
        if number < total:
            text = click.wrap_text(text.strip(), width=96, preserve_paragraphs=True)
        click.echo(indent(text, "  "))
    if seen == total - 1:
        click.secho(f"\n{hints.warning} Run `cardwright hint` again if you want it.", fg="yellow")
    elif seen < total:
        click.echo("\nRun `cardwright hint` again for the next one.")
