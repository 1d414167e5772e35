"""Finding the statement of a test that failed."""

import ast
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent
from tokenize import open as open_source
from traceback import walk_tb
from types import TracebackType


@dataclass(frozen=True)
class Statement:
    source: str = ""
    location: str = ""
    # Whether it is exactly `assert actual == expected`, or `assert actual is None`.
    compares: bool = False
    # The statement apart from its layout and its message.
    essence: str = ""
    # If `actual` is written as a tuple, each of its items.
    items: tuple[str, ...] = ()


def failing_statement(traceback: TracebackType | None, test_file: Path) -> Statement:
    """The innermost statement of the test's own file that the traceback passes through."""
    lines = [
        line for frame, line in walk_tb(traceback) if Path(frame.f_code.co_filename) == test_file
    ]
    if not lines:
        return Statement()
    text, statements = _parse(test_file)
    around = [each for each in statements if each.lineno <= lines[-1] <= (each.end_lineno or 0)]
    if not around:
        return Statement()
    node = max(around, key=lambda each: each.lineno)
    source = dedent("\n".join(text[node.lineno - 1 : node.end_lineno]))
    location = f"{test_file.name}, line {node.lineno}"
    if not isinstance(node, ast.Assert):
        return Statement(source, location, essence=_without_layout(source))
    test = node.test
    # The other lines are blanked because `get_source_segment` is slow over a whole file.
    alone = "\n" * (node.lineno - 1) + "\n".join(text[node.lineno - 1 : node.end_lineno])
    essence = _without_layout(ast.get_source_segment(alone, test) or "")
    match test:
        case ast.Compare(left=left, ops=[ast.Eq() | ast.Is()]):
            items = tuple(map(ast.unparse, left.elts)) if isinstance(left, ast.Tuple) else ()
            return Statement(source, location, compares=True, essence=essence, items=items)
    return Statement(source, location, essence=essence)


def _without_layout(source: str) -> str:
    return "".join(source.split()).replace(",", "")


@cache
def _parse(file: Path) -> tuple[list[str], list[ast.stmt]]:
    with open_source(file) as stream:
        text = stream.read()
    nodes = ast.walk(ast.parse(text))
    return text.split("\n"), [node for node in nodes if isinstance(node, ast.stmt)]
