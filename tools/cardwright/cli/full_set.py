"""`cardwright full-set`."""

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_report
from cardwright.course import card_sets
from cardwright.workspace.full_set import open_set
from cardwright.workspace.locate import find_workspace


@click.command("full-set", cls=Command)
@click.argument("name", required=False, metavar="[EXPANSION]")
def full_set(name: str | None) -> None:
    """From module 22, hand out the whole Classic set and the words that it needs.

    Each EXPANSION is a last drop after that: naxxramas, and then goblins-vs-gnomes.

    It commits your work first, and finishes a drop that is open. It never changes src/.
    """
    wanted = card_sets.full_set() if name is None else card_sets.find_set(name)
    print_report(open_set(find_workspace(), wanted))
