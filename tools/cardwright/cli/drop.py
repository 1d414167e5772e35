"""`drop`."""

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_advice, print_report
from cardwright.course.modules import find_module
from cardwright.support.errors import CardwrightError
from cardwright.workspace.drops import finish_drop, open_drop, restart_drop
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.measuring import Measurer
from cardwright.workspace.record_file import read_record
from cardwright.workspace.report import Advice


@click.command(cls=Command)
@click.argument("module", metavar="NN")
@click.option("--answer", is_flag=True, help="Also copy the reference card in. This is recorded.")
@click.option("--restart", is_flag=True, help="Set the card aside, so that you can fix the engine.")
@click.option("--finish", is_flag=True, help="Commit, end the drop, and give its verdict.")
def drop(module: str, answer: bool, restart: bool, finish: bool) -> None:
    """Open module NN's Expansion Drop: a card to add with no change to the engine.

    It hands out the brief and the test, commits, and records that commit as the base that
    expansion-check compares your work with.
    """
    if answer + restart + finish > 1:
        raise click.UsageError("Give only one of --answer, --restart and --finish.")
    workspace, number = find_workspace(), find_module(module).number
    if restart:
        print_report(restart_drop(workspace, number))
    elif finish:
        print_report(finish_drop(workspace, number))
    else:
        print_report(open_drop(workspace, number, answer))
        if read_record(workspace.root).open_drop == number and not find_module(number).exercise:
            _warn_if_module_fails(workspace, number)


def _warn_if_module_fails(workspace: Workspace, number: int) -> None:
    try:
        progress = Measurer(workspace).measure([find_module(number)])
    except CardwrightError as error:
        trouble = f"cannot run. {error.cause}"
    else:
        if (stuck := progress.failing_stage) is None:
            return
        trouble = f"fail at stage {stuck.stage.number}."
    warning = (
        f"Warning: the tests of module {number:02d} {trouble} The drop is judged on its card "
        "alone, but the card may need what fails. To mend the engine first, at no cost:"
    )
    print_advice(Advice(warning, f"cardwright drop {number:02d} --restart"), "yellow")
