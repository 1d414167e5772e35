"""`drop`."""

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_report
from cardwright.course.modules import find_module
from cardwright.workspace.drops import finish_drop, open_drop, restart_drop
from cardwright.workspace.locate import find_workspace


@click.command(cls=Command)
@click.argument("module", metavar="NN")
@click.option("--answer", is_flag=True, help="Also copy the reference card in. This is recorded.")
@click.option("--restart", is_flag=True, help="Set the card aside, so that you can fix the engine.")
@click.option("--finish", is_flag=True, help="Commit, and record the end of the drop.")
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
