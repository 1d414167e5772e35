"""`cardwright python`: the interpreter that has cardwright in it, which may be on no PATH."""

import os
import subprocess
import sys

import click


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.option("--path", "show_path", is_flag=True, help="Print where it is, for an editor.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def python(show_path: bool, arguments: tuple[str, ...]) -> None:
    """Run the Python that can `import cardwright`, with ARGUMENTS such as a script's name."""
    if show_path:
        click.echo(sys.executable)
    elif os.name == "nt":  # There, `execv` would give the prompt back to the shell.
        raise SystemExit(subprocess.call([sys.executable, *arguments]))
    else:
        os.execv(sys.executable, [sys.executable, *arguments])
