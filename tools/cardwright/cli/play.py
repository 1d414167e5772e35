"""`cardwright play`."""

import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from cardwright.analysis.dealer import deal
from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command, game_option
from cardwright.cli.engine_choice import chosen_subject, require_whole_games
from cardwright.cli.projects import chosen_set, mention_other_games, own_game_meant
from cardwright.cli.viewing import open_in_browser
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import FULL_SET
from cardwright.course.registry import find_game, reread_own_games
from cardwright.documents.given_cards import game_of_given_cards
from cardwright.documents.reading import read_json
from cardwright.play.bots.strategies import BOTS
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import with_cards_for
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import suggest
from cardwright.support.text import printable, quote
from cardwright.web.play.server import PlayServer
from cardwright.web.play.session import PlaySession, bots_for


@click.command(cls=Command)
@game_option
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@cards_option
@click.option(
    "--class",
    "own_class",
    metavar="CLASS",
    help="Your class, in a game that has them, such as mage.",
)
@click.option("--set", "set_name", metavar="SET", help="Deal from this expansion too.")
@click.option("--decks", type=Path, metavar="FILE", help="Play these decks. Yours is p0's.")
@click.option(
    "--bot",
    type=click.Choice(["fair", *BOTS]),
    help="By default the fair one, if the game has one.",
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
    game: GameDefinition | None,
    reference: bool,
    card_paths: tuple[Path, ...],
    own_class: str | None,
    set_name: str | None,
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
    if set_name and decks:
        raise BadInput("--decks already says which cards are dealt.", "Leave out --set.")
    card_set = chosen_set(set_name, game)
    featured = card_set.members if card_set and card_set.is_expansion else []
    game = card_set.game if card_set else game
    if not (game or decks or reference or own_class):
        game = own_game_meant(whole_games=True)
        if game is None:
            mention_other_games(None, reference)
    chosen = game or (read_json(decks).game if decks else game_of_given_cards(card_paths))
    if own_class and own_class not in (classes := decks_of(chosen).classes):
        if not classes:
            raise BadInput(f"There are no classes in {chosen.title}.", "Leave out --class.")
        raise BadInput(f"There is no class {quote(own_class)}.", suggest(own_class, classes))
    bots = bots_for(chosen)
    if bot not in (None, *bots):
        raise BadInput(f"There is no {bot} bot for {chosen.title}.", f"Use {' or '.join(bots)}.")
    seeds = count(secrets.randbelow(10**6) if seed is None else seed)

    def start_game() -> PlaySession:
        reread_own_games()
        subject = chosen_subject(find_game(chosen.name), reference, card_paths=card_paths)
        if featured and subject.level.module != FULL_SET:
            fix = "After module 22, run `cardwright full-set`. Until then, add --reference."
            raise BadInput("An expansion needs the words of the full set.", fix)
        subject = with_cards_for(subject, read_json(decks).value if decks else featured)
        require_whole_games(subject.level)
        dealt = deal(subject, next(seeds) % 2**32, own_class, decks, featured)
        if dealt.left_out:
            _report(f"Left out, as your engine does not support them: {', '.join(dealt.left_out)}.")
        home = Path.cwd() if reference else subject.spec.src.parent
        return PlaySession(
            subject, dealt, bots[bot or next(iter(bots))], home / "notes" / "captures"
        )

    with PlayServer(port, start_game, _report) as server, suppress(KeyboardInterrupt):
        server.answer("/state")
        click.echo(f"Play at {server.address}  (Ctrl-C stops)")
        open_in_browser(server.address)
        server.serve_forever()


def _report(line: str) -> None:
    click.echo(printable(line))
