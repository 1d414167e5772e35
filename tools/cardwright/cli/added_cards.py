"""`--cards`: a user's own cards, beside the reference's."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import kind_of
from cardwright.course.registry import course_games, default_game
from cardwright.documents.cards import checked_against_every_word, is_for_another_game
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.documents.validation import card_documents
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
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


def given_cards(game: GameDefinition, paths: Sequence[Path]) -> list[Json]:
    """The game's share of what `--cards` gives."""
    return _checked(game, *_given_documents(paths))


def game_of_given_cards(paths: Sequence[Path]) -> GameDefinition:
    """Of a mixture, the earliest."""
    documents, _ = _given_documents(paths)
    games = (g for g in course_games() if not all(is_for_another_game(d, g) for d in documents))
    return next(games, default_game())


def added_cards(game: GameDefinition, paths: Sequence[Path]) -> list[Json]:
    """The workspace's, if there is one around, and those of `--cards`, which hide their namesakes.

    They are checked together, as a card in one place may name a card in another.
    """
    given, problems = _given_documents(paths)
    try:
        folder = find_workspace().cards
    except BadInput:
        return _checked(game, given, problems)
    own, own_problems = card_documents([folder] if folder.is_dir() else [])
    hidden = [_identity(each) for each in given if not is_for_another_game(each, game)]
    own = [each for each in own if _identity(each) not in hidden]
    return _checked(game, [*own, *given], [*own_problems, *problems])


def _given_documents(paths: Sequence[Path]) -> tuple[list[Document], list[Problem]]:
    for path in paths:
        if not os.path.exists(path):
            fix = "Check the path after --cards."
            raise BadInput(f"There is no folder or file {shown_path(path)}.", fix)
    documents, problems = card_documents(paths)
    if paths and not (documents or problems):
        cause = f"There are no card files in {', '.join(map(shown_path, paths))}."
        raise BadInput(cause, 'Give a folder that holds some. Their names end in ".json".')
    return documents, problems


def _checked(
    game: GameDefinition, documents: Sequence[Document], problems: Sequence[Problem]
) -> list[Json]:
    documents = [each for each in documents if not is_for_another_game(each, game)]
    return checked_against_every_word(documents, problems) if documents or problems else []


def _identity(document: Document) -> object:
    """Of a file that has yet to be checked, and so may have no name."""
    file = document.value
    name = file.get("name") if isinstance(file, dict) else None
    return (kind_of(file), name) if name else document.path.resolve()
