"""`cardwright ratchet`."""

from pathlib import Path

import click

from cardwright.analysis.queries.ratchet import RatchetChange, RatchetResult, run_ratchet
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.projects import aiming_options, chosen_project, games_in_reach
from cardwright.course.registry import own_games
from cardwright.support.errors import ExitCode
from cardwright.support.files import shown_path
from cardwright.support.text import counted, printable

_EMPTY = '{"format": 1, "unsupported": {}, "divergent": {}, "approximations": {}}'


@click.command(cls=Command)
@click.option(
    "--file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read this list, and not ratchet.json.",
)
@aiming_options
@json_option
def ratchet(file: Path | None, folder: Path | None, reference: bool, as_json: bool) -> None:
    """Load every card, play the scenarios in tests/, and compare the failures with ratchet.json.

    One list serves every game. Exits with 1 if something fails that is not listed, or if
    something listed no longer fails. If the list has an "unread" table, a parameter that changes
    no scenario's outcome is a failure too.
    """
    games = [*games_in_reach(folder, reference), *(() if reference else own_games())]
    first, *others = (chosen_project(folder, reference, game) for game in games)
    for project in (first, *others):
        project.left_out.require_none()  # It answers for every card.
    outcome = run_ratchet(first, file, others)
    listed = outcome.listed
    if as_json:
        tables = {table: value for table, value in vars(listed).items() if table != "lines"}
        counts = {key: getattr(outcome, key) for key in ("cards", "scenarios", "waiting")}
        changes = [vars(change) for change in outcome.changes]
        print_json({"format": 1, "holds": outcome.holds, **counts, **tables, "changes": changes})
    else:
        for change in outcome.changes:
            _show(change, shown_path(outcome.file))
        _summarise(outcome)
    if not outcome.holds:
        raise click.exceptions.Exit(ExitCode.FAILED)


def _show(change: RatchetChange, file: str) -> None:
    if change.action == "add":
        heading = click.style("New failure", fg="red", bold=True)
        advice = f'Fix it, or add this line to "{change.table}" in {file}, with your reason:'
    else:
        heading = click.style("Out of date", fg="yellow", bold=True)
        advice = f'Remove this line from "{change.table}", at {file}:{change.line_number}:'
    lines = [change.key, change.why, advice, f"    {change.line}"]
    click.echo(f"{heading}  " + printable("\n  ".join(lines)) + "\n")


def _summarise(outcome: RatchetResult) -> None:
    listed = outcome.listed
    if outcome.changes and not outcome.file.exists():
        click.echo(f"There is no {shown_path(outcome.file)} yet. It starts as:\n  {_EMPTY}\n")
    waiting = f" ({outcome.waiting} waiting for a card to load)" if outcome.waiting else ""
    unread = "" if listed.unread is None else f", {len(listed.unread)} unread"
    click.echo(
        f"Tried {counted(outcome.cards, 'card')} and {counted(outcome.scenarios, 'scenario')}"
        f"{waiting}. Listed: {len(listed.unsupported)} unsupported, {len(listed.divergent)} "
        f"divergent, {counted(len(listed.approximations), 'approximation')}{unread}."
    )
    if outcome.holds:
        click.secho("The ratchet holds.", fg="green", bold=True)
    else:
        wrong = counted(len(outcome.changes), "line")
        click.secho(f"The ratchet does not hold: {wrong} to add or remove.", fg="red", bold=True)
