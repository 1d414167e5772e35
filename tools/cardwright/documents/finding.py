"""Which files a list of files and folders stands for."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, read_past_slips
from cardwright.support.text import quote

# Hidden files cover macOS's "._card.json" and Emacs's ".#card.json".
_LITTER = re.compile(r"[.~#].*|__MACOSX|__pycache__|node_modules", re.DOTALL)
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
    for parent, folders, names in os.walk(folder, onerror=_refuse_folder):
        folders[:] = sorted(
            name
            for name in folders
            if not _LITTER.fullmatch(name)
            and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
        )
        for name in sorted(names):
            wanted = name.lower().endswith(".json") or _MISNAMED.fullmatch(name)
            if wanted and not _LITTER.fullmatch(name):
                yield Path(parent, name)


def _refuse_folder(error: OSError) -> None:
    cause = f"The folder cannot be read: {error.strerror}."
    raise BadFiles([Problem(Path(error.filename), 1, cause, "Check its permissions.")])
