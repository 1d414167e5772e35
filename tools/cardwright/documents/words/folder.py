"""Reading a workspace's word files, so that one with a problem spoils no other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardwright.course.own_words import OWN_WORDS, OwnWord, WordFolder, words_from
from cardwright.course.registry import games_of_workspace
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.own_game.reading import read_own_game
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document


@contextmanager
def language_of_workspace(root: Path) -> Iterator[None]:
    """Within the block, the tools know the games and the words that this workspace defines."""
    with games_of_workspace(root, read_own_game), words_from(lambda: read_word_folder(root)):
        yield


def read_word_folder(root: Path) -> WordFolder:
    if not (folder := root / OWN_WORDS).is_dir():
        return WordFolder()
    documents, problems = read_documents(files := find_json_files([folder]))
    words, more = words_in_files(documents)
    names = {
        each.path: each.value.get("word") for each in documents if isinstance(each.value, dict)
    }
    faulty = {problem.path for problem in (*problems, *more)}
    broken = {str(names.get(file) or file.stem): file for file in files if file in faulty}
    return WordFolder(tuple(word for file, word in words.items() if file not in faulty), broken)


def is_among_words(file: Path) -> bool:
    return any(folder.match(OWN_WORDS) for folder in file.resolve().parents)


def is_word_file(document: Document) -> bool:
    keys = document.value.keys() if isinstance(document.value, dict) else set()
    return is_among_words(document.path) or {"word", "kind"} <= keys


def words_in_files(documents: Sequence[Document]) -> tuple[dict[Path, OwnWord], list[Problem]]:
    from cardwright.documents.words.definition import clashes, read_word  # Slow to import.

    words: dict[Path, OwnWord] = {}
    problems: list[Problem] = []
    for document in documents:
        try:
            word = read_word(document)
        except BadFiles as error:
            problems += error.problems
            continue
        problems += clashes(document, word, words)
        words[document.path] = word
    return words, problems
