"""Card files with a problem are left out, so that they stop only what needs them."""

import re
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from cardwright.documents.problems import BadFiles, Problem, describe_all
from cardwright.documents.reading import MAX_BYTES, Document
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json, strings_in
from cardwright.support.suggestions import letters_of
from cardwright.support.text import name_some

_MOST_SHOWN = 3
_NAME = re.compile(rb'"name"\s*:\s*"([^"\n]*)"')


@dataclass(frozen=True)
class LeftOutFile:
    path: Path
    # What the card is probably called, in the form that `letters_of` gives.
    name: str
    # Its own, or those of a card that it names.
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class LeftOut:
    files: tuple[LeftOutFile, ...] = ()

    def problems_for(self, user: object) -> list[Problem]:
        """Those of the cards that a deck, a scenario, a capture or another card names."""
        named = set(map(letters_of, strings_in(user))) if self.files else set()
        found = (problem for file in self.files if file.name in named for problem in file.problems)
        return list(dict.fromkeys(found))

    def require_none_for(self, user: object) -> None:
        if problems := self.problems_for(user):
            raise BadFiles(problems)

    def require_none(self, among: Container[Path] | None = None) -> None:
        """For files that were asked for by name. With `among`, only those files count."""
        files = (file for file in self.files if among is None or file.path in among)
        if problems := [problem for file in files for problem in file.problems]:
            raise BadFiles(problems)

    @property
    def note(self) -> str:
        if not self.files:
            return ""
        firsts = list(dict.fromkeys(file.problems[0] for file in self.files))
        names = name_some([shown_path(file.path) for file in self.files])
        return f"Leaving out {names}.\n" + indent(describe_all(firsts[:_MOST_SHOWN]), "  ")


def sort_out(
    documents: Sequence[Document],
    problems: Sequence[Problem],
    check: Callable[[Sequence[Document]], list[Problem]],
) -> tuple[list[Json], LeftOut]:
    """The cards that can be used, and the rest. `problems` were met in reading the files."""
    found = sorted({*problems, *(check(documents) if documents else ())})
    values = {each.path: each.value for each in documents}
    left_out = LeftOut()
    # Those that could not be read go first: they are why a card that names one finds none.
    faulty = sorted({problem.path for problem in found}, key=lambda path: (path in values, path))
    while faulty:
        for path in faulty:
            value = values.pop(path, None)
            its = (*left_out.problems_for(value), *(each for each in found if each.path == path))
            left_out = LeftOut((*left_out.files, LeftOutFile(path, _name(path, value), its)))
        faulty = [path for path, value in values.items() if left_out.problems_for(value)]
    return [each.content for each in documents if each.path in values], left_out


def _name(path: Path, value: object) -> str:
    if isinstance(value, dict) and isinstance(value.get("name"), str):
        return letters_of(value["name"]) or path.name
    with suppress(OSError):
        is_small = path.is_file() and path.stat().st_size <= MAX_BYTES
        if is_small and (found := _NAME.search(path.read_bytes())):
            return letters_of(found[1].decode(errors="ignore")) or path.name
    return letters_of(path.name.partition(".")[0]) or path.name
