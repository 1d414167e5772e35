"""`drop`."""

import click

from cardwright.checking.progress import measure_progress
from cardwright.cli.base import Command
from cardwright.cli.workspace import print_advice, print_report
from cardwright.course.modules import engine_modules_through, find_module
from cardwright.engines.launch import engine_spec
from cardwright.support.errors import CardwrightError
from cardwright.workspace.drops import finish_drop, open_drop, restart_drop
from cardwright.workspace.locate import Workspace, find_workspace
from cardwright.workspace.record import read_record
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
        if read_record(workspace.root).open_drop == number:
            _warn_if_check_fails(workspace, number)


def _warn_if_check_fails(workspace: Workspace, number: int) -> None:
    click.echo("Making sure that `cardwright check` passes on this engine ...")
    try:
        spec = engine_spec(workspace.root)
        modules = [find_module(each) for each in engine_modules_through(number)]
        progress = measure_progress(spec, modules, stop_at_failing_stage=True)
    except CardwrightError as error:
        trouble = f"cannot run. {error.cause}"
    else:
        if (stuck := progress.failing_stage) is None:
            return
        trouble = f"fails at module {stuck.module.label}, stage {stuck.stage.number}."
    warning = (
        f"Warning: `cardwright check` {trouble} The drop cannot pass on this engine, and the "
        "engine may not change while it is open. To fix the engine first:"
    )
    print_advice(Advice(warning, f"cardwright drop {number:02d} --restart"), "yellow")
