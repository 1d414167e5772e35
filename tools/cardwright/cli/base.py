"""What every command shares: errors become messages and exit codes."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from cardwright.course.own_words import OWN_WORDS
from cardwright.course.registry import find_game
from cardwright.documents.words.folder import language_of_workspace
from cardwright.support.errors import BadInput, CardwrightError
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace


class Command(click.Command):
    """A command that reports a user's mistake plainly, and as JSON under `--json`."""

    def invoke(self, ctx: click.Context) -> Any:
        _survive_any_terminal()
        try:
            with _own_language():
                if name := ctx.params.get("game"):
                    ctx.params["game"] = find_game(name)
                return super().invoke(ctx)
        except CardwrightError as error:
            if ctx.params.get("as_json"):
                print_json({"error": {"cause": error.cause, "fix": error.fix}})
            click.echo(f"error: {error}", err=True)
            ctx.exit(error.exit_code)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
game_option = click.option("--game", metavar="NAME", help="Which game is meant, if not the first.")


def print_json(document: object) -> None:
    import json

    click.echo(json.dumps(document, indent=2))


def _survive_any_terminal() -> None:
    # A legacy Windows code page cannot print every card name; a "?" beats a traceback.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")


@contextmanager
def _own_language() -> Iterator[None]:
    """The games and the words of the workspace around, if there is one."""
    try:
        workspace = find_workspace()
    except BadInput:
        workspace = None
    with ExitStack() as stack:
        if workspace:
            stack.enter_context(language_of_workspace(workspace.root))
            stack.callback(_refresh_editor, workspace)
        yield


def _refresh_editor(workspace: Workspace) -> None:
    if (workspace.root / OWN_WORDS).is_dir():  # Few have any, and the rest should not wait.
        from cardwright.workspace.editor_schemas import refresh_editor_schemas

        refresh_editor_schemas(workspace)
