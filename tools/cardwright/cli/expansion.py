"""`cardwright expansion-check`, which is also installed on its own, and `put-back`."""

from pathlib import Path

import click

from cardwright.cli.base import Command, json_option, print_json
from cardwright.support.errors import BadInput


@click.command("expansion-check", cls=Command)
@click.argument("workspace", required=False, type=click.Path(path_type=Path))
@click.argument("commit", required=False)
@click.option("--module", metavar="NN", help="Which drop. Default: the open one, else the latest.")
@click.option(
    "--card", metavar="CARD", help="Judge this card of yours, by name or file, not a drop."
)
@click.option("--since", metavar="COMMIT", help="The same as giving COMMIT.")
@json_option
def expansion_check(
    workspace: Path | None,
    commit: str | None,
    module: str | None,
    card: str | None,
    since: str | None,
    as_json: bool,
) -> None:
    """Was the drop's card added without touching the engine?

    WORKSPACE defaults to the current one, and COMMIT to the base that `cardwright drop` recorded.
    Nothing in the workspace is changed. Exits with 0 if it passed, 1 if it failed, and 3 if the
    evidence that it needs is missing.

    With --card it judges any card in cards/, of any game, by your scenarios that play it. COMMIT
    then defaults to the last one without the card's file.
    """
    from cardwright.course.modules import find_module
    from cardwright.workspace.expansion import check
    from cardwright.workspace.expansion.report import describe
    from cardwright.workspace.locate import find_workspace

    if commit and since:
        raise BadInput("COMMIT and --since each name a commit.", "Give one of them.")
    if card is not None and module:
        raise BadInput("--card and --module each say what to judge.", "Give one of them.")
    if workspace and workspace.is_file():
        fix = f"For a card, run `cardwright expansion-check --card {workspace}`."
        raise BadInput(f"{workspace} is a file, and not a workspace.", fix)
    if card is not None:
        from cardwright.workspace.expansion.any_card import check_card

        if workspace and not workspace.is_dir():
            raise BadInput(f"There is no folder {workspace}.", "To name a commit, use --since.")
        verdict = check_card(find_workspace(workspace).root, card, commit or since)
    else:
        number = None if module is None else find_module(module).number
        verdict = check.expansion_check(workspace or find_workspace().root, number, commit or since)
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
