"""What is wrong with a file, said so that its author can put it right."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.schema import JsonPath
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path

_MOST_SHOWN_PER_FILE = 25
# Problems that have yet to be given a line: where in the document, the cause and the fix.
ProblemsAt = Iterator[tuple[JsonPath, str, str]]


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
