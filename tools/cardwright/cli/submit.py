"""`cardwright submit`."""

import os
from pathlib import Path

import click

from cardwright.cli.base import Command
from cardwright.cli.progress import print_passing_note
from cardwright.grading.policy import Policy, read_policy
from cardwright.grading.rehearsal import describe_result, rehearse, warnings_about, with_own_exams
from cardwright.grading.submission import write_submission
from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.text import printable
from cardwright.support.toml import read_toml
from cardwright.workspace.git_index import require_no_merge_in_progress, require_repository
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record


@click.command(cls=Command)
@click.option(
    "-o",
    "--output",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the zip.  [default: beside the workspace, and named for it]",
)
@click.option(
    "--through", metavar="NN", help="Rehearse modules 01 to NN.  [default: the current module]"
)
@click.option(
    "--config", metavar="FILE", type=Path, help="Your class's policy file, to rehearse with."
)
@click.option("--no-rehearsal", is_flag=True, help="Write the zip, and do not grade it.")
def submit(file: Path | None, through: str | None, config: Path | None, no_rehearsal: bool) -> None:
    """Write one zip with your work and its history, and say what the grader will make of it.

    It holds your files as they are now, committed or not, and nothing that git ignores.
    Exits with 0 once the zip is written, whatever its score.
    """
    root = find_workspace().root
    if (git := Git(root)).is_own_repository():
        require_no_merge_in_progress(git, require_repository(git))
    record = read_record(root)
    policy = _policy(config, through, record)
    file = file or root.parent / f"{root.name}.zip"
    if file.suffix.lower() != ".zip":
        raise BadInput(f"{file} does not end in .zip.", f"Try `-o {file}.zip`.")
    made = write_submission(root, file)
    history = "" if made.no_history else " and their history"
    size = file.stat().st_size / 1024
    click.echo(printable(f"Wrote {file}: {len(made.paths)} files{history}, {size:,.0f} KB."))
    drops = ", ".join(f"{number:02d}" for number, drop in sorted(record.drops.items()) if drop.base)
    click.echo(f"Modules started: through {record.current_module:02d}. Drops: {drops or 'none'}.")
    for warning in warnings_about(made, root, record, policy):
        click.echo(f"warning: {printable(warning)}", err=True)
    if no_rehearsal:
        return
    rules = printable(str(config)) if config else "the default policy"
    click.echo(f"\nGrading that zip through module {policy.modules[-1]:02d}, with {rules}...\n")
    policy = with_own_exams(policy, root, os.cpu_count() or 1, print_passing_note)
    result = rehearse(file.absolute(), root, policy, print_passing_note)
    print_passing_note("")
    click.echo(describe_result(result, policy))
    if config is None:
        click.echo("\nIf your class has a policy file, `--config FILE` rehearses with that.")


def _policy(config: Path | None, through: str | None, record: Record) -> Policy:
    lists_modules = config is not None and config.is_file() and "modules" in read_toml(config)
    current = None if lists_modules else f"{record.current_module:02d}"
    return read_policy(config, through or current)
