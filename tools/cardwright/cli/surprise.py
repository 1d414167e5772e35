"""`cardwright surprise`."""

import secrets
from pathlib import Path

import click

from cardwright.cli.base import Command
from cardwright.course.modules import find_module
from cardwright.grading.surprise import generating, proof
from cardwright.grading.surprise.drop import (
    FILE,
    find_drops,
    read_drop,
    write_drop,
)
from cardwright.support.errors import BadInput
from cardwright.support.files import write_text
from cardwright.support.text import counted, printable

_TRANSCRIPT = "expected.txt"


@click.group()
def surprise() -> None:
    """Make private drops, whose cards no student has seen, for `grade --drops`."""


@surprise.command(cls=Command)
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--module", metavar="NN", help="The last module whose words the cards may use.")
def new(folder: Path, module: str | None) -> None:
    """Start a drop in DIR, with one card and one play to edit, and prove it.

    If DIR holds a drop already, that one is proved again and nothing of yours is changed.
    """
    if (folder / FILE).exists():
        drop = read_drop(folder)
        if module is not None and find_module(module).number != drop.module:
            raise BadInput(
                f"{folder} holds a drop for module {drop.module:02d} already.",
                f'Name a new folder, or change "module" in its {FILE}.',
            )
        with proof.references(drop.module) as engines:
            _report(proof.prove(drop, engines))
    elif module is None:
        raise BadInput("Nothing says which module the drop is for.", "Give --module NN.")
    else:
        _make(folder, find_module(module).number, secrets.token_hex(8), cards=1, plays=1)
        click.echo(f"Edit {folder / FILE} and the card in {folder / 'cards'}.")
        click.echo(f"Then run: cardwright surprise prove {folder}")


@surprise.command(cls=Command)
@click.argument("folder", metavar="[DIR]", required=False, type=Path)
@click.option("--module", metavar="NN", required=True, help="The last module whose words to use.")
@click.option("--seed", metavar="S", help="Any text. Keep it secret.  [default: a random one]")
@click.option("--cards", metavar="N", type=click.IntRange(1, 20), default=4, show_default=True)
def generate(folder: Path | None, module: str, seed: str | None, cards: int) -> None:
    """Generate new cards and plays for them in DIR, by default surprises/NN.

    One seed always gives the same drop, to you and to anyone who guesses it.
    """
    found = find_module(module)
    folder = folder or Path("surprises", found.label)
    _make(folder, found.number, secrets.token_hex(8) if seed is None else seed, cards, plays=3)
    click.echo(f"To use it, add this to `cardwright grade`: --drops {folder}")


@surprise.command(cls=Command)
@click.argument("paths", metavar="DIR...", nargs=-1, required=True, type=Path)
def prove(paths: tuple[Path, ...]) -> None:
    """Play drops, or folders of them, on the reference, and write what it did."""
    for drop in find_drops(paths):
        with proof.references(drop.module) as engines:
            _report(proof.prove(drop, engines))


def _make(folder: Path, module: int, seed: str, cards: int, plays: int) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise BadInput(f"{folder} is not empty, and was left as it is.", "Name a new folder.")
    with proof.references(module) as engines:
        write_drop(generating.generate(folder, module, seed, engines, cards, plays))
        _report(proof.prove(read_drop(folder), engines))


def _report(proved: proof.ProvedDrop) -> None:
    drop, file = proved.drop, proved.drop.folder / _TRANSCRIPT
    write_text(file, printable("\n".join(proof.transcript(proved))) + "\n")
    plays = counted(len(drop.plays), "play")
    names = printable(", ".join(card["name"] for card in drop.cards)) or "the course's cards"
    click.echo(f"Proved {drop.name} for module {drop.module:02d}: {plays} of {names}.")
    click.echo(f"What the reference did is in {file}.")
