"""What every command shares: errors become messages and exit codes."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click

from cardwright.course.registry import find_game, games_of_workspace
from cardwright.documents.own_game.reading import read_own_game
from cardwright.support.errors import BadInput, CardwrightError
from cardwright.workspace.locate import find_workspace


class Command(click.Command):
    """A command that reports a user's mistake plainly, and as JSON under `--json`."""

    def invoke(self, ctx: click.Context) -> Any:
        _survive_any_terminal()
        try:
            with _own_games():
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


def _own_games() -> AbstractContextManager[None]:
    try:
        return games_of_workspace(find_workspace().root, read_own_game)
    except BadInput:
        return nullcontext()
