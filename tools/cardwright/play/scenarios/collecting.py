"""Reading the scenario files that a list of files and folders stands for."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.own_game.files import without_other_own_games
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import Document
from cardwright.documents.scenarios import scenario_problems
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.suggestions import nearest


def scenario_documents(
    paths: Sequence[Path], strict: bool = True, game: GameDefinition | None = None
) -> list[Document]:
    """Every file is checked before any is played. A folder's other JSON files are passed over.

    So are those with a problem, unless it is `strict`; and given a `game`, those of the
    learner's other games.
    """
    documents, problems = read_documents(find_json_files(paths))
    if game:
        documents, problems = without_other_own_games(documents, problems, game)
    documents = [each for each in documents if each.path in paths or _holds_scenarios(each)]
    problems += [problem for each in documents for problem in scenario_problems(each)]
    if problems and strict:
        raise BadFiles(problems)
    return [each for each in documents if all(each.path != problem.path for problem in problems)]


def collect(paths: Sequence[Path]) -> list[Document]:
    """The same, for a user who expects something to be played."""
    documents = scenario_documents(paths)
    if not any(each.content["scenarios"] for each in documents):
        raise BadInput(
            f"There are no scenarios in {', '.join(map(shown_path, paths))}.",
            'Give a JSON file that has a "scenarios" list, or a folder that holds some.',
        )
    return documents


def _holds_scenarios(document: Document) -> bool:
    # A near miss counts, so that a mistyped file is reported and not silently left out.
    value = document.value
    return not isinstance(value, dict) or "expect" in value or bool(nearest("scenarios", value))
