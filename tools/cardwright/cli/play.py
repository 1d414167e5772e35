"""`cardwright play`."""

import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from cardwright.analysis.simulation.decks import game_of_decks
from cardwright.cli.base import Command, game_option
from cardwright.cli.repro import chosen_subject, with_cards_for
from cardwright.cli.viewing import open_in_browser
from cardwright.course.games import TAVERN, CardGame
from cardwright.course.schema import card_schema
from cardwright.documents.reading import read_json
from cardwright.play.captures.match import FIRST_MODULE
from cardwright.support.errors import BadInput
from cardwright.support.text import printable
from cardwright.web.play.dealer import deal
from cardwright.web.play.houses import HOUSES
from cardwright.web.play.server import PlayServer
from cardwright.web.play.sitting import Sitting

_CLASSES = [each for each in card_schema(None)["properties"]["class"]["enum"] if each != "neutral"]
_BOTS = sorted({name for house in HOUSES.values() for name in house.bots})


@click.command(cls=Command)
@game_option
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@click.option(
    "--class",
    "own_class",
    type=click.Choice(_CLASSES),
    metavar="CLASS",
    help="Your class in the tavern, such as mage.",
)
@click.option("--decks", type=Path, metavar="FILE", help="Play these decks. Yours is p0's.")
@click.option(
    "--bot", type=click.Choice(_BOTS), help="If not given: fair, or in the tavern look-ahead."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="S", help="The first game's.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="By default, any that is free.",
)
def play(
    game: CardGame | None,
    reference: bool,
    own_class: str | None,
    decks: Path | None,
    bot: str | None,
    seed: int | None,
    port: int,
) -> None:
    """Play against a bot in the browser, on your engine.

    Both decks are dealt from the cards that your engine supports, and yours has cards that you
    wrote. Each new game loads your code afresh. Captures go to notes/captures. Ctrl-C stops.
    """
    if own_class and decks:
        raise BadInput("--decks already says which class you are.", "Leave out --class.")
    game = game or (game_of_decks(decks) if decks else TAVERN)
    if own_class and game != TAVERN:
        raise BadInput(f"There are no classes in {game.title}.", "Leave out --class.")
    bots = list(HOUSES[game].bots)
    if bot not in (None, *bots):
        raise BadInput(f"There is no {bot} bot for {game.title}.", f"Use {' or '.join(bots)}.")
    seeds = count(secrets.randbelow(10**6) if seed is None else seed)

    def sit_down() -> Sitting:
        subject = chosen_subject(reference, game=game)
        if decks:
            subject = with_cards_for(subject, read_json(decks).value)
        if subject.module < FIRST_MODULE:
            cause = f"Whole games need combat, which arrives in module {FIRST_MODULE}."
            raise BadInput(cause, "Until then, add --reference.")
        dealt = deal(subject, next(seeds) % 2**32, own_class, decks)
        if dealt.left_out:
            _report(f"Left out, as your engine does not support them: {', '.join(dealt.left_out)}.")
        home = Path.cwd() if reference else subject.spec.src.parent
        return Sitting(subject, dealt, bot or bots[0], home / "notes" / "captures")

    with PlayServer(port, sit_down, _report) as server, suppress(KeyboardInterrupt):
        server.answer("/state")
        click.echo(f"Play at {server.address}  (Ctrl-C stops)")
        open_in_browser(server.address)
        server.serve_forever()


def _report(line: str) -> None:
    click.echo(printable(line))
