"""`cardwright export`: grading on Gradescope, and checking on GitHub Actions."""

import os
from pathlib import Path

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_report
from cardwright.support.errors import BadInput
from cardwright.support.text import printable
from cardwright.workspace.locate import find_workspace


@click.group()
def export() -> None:
    """Write a Gradescope autograder or a GitHub Actions workflow."""


@export.command(cls=Command)
@click.option("--through", metavar="NN", help="Grade modules 01 to NN, and their drops.")
@click.option(
    "--config", metavar="FILE", type=Path, help="A TOML file of modules, weights and limits."
)
@click.option(
    "--drops", metavar="DIR", multiple=True, type=Path, help="Surprise drops, to run as well."
)
@click.option(
    "--setup", metavar="FILE", type=Path, help="A Bash script that installs more, such as Node."
)
@click.option(
    "--minutes",
    type=click.IntRange(1, 40),
    help="The assignment's time-out on Gradescope.  [default: 10 or more, to suit the work]",
)
@click.option(
    "-o",
    "--out",
    metavar="FILE",
    type=Path,
    default="autograder.zip",
    show_default=True,
    help="The zip to write.",
)
def gradescope(
    through: str | None,
    config: Path | None,
    drops: tuple[Path, ...],
    setup: Path | None,
    minutes: int | None,
    out: Path,
) -> None:
    """Write an autograder zip for Gradescope, with this cardwright inside."""
    from cardwright.grading.exports.gradescope import (
        advised_minutes,
        requirements,
        write_autograder,
    )

    policy = write_autograder(
        out, through=through, config=config, drops=drops, setup=setup, minutes=minutes
    )
    modules = ", ".join(f"{number:02d}" for number in policy.modules)
    click.echo(f"Wrote {out}, which grades modules {modules} and their drops.")
    if policy.unseen_modules:
        click.echo(
            "It holds the seed of the unseen cases, so keep it private. Exporting over this zip "
            "keeps the seed."
        )
    if names := ", ".join(each.drop.name for each in policy.surprises):
        click.echo(f"It holds these surprise drops, so keep it private: {names}.")
    if packages := ", ".join(requirements(policy)):
        click.echo(f"Its set-up installs these with pip, so check the names: {packages}.")
    if policy.late_per_day:
        click.echo("It takes the late penalty, counted from the assignment's due date there.")
    if policy.students:
        click.echo(
            "It finds [students] by the email address, its part before the @, or the student id "
            f"that Gradescope has, so check these: {printable(', '.join(policy.students))}."
        )
    if any(each.partners for each in policy.students.values()):
        click.echo("It cannot apply `partners`: turn on group submissions in Gradescope instead.")
    advised = advised_minutes(policy)
    if minutes and minutes < advised:
        click.echo(f"This much work may not fit in {minutes} minutes: {advised} would be safer.")
    click.echo(
        f"\nNext: make a programming assignment with {policy.max_score:g} autograder points and a "
        f"time-out of {minutes or advised} minutes,\nand upload the zip under Configure "
        "Autograder. Students upload what `cardwright submit` writes."
    )


@export.command(cls=Command)
@click.option(
    "--source",
    metavar="URL",
    help="Where the workflow installs cardwright from.  [default: where this one came from]",
)
@click.option("--force", is_flag=True, help="Commit a workflow that differs, then replace it.")
def actions(source: str | None, force: bool) -> None:
    """Write a GitHub Actions workflow that checks this workspace at every push."""
    from cardwright.grading.exports.actions import write_workflow

    print_report(write_workflow(find_workspace(), source, force))


@export.command("actions-report", cls=Command)
def actions_report() -> None:
    """Check the modules, their unseen cases and the drops, as that workflow does.

    Prints annotations, and adds a summary to the file that GITHUB_STEP_SUMMARY names. Without
    that variable it prints the summary instead.
    """
    from cardwright.grading.exports.actions_report import check_for_actions

    report = check_for_actions()
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        for module, tests, unseen, drop in report.rows:
            click.echo(f"{module}: {tests} tests passed; drop {drop}; unseen cells: {unseen}")
        for annotation in report.annotations():
            click.echo(annotation)
        try:
            with open(summary, "a", encoding="utf-8") as file:
                file.write(report.summary())
        except OSError as error:
            raise BadInput(f"{summary} cannot be written: {error.strerror}.") from None
    else:
        click.echo(report.summary(), nl=False)
    raise click.exceptions.Exit(report.exit_code)
