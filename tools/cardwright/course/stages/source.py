"""A Python file as lines and as a tree, and the edits that keep it tidy."""

import ast
import io
import tokenize
from collections.abc import Iterable, Iterator
from functools import cached_property

from cardwright.support.errors import BadInput

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Source:
    """Lines are numbered from 1, as `ast` numbers them."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.lines = text.removesuffix("\n").split("\n")

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return ast.parse(self.text)
        except SyntaxError as error:
            raise BadInput(
                f"{self.name}:{error.lineno}: {error.msg}.", "Correct the syntax."
            ) from None

    @cached_property
    def comments(self) -> dict[int, str]:
        _ = self.tree  # The parser explains a syntax error better than the tokenizer does.
        tokens = tokenize.generate_tokens(io.StringIO(self.text).readline)
        return {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}

    @cached_property
    def symbols(self) -> dict[str, ast.stmt]:
        """What the file defines, as `name` or `Class.name`."""
        return dict(named_statements(self.tree.body))

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 1 <= number <= len(self.lines) else ""

    def code(self, number: int) -> str:
        """A line without its comment."""
        return self.line(number).removesuffix(self.comments.get(number, "")).rstrip()

    def is_comment(self, number: int) -> bool:
        return number in self.comments and not self.code(number)

    def with_comments(self, first: int, last: int) -> range:
        """Those lines, and the comment directly above them, which is about them."""
        while self.is_comment(first - 1):
            first -= 1
        return range(first, last + 1)

    def span(self, statement: ast.stmt) -> range:
        return self.with_comments(first_line(statement), last_line(statement))

    def header_end(self, first: int, body: list[ast.stmt]) -> int:
        """The line with the colon, for a block whose header begins on line `first`."""
        if body[0].col_offset > indentation(self.line(body[0].lineno)):
            return body[0].lineno
        number = first_line(body[0]) - 1
        while number > first and not self.code(number):
            number -= 1
        return max(number, first)


def named_statements(body: Iterable[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    for statement in body:
        match statement:
            case ast.ClassDef(name=name):
                yield prefix + name, statement
                yield from named_statements(statement.body, f"{prefix}{name}.")
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield prefix + name, statement


def first_line(statement: ast.stmt) -> int:
    if isinstance(statement, Definition) and statement.decorator_list:
        return statement.decorator_list[0].lineno
    return statement.lineno


def last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def without_lines(lines: list[str], doomed: set[int]) -> list[str]:
    """Delete lines by number, and leave the blank lines that a formatter would."""
    kept: list[str] = []
    gaps = [0]  # The runs of blank lines since the last line that was kept.
    depth = 0  # The least indentation among the lines deleted since then.
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            gaps[-1] += number not in doomed
        elif number in doomed:
            depth = indentation(line) if len(gaps) == 1 else min(depth, indentation(line))
            gaps.append(0)
        elif len(gaps) > 1 and kept and _is_empty_pair(kept[-1], line):
            kept[-1] += line.lstrip()
            gaps = [0]
        else:
            kept += [""] * _gap(kept, gaps, depth, line) + [line]
            gaps = [0]
    return kept


def _is_empty_pair(opening: str, closing: str) -> bool:
    return "#" not in opening and opening[-1] + closing.lstrip()[0] in ("()", "[]", "{}")


def _gap(above: list[str], gaps: list[int], depth: int, below: str) -> int:
    if len(gaps) == 1:
        return gaps[0]
    if not above:
        return 0
    if indentation(below) < depth:  # The end of a block went.
        return gaps[-1]
    if indentation(above[-1]) < depth:  # The start of a block went.
        return gaps[0]
    return max(gaps)
