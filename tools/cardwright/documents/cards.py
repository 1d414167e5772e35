"""Card files, checked and parsed, ready to hand to an engine."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardwright.course.modules import game_at
from cardwright.documents.finding import find_json_files, read_documents
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import without_envelope


def read_cards(paths: Iterable[Path], module: int | None) -> list[dict[str, Any]]:
    """The cards in these files and folders, which may use the words of modules 1..`module`.

    They may name the course's cards, and may not reuse those names. The course's own files, or a
    workspace's copies of them, can be among the paths. Cards of another game than the module's are
    passed over.
    """
    # Imported here so that reading the course's own cards does not pay for jsonschema.
    from cardwright.documents.card_checks import card_problems
    from cardwright.documents.card_games import is_for_another_game

    documents, problems = read_documents(find_json_files(paths))
    documents = [each for each in documents if not is_for_another_game(each, game_at(module))]
    problems += card_problems(documents, module)
    if problems:
        raise BadFiles(problems)
    return [document.content for document in documents]


def read_course_cards(paths: Iterable[Path]) -> list[dict[str, Any]]:
    """Cards that came with the course. `verify-course` has checked them, so this does not."""
    return [
        without_envelope(json.loads(file.read_bytes()))
        for path in paths
        for file in (sorted(path.glob("*.json")) if path.is_dir() else [path])
    ]
