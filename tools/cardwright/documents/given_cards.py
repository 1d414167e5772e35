"""Cards that a user gives by path, to be played beside the reference's."""

import os
from collections.abc import Sequence
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.course.registry import course_games, default_game
from cardwright.documents.cards import is_for_another_game, usable_with_every_word
from cardwright.documents.left_out import LeftOut
from cardwright.documents.own_game.files import without_other_own_games
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.documents.validation import card_documents
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json


def given_cards(game: GameDefinition, paths: Sequence[Path]) -> list[Json]:
    """The game's share of the files."""
    cards, left_out = checked_share(game, *given_documents(paths))
    left_out.require_none()
    return cards


def game_of_given_cards(paths: Sequence[Path]) -> GameDefinition:
    """Of a mixture, the earliest."""
    documents, _ = given_documents(paths)
    games = (g for g in course_games() if not all(is_for_another_game(d, g) for d in documents))
    return next(games, default_game())


def given_documents(paths: Sequence[Path]) -> tuple[list[Document], list[Problem]]:
    for path in paths:
        if not os.path.exists(path):
            fix = "Check the path to the cards."
            raise BadInput(f"There is no folder or file {shown_path(path)}.", fix)
    documents, problems = card_documents(paths)
    if paths and not (documents or problems):
        cause = f"There are no card files in {', '.join(map(shown_path, paths))}."
        raise BadInput(cause, 'Give a folder that holds some. Their names end in ".json".')
    return documents, problems


def checked_share(
    game: GameDefinition, documents: Sequence[Document], problems: Sequence[Problem]
) -> tuple[list[Json], LeftOut]:
    documents, problems = without_other_own_games(documents, problems, game)
    documents = [each for each in documents if not is_for_another_game(each, game)]
    return usable_with_every_word(documents, problems, with_own_words=False)
