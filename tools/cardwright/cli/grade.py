"""`cardwright grade`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from cardwright.cli.base import Command, json_option
from cardwright.engines.sandbox import NoSandbox, find_sandbox
from cardwright.grading.batch import OnProgress, graded_class
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.course_pin import exact_pin
from cardwright.grading.lms.export import Export
from cardwright.grading.lms.services import read_canvas, read_moodle
from cardwright.grading.outputs import summary
from cardwright.grading.policy import Policy, check_surprise_weights, read_policy
from cardwright.grading.policy_surprises import with_surprises
from cardwright.grading.result import GradeStatus
from cardwright.grading.surprise.drop import find_drops
from cardwright.support.errors import BadInput, ExitCode

_SANDBOX = "Students' code runs in a bubblewrap sandbox, with no network and none of your files."
_NO_SANDBOX = "Students' code runs with your rights, and can read whatever you can."
# Each job may use as much memory as the limit allows, so more than this must be asked for.
_MOST_JOBS_BY_DEFAULT = 4


def default_jobs() -> int:
    return min(os.cpu_count() or 1, _MOST_JOBS_BY_DEFAULT)


@click.command(cls=Command)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=Path)
@click.option(
    "--through", metavar="NN", help="Grade modules 01 to NN, their unseen cases and their drops."
)
@click.option("--out", metavar="DIR", required=True, type=Path, help="Where the results go.")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    default=default_jobs,
    help="How many students to grade at once.  [default: one a core, up to 4]",
)
@click.option(
    "--config",
    metavar="FILE",
    type=Path,
    help="A TOML file of modules, weights, limits and adjustments.",
)
@click.option(
    "--drops",
    metavar="DIR",
    multiple=True,
    type=Path,
    help="Surprise drops, to run on every engine.",
)
@click.option(
    "--canvas", metavar="CSV", type=Path, help="Canvas's gradebook export, to merge into."
)
@click.option("--assignment", metavar="TITLE", help="The Canvas assignment's title or id.")
@click.option(
    "--moodle", metavar="CSV", type=Path, help="Moodle's grading worksheet, to merge into."
)
@click.option(
    "--sandbox/--no-sandbox",
    default=True,
    help="Run engines in bubblewrap, or else with your own rights.  [default: --sandbox]",
)
@click.option(
    "--share",
    metavar="DIR",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Let sandboxed engines read this folder too.",
)
@json_option
def grade(
    paths: tuple[Path, ...],
    through: str | None,
    out: Path,
    jobs: int,
    config: Path | None,
    drops: tuple[Path, ...],
    canvas: Path | None,
    assignment: str | None,
    moodle: Path | None,
    sandbox: bool,
    share: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Grade workspaces, or folders or archives of them, such as Canvas's or Moodle's download.

    Writes DIR/grades.csv, DIR/class.html, a report for each student in DIR/feedback, and more.
    Run it again to resume, or to regrade what has changed. DIR keeps every student that it has,
    so a PATH may be one student's, and with no PATH the saved results are only rescored.

    Exits with 0 when every student has a grade, whatever it is, and with 3 when one is held or
    has none.
    """
    policy = read_policy(config, through)
    exports = _read_exports(canvas, assignment, moodle)
    check_surprise_weights(policy, [drop.name for drop in find_drops(drops)])
    if paths:
        policy = _with_sandbox(policy, sandbox, share)
    policy = with_surprises(policy, drops, _tell)
    with grading_with_progress(paths, policy, out, jobs, exports) as book:
        if as_json:
            with (out / "grades.json").open(encoding="utf-8") as document:
                sys.stdout.writelines(document)
            _tell("\n".join(summary.remarks(book)))
        else:
            click.echo("\n".join(["", *summary.table(book), "", *summary.remarks(book)]))
            click.echo(
                f"The grades are in {out / 'grades.csv'}, the reports in {out / 'feedback'}, "
                f"and an overview in {out / 'class.html'}."
            )
            click.echo(f'To pin these very tests in a policy: course_version = "{exact_pin()}"')
        if any(result.status is not GradeStatus.GRADED for result in book):
            raise click.exceptions.Exit(ExitCode.CANNOT_VERIFY)


def _tell(remark: str) -> None:
    click.echo(remark, err=True)


def _read_exports(canvas: Path | None, assignment: str | None, moodle: Path | None) -> list[Export]:
    """Before anyone is graded, so that a wrong file costs a second and not an hour."""
    if assignment is not None and canvas is None:
        raise BadInput("--assignment names a column of Canvas's export.", "Give --canvas too.")
    exports = [] if canvas is None else [read_canvas(canvas, assignment)]
    return exports if moodle is None else [*exports, read_moodle(moodle)]


def _with_sandbox(policy: Policy, wanted: bool, shared: Sequence[Path]) -> Policy:
    if not wanted:
        _tell(f"No sandbox: you gave --no-sandbox.\n{_NO_SANDBOX}")
        return policy
    try:
        sandbox = find_sandbox(shared)
    except NoSandbox as reason:
        raise BadInput(
            f"There is no sandbox: {reason}. Nobody was graded.",
            f"{reason.remedy}\nTo grade all the same, give --no-sandbox. {_NO_SANDBOX}",
        ) from None
    _tell(_SANDBOX)
    return replace(policy, limits=replace(policy.limits, sandbox=sandbox))


@contextmanager
def grading_with_progress(
    paths: Sequence[Path], policy: Policy, out: Path, jobs: int, exports: Sequence[Export] = ()
) -> Iterator[Gradebook]:
    def on_wait() -> None:
        _tell(f"Another `cardwright grade` is writing to {out}. Waiting for it to finish...")

    with ExitStack() as stack:
        try:
            with _progress() as on_progress:
                grading = graded_class(paths, policy, out, jobs, on_progress, on_wait, exports)
                book = stack.enter_context(grading)
        except KeyboardInterrupt:
            _tell("Stopped. The results so far are saved, and the same command resumes.")
            raise click.exceptions.Exit(130) from None
        yield book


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
