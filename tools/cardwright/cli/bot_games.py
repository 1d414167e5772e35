"""Many bot games, for `simulate` and `balance`: the progress bar, and games that end in errors."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from textwrap import indent

import click

from cardwright.analysis.simulation.running import Plan, Played, play_games
from cardwright.cli.base import print_json
from cardwright.engines.faults import Fault
from cardwright.engines.spec import REFERENCE
from cardwright.play.captures.capture import SUFFIX, write_capture
from cardwright.play.engine_under_test import Subject
from cardwright.support.errors import ExitCode
from cardwright.support.files import quoted_path, unused_path
from cardwright.support.json_values import Json
from cardwright.support.text import printable

_MOST_HANGS = 3
JOBS = click.IntRange(1, 61)  # Windows can wait for no more processes than this.
_MOST_ERRORS_SHOWN = 3


def captures_folder(subject: Subject) -> Path:
    return (Path() if subject.spec == REFERENCE else subject.spec.src.parent) / "notes" / "captures"


def play_with_progress(
    plan: Plan, games: int, jobs: int, folder: Path, most_errors: int | None = None
) -> tuple[list[Played], list[Json]]:
    """The games, and those that failed. Captures go in `folder`. Too many hangs stop it early."""
    played, failures, hangs = [], [], 0
    stderr = sys.stderr
    bar = click.progressbar(length=games, file=stderr)
    with closing(play_games(plan, games, jobs)) as results:
        for game in results:
            played.append(game)
            if game.capture:
                path = unused_path(folder, f"seed-{plan.seed}-game-{game.number}", SUFFIX)
                write_capture(game.capture, path)
                if error := game.capture.error:
                    failures.append({"game": game.number, "error": error, "capture": str(path)})
            if stderr.isatty():
                bar.update(1)
            if (hangs := hangs + game.hung) == _MOST_HANGS or len(failures) == most_errors:
                break
    if stderr.isatty():
        bar.render_finish()
    return played, failures


@contextmanager
def stopping_at_a_fault(as_json: bool) -> Iterator[None]:
    """For an engine that cannot even load its cards."""
    try:
        yield
    except Fault as fault:
        if as_json:
            print_json({"error": {"cause": str(fault), "fix": "Run `cardwright check`."}})
        click.echo(f"The games could not go on. {fault}", err=True)
        raise click.exceptions.Exit(ExitCode.FAILED) from None


def show_failures(failures: Sequence[Json]) -> None:
    for failure in failures[:_MOST_ERRORS_SHOWN]:
        click.echo(printable(f"\nGame {failure['game']}:\n{indent(failure['error'], '  ')}"))
        click.echo(f"  cardwright repro {quoted_path(Path(failure['capture']))}")
