"""`cardwright new`: starting something of the learner's own."""

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_report
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.new_game import new_game


@click.group()
def new() -> None:
    """Start something of your own, from a small example that works."""


@new.command(cls=Command)
@click.argument("name")
def game(name: str) -> None:
    """Start a card game called NAME, from a small one that already works.

    It writes src/games/NAME/, cards/NAME/, tests/NAME.json and decks/NAME.json, and replaces
    nothing. The game has an engine of its own, so it needs nothing from yours.
    """
    print_report(new_game(find_workspace(), name))
