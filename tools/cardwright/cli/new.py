"""`cardwright new`: starting something of the learner's own."""

import click

from cardwright.cli.base import Command, game_option
from cardwright.cli.workspace import print_report
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import default_game
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.new_game import new_game
from cardwright.workspace.new_word import new_word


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


@new.command(cls=Command)
@click.argument("name")
@game_option
def word(name: str, game: GameDefinition | None) -> None:
    """Start an effect of your own, with an example card and its scenario.

    The word is defined in src/words/, and course/words.md explains the file. Your engine does not
    know the word until you teach it.
    """
    print_report(new_word(find_workspace(), name, game or default_game()))
