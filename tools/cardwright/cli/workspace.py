"""`init`, `start-module`, `reset`, `update` and `catch-up`."""

import os
import shlex
import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from cardwright.cli.base import Command
from cardwright.course.modules import find_module
from cardwright.course.workshops import Workshop
from cardwright.engines.engine_toml import track_launchers
from cardwright.support.text import printable
from cardwright.workspace import modules as progress
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.handout import lesson_path
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record_file import read_record
from cardwright.workspace.report import Advice, Report


@click.command(cls=Command)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--track",
    type=click.Choice(list(track_launchers())),
    default="python",
    show_default=True,
    help="The language of the starter.",
)
def init(folder: Path, track: str) -> None:
    """Make a workspace in DIR, a new or empty folder, and start module 01."""
    workspace, first = create_workspace(folder, track), find_module(1)
    quoted = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
    guide = "README.md" if track == "python" else "README.md, src/README.md"
    install = "npm install\n" if (workspace.root / "package.json").is_file() else ""
    print_report(
        Report(
            done=[
                f"Made a workspace in {workspace.root}, with a git repository of its own.",
                f"Started module {first.label}, {first.title}.",
            ],
            next_step=Advice(
                f"Read {guide} and {lesson_path(first)} there, then run the tests:",
                f"cd {quoted}\n{install}cardwright check",
            ),
        )
    )


@click.command("start-module", cls=Command)
@click.argument("module", metavar="NN")
def start_module(module: str) -> None:
    """Hand out the lessons, cards and tests through module NN (4, 04 or effects).

    It commits your work first, and finishes a drop that is open. It never changes src/.
    """
    print_report(progress.start_module(find_workspace(), find_module(module).number))


@click.command(cls=Command)
def reset() -> None:
    """Put src/ back as it was at the start of the current module.

    What is there now is committed first, and one printed command brings it back. Your cards,
    tests and notes stay, and so does a game of your own.
    """
    print_report(progress.reset(find_workspace()))


@click.command(cls=Command)
def update() -> None:
    """Bring in the installed course's newer files, and any that are missing.

    Upgrade cardwright first. A course file that you edited is committed before it is replaced.
    """
    print_report(progress.update(find_workspace()))


@click.command("catch-up", cls=Command)
@click.argument("module", metavar="[NN]", required=False)
@click.option(
    "--undo", is_flag=True, help="Go back to the engine you had before the last catch-up."
)
def catch_up(module: str | None, undo: bool) -> None:
    """Replace src/ with the reference engine as it stands at the end of module NN.

    Your own engine is committed first, and the catch-up is recorded: a grader scores the modules
    through NN on your own engine. For Python only, since the reference is in Python.
    """
    from cardwright.workspace import catching_up

    number = None if module is None else find_module(module).number
    if undo:
        print_report(catching_up.undo_catch_up(find_workspace(), number))
    elif number is None:
        raise click.UsageError("Say which module to catch up to, as in `cardwright catch-up 04`.")
    else:
        print_report(catching_up.catch_up(find_workspace(), number))


def print_report(report: Report) -> None:
    for sentence in report.done:
        click.echo(_wrapped(sentence))
    if report.finished_drop is not None:
        _print_verdict(report.finished_drop)
    print_workshops(report.new_workshops)
    step = report.next_step
    for advice in (*report.ways_back, Advice(f"Next: {step.text}", step.command)):
        print_advice(advice)


def print_workshops(workshops: Sequence[Workshop]) -> None:
    if workshops:
        click.echo("\nMake it yours, when you like. Workshops are not graded:")
    for each in workshops:
        click.echo(f"  {each.title}: {each.page_path}")


def print_advice(advice: Advice, colour: str | None = None) -> None:
    click.echo()
    click.secho(_wrapped(advice.text), fg=colour)
    # Never wrapped, so that it can be pasted.
    for line in advice.command.splitlines():
        click.secho(f"  {printable(line)}", bold=True)


def _print_verdict(number: int) -> None:
    from cardwright.workspace.expansion.finished import finished_drops

    workspace, label = find_workspace(), f"{number:02d}"
    outcome = finished_drops(workspace, read_record(workspace.root), only=number).get(number)
    if outcome is None:  # Another command has restarted it already.
        return
    details = f"cardwright expansion-check --module {label}"
    if outcome.status == "passed":
        click.secho(_wrapped(f"Drop {label} PASSED. {outcome.summary}"), fg="green")
    elif outcome.status == "failed":
        print_advice(Advice(f"Drop {label} FAILED. {outcome.summary} To see why:", details), "red")
        redo = f"cardwright drop {label} --restart\ncardwright drop {label}"
        print_advice(Advice("Later edits do not count. To do it again, at no cost:", redo))
    elif outcome.status == "cannot-verify":
        print_trouble(f"Drop {label} CANNOT BE VERIFIED. {outcome.summary}", outcome.remedy)


def print_trouble(cause: str, fix: str) -> None:
    """A `fix` is a sentence, and then any commands, a line each."""
    text, *commands = fix.split("\n")
    print_advice(Advice(f"{cause} {text}", "\n".join(map(str.strip, commands))), "yellow")


def _wrapped(text: str) -> str:
    if not sys.stdout.isatty():
        return printable(text)
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(printable(text), width, break_long_words=False, break_on_hyphens=False)
