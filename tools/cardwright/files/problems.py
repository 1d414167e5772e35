"""What is wrong with a file, said so that its author can put it right."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from cardwright.errors import BadInput

# Spelt out because `str.isprintable` changes with each Python's version of Unicode. The two
# joiners, U+200C and U+200D, are missing on purpose: emoji and some scripts need them.
INVISIBLE = "\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"

_UNSEEN = re.compile(rf"[{INVISIBLE}\ud800-\udfff]|[^\S ]")
_LONGEST_QUOTE = 60
_MOST_SHOWN_PER_FILE = 25


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    # Counted from 1. A problem with the file as a whole is on line 1.
    line: int
    cause: str
    fix: str

    def describe(self, label: str = "") -> str:
        return f"{shown_path(self.path)}:{self.line}: {label}{self.cause}\n    {self.fix}"


class BadFiles(BadInput):
    """Every problem found in one or more files, by file and line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__(describe_all(self.problems))


def describe_all(problems: Iterable[Problem]) -> str:
    by_file: dict[Path, list[Problem]] = {}
    for problem in problems:
        by_file.setdefault(problem.path, []).append(problem)
    lines = []
    for path, found in by_file.items():
        lines += [problem.describe() for problem in found[:_MOST_SHOWN_PER_FILE]]
        if len(found) > _MOST_SHOWN_PER_FILE:
            lines.append(f"{shown_path(path)}: and {len(found) - _MOST_SHOWN_PER_FILE} more.")
    return "\n".join(lines)


def shown_path(path: Path) -> str:
    """A path as the user would type it from where they are."""
    here = Path.cwd()
    return _printable(str(path.relative_to(here) if path.is_relative_to(here) else path))


def quote(value: object) -> str:
    """A user's value as JSON, cut short, with invisible characters spelt out."""
    text = _printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def one_of(values: Iterable[object], joint: str = "or") -> str:
    *others, last = map(quote, values)
    return f"{', '.join(others)} {joint} {last}" if others else last


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant, whatever its case and separators."""
    by_letters = {_letters(each): each for each in sorted(known)}
    letters = _letters(word[:200])
    # Long words, such as rule ids, share much by chance, so they have to be closer.
    cutoff = 0.7 if len(letters) < 12 else 0.85
    matches = get_close_matches(letters, by_letters, n=1, cutoff=cutoff)
    return by_letters[matches[0]] if matches else None


def suggest(word: str, known: Collection[str], otherwise: str = "") -> str:
    """The fix for a word that is not among the known ones."""
    if meant := nearest(word, known):
        return f"Did you mean {quote(meant)}?"
    return otherwise or (f"Use {one_of(known)}." if known else "Delete it.")


def _letters(word: str) -> str:
    return re.sub(r"[\W_]", "", word.casefold())


def _printable(text: str) -> str:
    return _UNSEEN.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
