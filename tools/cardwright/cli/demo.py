"""`cardwright demo`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill, indent

import click

from cardwright.cli.base import Command
from cardwright.cli.grade import default_jobs, grading_with_progress
from cardwright.course.modules import find_module
from cardwright.engines.spec import Limits
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs import summary
from cardwright.grading.outputs.text import ONLY_UNSEEN, flags_of
from cardwright.grading.policy import Policy
from cardwright.grading.sample_class import LAST_MODULE, build_sample_class
from cardwright.support.errors import BadInput, ExitCode

# Shorter than usual, so that nobody waits long for the student whose code hangs.
_LIMITS = Limits(call_seconds=1)


@click.command(cls=Command)
@click.argument("folder", metavar="[DIR]", required=False, type=Path)
def demo(folder: Path | None) -> None:
    """Build a sample class of five students, and grade it.

    Everything goes in DIR, which must be new or empty. The default is a temporary folder.
    """
    folder = _empty_folder(folder)
    hand_ins, out = folder / "class", folder / "grades"
    click.echo(f"Building five students' workspaces, through module {LAST_MODULE:02d}...")
    build_sample_class(hand_ins)
    click.echo(f"Grading them, as `cardwright grade --through {LAST_MODULE:02d}` does...")
    policy = Policy(tuple(range(1, LAST_MODULE + 1)), limits=_LIMITS)
    with grading_with_progress([hand_ins], policy, out, default_jobs()) as book:
        lines = ["", *summary.table(book), "", *_findings(book), *summary.remarks(book)]
    click.echo("\n".join(lines))
    click.echo("All five were built from the reference, so they are rightly flagged as alike.")
    click.echo(f"  workspaces  {hand_ins}")
    click.echo(f"  grades      {out / 'grades.csv'}")
    click.echo(f"  overview    {out / 'class.html'}")
    click.echo(f"  reports     {out / 'feedback'}")
    click.echo("\nTo take the course yourself: cardwright init my-engine")
    if any(result.score is None for result in book):
        raise click.exceptions.Exit(ExitCode.CANNOT_VERIFY)


def _empty_folder(folder: Path | None) -> Path:
    if folder is None:
        return Path(tempfile.mkdtemp(prefix="cardwright-demo-"))
    fix = "Give a new or empty folder, or none for a temporary one."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty, and was left as it is.", fix)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.", fix) from None
    return folder


def _findings(book: Gradebook) -> Iterator[str]:
    yield "What went wrong"
    for result in book:
        for known in (each.misconception for each in result.modules if each.misconception):
            yield _line(result.student, f"Misconception: {known.title.rstrip('.')}. {known.hint}")
        yield from (_line(result.student, flag.message) for flag in result.flags)
        if said := flags_of(result).get(ONLY_UNSEEN):
            yield _line(result.student, said)
    for result in (each for each in book if ONLY_UNSEEN in flags_of(each)):
        case = next(each.explanation for each in result.unseen if each.failed)
        yield f"\nThe unseen case that caught {result.student}, from their report\n"
        yield indent(case, "  ")
    yield f"\nexpansion-check on drop {LAST_MODULE:02d}, {find_module(LAST_MODULE).drop.card}"
    for result in book:
        for drop in result.drops[-1:]:
            yield _line(result.student, f"{drop.status.replace('-', ' ').upper()}. {drop.summary}")
    yield ""


def _line(student: str, text: str) -> str:
    start = f"  {student:<19}"
    return fill(
        " ".join(text.split()), 100, initial_indent=start, subsequent_indent=" " * len(start)
    )
