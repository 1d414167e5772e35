"""`cardwright grade`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from cardwright.cli.base import Command, json_option
from cardwright.errors import ExitCode
from cardwright.grading.batch import OnProgress, grade_class
from cardwright.grading.gradebook import Gradebook
from cardwright.grading.outputs import summary
from cardwright.grading.policy import Policy, read_policy
from cardwright.grading.result import Status

_NO_SANDBOX = "Students' code runs with your rights, and can read whatever you can."
# Each job may use as much memory as the limit allows, so more than this must be asked for.
_MOST_JOBS_BY_DEFAULT = 4


def default_jobs() -> int:
    return min(os.cpu_count() or 1, _MOST_JOBS_BY_DEFAULT)


@click.command(cls=Command)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option("--through", metavar="NN", help="Grade modules 01 to NN, and their drops.")
@click.option("--out", metavar="DIR", required=True, type=Path, help="Where the results go.")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    default=default_jobs,
    help="How many students to grade at once.  [default: one a core, up to 4]",
)
@click.option(
    "--config", metavar="FILE", type=Path, help="A TOML file of modules, weights and limits."
)
@json_option
def grade(
    paths: tuple[Path, ...],
    through: str | None,
    out: Path,
    jobs: int,
    config: Path | None,
    as_json: bool,
) -> None:
    """Grade workspaces, or folders or archives of them, such as Canvas's or Moodle's download.

    Writes DIR/grades.csv, DIR/grades.json and a report for each student in DIR/feedback.
    Run it again to resume, or to regrade what has changed.

    Exits with 0 when every student has a score, whatever it is, and with 3 when one has none.
    """
    policy = read_policy(config, through)
    click.echo(_NO_SANDBOX, err=True)
    book = grade_with_progress(paths, policy, out, jobs)
    if as_json:
        with (out / "grades.json").open(encoding="utf-8") as document:
            sys.stdout.writelines(document)
    else:
        click.echo("\n".join(["", *summary.table(book), "", *summary.remarks(book)]))
        click.echo(
            f"The grades are in {out / 'grades.csv'}, and the reports in {out / 'feedback'}."
        )
    if any(result.status is not Status.GRADED for result in book):
        raise click.exceptions.Exit(ExitCode.CANNOT_VERIFY)


def grade_with_progress(paths: Sequence[Path], policy: Policy, out: Path, jobs: int) -> Gradebook:
    try:
        with _progress() as on_progress:
            return grade_class(paths, policy, out, jobs, on_progress)
    except KeyboardInterrupt:
        click.echo("Stopped. The results so far are saved, and the same command resumes.", err=True)
        raise click.exceptions.Exit(130) from None


@contextmanager
def _progress() -> Iterator[OnProgress]:
    """A bar on a terminal. A log gets a line for every 25 students instead."""
    if not sys.stderr.isatty():

        def log(done: int, total: int, doing: str) -> None:
            if done and done % 25 == 0:
                click.echo(f"{doing}: {done} of {total} done", err=True)

        yield log
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Finding hand-ins", total=None)
        yield lambda done, total, doing: bar.update(
            task, completed=done, total=total, description=doing
        )
