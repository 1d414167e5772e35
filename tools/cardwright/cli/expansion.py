"""`cardwright expansion-check`, which is also installed on its own, and `put-back`."""

from pathlib import Path

import click

from cardwright.cli.base import Command, json_option, print_json


@click.command("expansion-check", cls=Command)
@click.argument("workspace", required=False, type=click.Path(path_type=Path))
@click.argument("commit", required=False)
@click.option("--module", metavar="NN", help="Which drop. Default: the open one, else the latest.")
@json_option
def expansion_check(
    workspace: Path | None, commit: str | None, module: str | None, as_json: bool
) -> None:
    """Was the drop's card added without touching the engine?

    WORKSPACE defaults to the current one, and COMMIT to the base that `cardwright drop` recorded.
    Nothing in the workspace is changed. Exits with 0 if it passed, 1 if it failed, and 3 if the
    history that it needs is missing.
    """
    from cardwright.course.modules import find_module
    from cardwright.workspace.expansion import check
    from cardwright.workspace.expansion.report import describe
    from cardwright.workspace.locate import find_workspace

    number = None if module is None else find_module(module).number
    verdict = check.expansion_check(workspace or find_workspace().root, number, commit)
    if as_json:
        print_json(verdict.as_json())
    else:
        click.echo(describe(verdict))
    raise SystemExit(int(verdict.exit_code))


@click.command("put-back", cls=Command)
@click.option("--undo", is_flag=True, help="Bring back what the last put-back replaced.")
def put_back(undo: bool) -> None:
    """Return src/ to what it was at the open drop's base.

    Your version is committed first. Cards, tests, notes and ignored files are left alone.
    """
    from cardwright.cli.workspace import print_report
    from cardwright.workspace import putting_back
    from cardwright.workspace.locate import find_workspace

    print_report((putting_back.undo_put_back if undo else putting_back.put_back)(find_workspace()))
