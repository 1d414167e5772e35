"""Which files a list of files and folders stands for."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, read_past_slips
from cardwright.support.ignored_files import is_always_ignored
from cardwright.support.text import quote
from cardwright.support.trees import walk

# Hidden files, and the lock files of Emacs and Office, are never documents.
_HIDDEN = (".", "~", "#")
_MISNAMED = re.compile(r"(.*)\.(?:json\.(?:txt|rtf|docx)|jsonc|json5)", re.IGNORECASE)


def find_json_files(paths: Iterable[Path]) -> list[Path]:
    """Each file named, and the JSON files at any depth in each folder, once each."""
    found: dict[str, Path] = {}
    for path in paths:
        for file in _files_in(path) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def read_documents(files: Iterable[Path]) -> tuple[list[Document], list[Problem]]:
    """The files that can be read, and the problems met on the way, slips included."""
    documents, problems = [], []
    for file in files:
        if misnamed := _MISNAMED.fullmatch(file.name):
            cause = 'The name does not end in ".json", so this file would be left out.'
            fix = f"Rename it to {quote(misnamed[1] + '.json')}. Windows may be hiding the ending."
            problems.append(Problem(file, 1, cause, fix))
            continue
        try:
            documents.append(read_past_slips(file))
            problems += documents[-1].slips
        except BadFiles as error:
            problems += error.problems
    return documents, problems


def _files_in(folder: Path) -> Iterator[Path]:
    def leave_out(paths: list[str]) -> list[str]:
        return [p for p in paths if Path(p).name.startswith(_HIDDEN) or is_always_ignored(p)]

    try:
        files = [folder / path for path in walk(folder, "", leave_out)]
    except OSError as error:
        cause = f"The folder cannot be read: {error.strerror}."
        problem = Problem(Path(error.filename), 1, cause, "Check its permissions.")
        raise BadFiles([problem]) from None
    for file in sorted(files, key=lambda file: (file.parent.parts, file.name)):
        if file.name.lower().endswith(".json") or _MISNAMED.fullmatch(file.name):
            yield file
