"""`cardwright submit`."""

from pathlib import Path

import click

from cardwright.cli.base import Command
from cardwright.grading.submission import write_submission
from cardwright.support.errors import BadInput
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record import read_record


@click.command(cls=Command)
@click.option(
    "-o",
    "--output",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the zip.  [default: beside the workspace, and named for it]",
)
def submit(file: Path | None) -> None:
    """Write one zip with your work and its history, to hand in.

    It holds your files as they are now, committed or not, without caches or virtual environments.
    """
    root = find_workspace().root
    record = read_record(root)
    file = file or root.parent / f"{root.name}.zip"
    if file.suffix.lower() != ".zip":
        raise BadInput(f"{file} does not end in .zip.", f"Try `-o {file}.zip`.")
    made = write_submission(root, file)
    history = "" if made.no_history else " and their history"
    size = file.stat().st_size / 1024
    click.echo(f"Wrote {file}: {made.files} files{history}, {size:,.0f} KB.")
    drops = ", ".join(f"{number:02d}" for number, drop in sorted(record.drops.items()) if drop.base)
    click.echo(f"Modules started: through {record.current_module:02d}. Drops: {drops or 'none'}.")
    if made.no_history:
        click.echo(
            f"warning: the zip has no history, because {made.no_history}. "
            "Your modules can be scored, but your drops cannot be verified.",
            err=True,
        )
