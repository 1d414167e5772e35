"""Reading the course's files, and keeping the generated ones fresh."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from cardwright.course.layout import ROOT
from cardwright.support.errors import BadInput

DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)


def shown(file: Path) -> str:
    return (file.relative_to(ROOT) if file.is_relative_to(ROOT) else file).as_posix()


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise BadInput(f"{shown(file)} is missing.", "See docs/authors.md.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{shown(file)} is not UTF-8.", "Save it as UTF-8.") from None


def keep_fresh(file: Path, fresh: str, write: bool) -> Iterator[str]:
    """With `write`, bring the file up to date. Without, complain if it is not."""
    current = read_text(file) if file.is_file() else None
    if current == fresh:
        return
    if write:
        file.write_text(fresh, encoding="utf-8", newline="\n")
    elif current is None:
        yield f"{shown(file)} is missing. Run verify-course with --write."
    else:
        pairs = enumerate(zip_longest(current.split("\n"), fresh.split("\n")), start=1)
        line = next(number for number, (old, new) in pairs if old != new)
        yield f"{shown(file)}:{line} is stale. Run verify-course with --write."


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
