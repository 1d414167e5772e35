"""Card files, checked and parsed, ready to hand to an engine."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import FULL_SET, Level
from cardwright.course.registry import default_game, game_names
from cardwright.course.schema import card_types
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.left_out import LeftOut, sort_out
from cardwright.documents.own_game.files import without_other_own_games
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document


def read_cards(
    paths: Iterable[Path], level: Level, are_fixtures: bool = False
) -> list[dict[str, Any]]:
    """The level's game's cards in these files and folders, which may use that level's words.

    They may name the course's cards, and may not reuse those names. The course's own files, or a
    workspace's copies of them, can be among the paths.
    """
    documents, problems = read_documents(find_json_files(paths))
    documents, problems = without_other_own_games(documents, problems, level.game)
    if not (documents or problems):
        return []
    from cardwright.documents.card_checks import card_problems  # jsonschema is slow to import.

    documents = [each for each in documents if not is_for_another_game(each, level.game)]
    problems += card_problems(
        documents, level.module, are_fixtures=are_fixtures, with_own_words=bool(level.words)
    )
    if problems:
        raise BadFiles(problems)
    return [document.content for document in documents]


def read_own_cards(
    folder: Path, level: Level, with_own_words: bool = True
) -> tuple[list[dict[str, Any]], LeftOut]:
    """As `read_cards`, for a learner's folder: those that can be used, and those that cannot."""

    def check(documents: Sequence[Document]) -> list[Problem]:
        from cardwright.documents.card_checks import card_problems

        return card_problems(documents, level.module, with_own_words=with_own_words)

    documents, problems = read_documents(find_json_files([folder] if folder.is_dir() else []))
    documents, problems = without_other_own_games(documents, problems, level.game)
    others = {each.path for each in documents if is_for_another_game(each, level.game)}
    documents = [each for each in documents if each.path not in others]
    return sort_out(documents, [each for each in problems if each.path not in others], check)


def usable_with_every_word(
    documents: Sequence[Document], problems: Sequence[Problem], with_own_words: bool
) -> tuple[list[dict[str, Any]], LeftOut]:
    """Their cards may have the names of the course's. `problems` were met in reading."""

    def check(documents: Sequence[Document]) -> list[Problem]:
        from cardwright.documents.card_checks import card_problems

        return card_problems(documents, FULL_SET, may_replace=True, with_own_words=with_own_words)

    return sort_out(documents, problems, check)


def is_for_another_game(document: Document, game: GameDefinition) -> bool:
    """Whether it says so, or has one of the default game's types. Any other is not passed over."""
    card = document.value if isinstance(document.value, dict) else {}
    if "game" in card:
        return card["game"] != game.name and card["game"] in game_names()
    return not game.default and card.get("type") in card_types(default_game())
