"""`--cards`: a user's own cards, beside the reference's."""

from collections.abc import Sequence
from pathlib import Path

import click

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import kind_of
from cardwright.documents.cards import is_for_another_game
from cardwright.documents.given_cards import checked_share, given_cards, given_documents
from cardwright.documents.left_out import LeftOut
from cardwright.documents.reading import Document
from cardwright.documents.validation import card_documents
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.workspace.locate import find_workspace

cards_option = click.option(
    "--cards",
    "card_paths",
    type=Path,
    multiple=True,
    metavar="DIR",
    help="With --reference: add the card files under DIR, each in place of any namesake.",
)


def added_cards(game: GameDefinition, paths: Sequence[Path]) -> tuple[list[Json], LeftOut]:
    """The workspace's, if there is one around, and those of `--cards`, which hide their namesakes.

    They are checked together, as a card in one place may name a card in another. Only the
    workspace's can be left out: the others were asked for.
    """
    try:
        folder = find_workspace().cards
    except BadInput:
        return given_cards(game, paths), LeftOut()
    given, problems = given_documents(paths)
    own, own_problems = card_documents([folder] if folder.is_dir() else [])
    hidden = [_identity(each) for each in given if not is_for_another_game(each, game)]
    own = [each for each in own if _identity(each) not in hidden]
    cards, left_out = checked_share(game, [*own, *given], [*own_problems, *problems])
    left_out.require_none({each.path for each in given} | {each.path for each in problems})
    return cards, left_out


def _identity(document: Document) -> object:
    """Of a file that has yet to be checked, and so may have no name."""
    file = document.value
    name = file.get("name") if isinstance(file, dict) else None
    return (kind_of(file), name) if name else document.path.resolve()
