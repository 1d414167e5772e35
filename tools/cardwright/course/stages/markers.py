"""`# module 09` comments: which lines each one marks, and the file without the later ones."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cardwright.course.levels import FULL_SET
from cardwright.course.stages.source import (
    Source,
    first_line,
    indentation,
    last_line,
    without_lines,
)
from cardwright.support.errors import BadInput

MARKER = re.compile(r"\s*# (?:module (\d\d)|full set)$")
UNTIL = re.compile(r"\s*# until module (\d\d)$")
# Also matches a misspelt marker, which would otherwise leak its code into every stage.
MARKER_LIKE = re.compile(
    r"#\s*((until\s+)?module\s*\d+|full\s*set)\s*($|#)", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class Piece:
    """Whole lines that can be deleted, and where their marker may sit."""

    first: int
    last: int
    opens_on: int
    closes_on: int


def marked_lines(source: Source) -> list[tuple[int, range]]:
    """For each marker, its module and the lines that it marks."""
    pieces = sorted(_pieces(source), key=lambda piece: (piece.first, -piece.last))
    marked = []
    for number, comment in source.comments.items():
        if marker := MARKER.search(comment):
            piece = _piece_marked_on(number, source, pieces)
            module = int(marker[1] or FULL_SET)
            marked.append((module, source.with_comments(piece.first, piece.last)))
        elif MARKER_LIKE.search(comment) and not UNTIL.search(comment):
            raise BadInput(
                f"{source.name}:{number}: {comment!r} is not quite a marker.",
                "Write it as `# module 09`: lower case, two digits, last on its line.",
            )
    return marked


def drop_later(source: Source, stage: int) -> str:
    """The file without its markers, and without what they mark for modules after `stage`."""
    doomed = {line for module, lines in marked_lines(source) if module > stage for line in lines}
    doomed |= _emptied_type_checking(source, doomed)
    _refuse_emptied_bodies(source, doomed, stage)
    lines = list(source.lines)
    for number, comment in source.comments.items():
        if MARKER.fullmatch(comment) and source.is_comment(number):
            doomed.add(number)
        elif MARKER.search(comment):
            lines[number - 1] = MARKER.sub("", lines[number - 1])
    return "".join(f"{line}\n" for line in without_lines(lines, doomed))


def is_type_checking(statement: ast.AST) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test).endswith("TYPE_CHECKING")


def _piece_marked_on(number: int, source: Source, pieces: list[Piece]) -> Piece:
    if source.is_comment(number):
        below = number + 1
        while source.is_comment(below):
            below += 1
        found = [piece for piece in pieces if piece.first == below]
    else:
        found = [piece for piece in pieces if piece.opens_on == number]
        found += [piece for piece in pieces if piece.closes_on == number]
        if source.code(number - 1).endswith((" = (", "return (")):
            # The formatter moves a long line's comment inside the brackets that it adds.
            found += [p for p in pieces if (p.first, p.last) == (number - 1, number + 1)]
    if not found:
        raise BadInput(
            f"{source.name}:{number}: this marker marks nothing.",
            "Put it on a statement, or on an entry, element or argument that has its lines to "
            "itself; or alone on the line directly above one.",
        )
    return found[0]


def _pieces(source: Source) -> Iterator[Piece]:
    for node in ast.walk(source.tree):
        if isinstance(node, ast.stmt):
            yield _statement(node, source)
        yield from _clauses(node, source)
        for start, end in _items(node):
            if _has_its_lines_to_itself(start, end, source):
                yield Piece(start.lineno, end.end_lineno, start.lineno, end.end_lineno)


def _statement(node: ast.stmt, source: Source) -> Piece:
    body = getattr(node, "body", None)
    last = last_line(node)
    if isinstance(node, ast.If) and source.code(node.lineno).lstrip().startswith("elif"):
        last = last_line(node.body[-1])  # The branches after it stay.
    closes_on = source.header_end(node.lineno, body) if body else last
    if isinstance(node, ast.Match):
        closes_on = node.lineno
    return Piece(first_line(node), last, node.lineno, closes_on)


def _clauses(node: ast.AST, source: Source) -> Iterator[Piece]:
    if isinstance(node, ast.match_case | ast.ExceptHandler):
        first = node.pattern.lineno if isinstance(node, ast.match_case) else node.lineno
        while not source.code(first).lstrip().startswith(("case", "except")):
            first -= 1
        yield Piece(first, last_line(node.body[-1]), first, source.header_end(first, node.body))
    elif isinstance(node, ast.If | ast.For | ast.While | ast.Try) and node.orelse:
        first = source.header_end(node.lineno, node.orelse)
        if source.code(first).strip() == "else:":
            yield Piece(first, last_line(node.orelse[-1]), first, first)


def _items(node: ast.AST) -> Iterator[tuple[Any, Any]]:
    """The first and last node of each item of a list-like construct."""
    match node:
        case ast.Dict():
            yield from ((k or v, v) for k, v in zip(node.keys, node.values, strict=True))
        case ast.List() | ast.Tuple() | ast.Set():
            yield from ((item, item) for item in node.elts)
        case ast.Call():
            yield from ((item, item) for item in (*node.args, *node.keywords))
        case ast.ImportFrom():
            yield from ((item, item) for item in node.names)
        case ast.BoolOp():
            yield from ((item, item) for _, item in pairwise(node.values))
        case ast.BinOp():
            yield node.right, node.right
        case ast.arguments():
            positional = [*node.posonlyargs, *node.args]
            defaults = [*[None] * (len(positional) - len(node.defaults)), *node.defaults]
            pairs = zip([*positional, *node.kwonlyargs], defaults + node.kw_defaults, strict=True)
            yield from ((parameter, default or parameter) for parameter, default in pairs)


def _has_its_lines_to_itself(start: Any, end: Any, source: Source) -> bool:
    # `ast` counts columns in UTF-8 bytes.
    before = source.code(start.lineno).encode()[: start.col_offset].strip()
    after = source.code(end.end_lineno).encode()[end.end_col_offset :].strip()
    return before in (b"", b"*", b"**", b"and", b"or", b"|", b"+") and after in (b"", b",")


def _is_emptied(node: ast.AST, doomed: set[int]) -> bool:
    body = getattr(node, "body", None)
    return isinstance(body, list) and all(statement.lineno in doomed for statement in body)


def _emptied_type_checking(source: Source, doomed: set[int]) -> set[int]:
    return {
        line
        for statement in source.tree.body
        if is_type_checking(statement) and _is_emptied(statement, doomed)
        for line in source.span(statement)
    }


def _refuse_emptied_bodies(source: Source, doomed: set[int], stage: int) -> None:
    for node in ast.walk(source.tree):
        for field in ("body", "orelse", "finalbody"):
            body = getattr(node, field, None)
            if isinstance(node, ast.Module) or not isinstance(body, list) or not body:
                continue
            header = source.header_end(1, body)
            opens_the_body = indentation(source.line(header)) < body[0].col_offset
            if opens_the_body and header not in doomed and all(s.lineno in doomed for s in body):
                raise BadInput(
                    f"{source.name}: at stage {stage:02d} nothing is left under "
                    f"`{source.code(header).strip()}`.",
                    "Mark the whole block, or keep an earlier version in solution/earlier/.",
                )
