"""`cardwright full-set`."""

import click

from cardwright.cli.base import Command
from cardwright.cli.workspace import print_report
from cardwright.workspace.full_set import open_full_set
from cardwright.workspace.locate import find_workspace


@click.command("full-set", cls=Command)
def full_set() -> None:
    """After module 22, hand out the whole Classic set and the words that it needs.

    It commits your work first, and finishes a drop that is open. It never changes src/.
    """
    print_report(open_full_set(find_workspace()))
