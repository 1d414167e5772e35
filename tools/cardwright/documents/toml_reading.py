"""From a path to a TOML table that knows the line of each key."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardwright.course.schema import JsonPath
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, check_format, read_text
from cardwright.documents.tokens import Unreadable
from cardwright.support.toml import tomllib

_MOST_LINES, _MOST_CHARACTERS = 1000, 50_000
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_ODD_SPACE = re.compile(r"[^\S \t]|[\u200b\ufeff]")
_QUOTES = 'Put text in straight double quotes, "like this", and close them on the same line.'
# Part of what the parser says -> the fix.
_FIXES = {
    "Invalid value": f'{_QUOTES} Write true and false in small letters, and "none" for null.',
    "Illegal character": _QUOTES,
    "Unterminated string": _QUOTES,
    "Unescaped": "Write a backslash twice.",
    "Unclosed array": "Put commas between the entries of a list, and a ] after the last.",
    "inline table": "Write { key = value, key = value }, all on one line.",
    "Expected '='": "Write key = value. A key with a space in it needs double quotes.",
    "Expected ']": "Write a table's name between brackets, as in [zones].",
    "Expected newline": "Give each key = value a line of its own, with no comma after it.",
    "overwrite": "A key may be given only once. Keep one of the two.",
    "twice": "A table may be begun only once. Move these keys up to the first.",
    "key part": "Write { key = value, key = value }, all on one line and with no last comma.",
}
_USUAL_FIX = "A line is key = value, or a [table], or a comment that starts with #."


def read_toml_document(path: Path) -> Document:
    """Raises BadFiles."""
    try:
        text = read_text(path)
        if text.count("\n") > _MOST_LINES or len(text) > _MOST_CHARACTERS:
            cause = f"The file has over {_MOST_LINES:,} lines or {_MOST_CHARACTERS:,} characters."
            raise Unreadable(1, cause, "Shorten it.")
        value = _parsed(text)
        lines = _lines_of_keys(text)
        check_format(value, lines)
    except Unreadable as error:
        raise BadFiles([Problem(path, error.line, error.cause, error.fix)]) from None
    return Document(path, value, lines)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _PLACE.fullmatch(str(error))
        said = place[1] if place else "a value is too long, or too deeply nested"
        line = int((place and place[2]) or text.rstrip().count("\n") + 1)
    fix = next((fix for part, fix in _FIXES.items() if part in said), _USUAL_FIX)
    # A list that is never closed upsets the parser only further down.
    begun = max((first + len(rows) for first, rows, _ in _statements(text)), default=1)
    since = f", in what begins on line {begun}" if begun < line else ""
    if since and "Invalid value" in said:
        fix = f"{_FIXES['Unclosed array']} {_QUOTES}"
    if odd := _ODD_SPACE.search("".join(text.split("\n")[line - 1 : line])):
        fix = f"The line has U+{ord(odd[0]):04X}, which only looks like a space. Type it again."
    raise Unreadable(line, f"This is not TOML{since}: {said[0].lower()}{said[1:]}.", fix)


def _statements(text: str) -> Iterator[tuple[int, list[str], dict[str, Any]]]:
    """Each shortest run of lines that is TOML by itself: its first line, its text, its value."""
    first, rows = 1, []
    for row in text.split("\n"):
        rows.append(row)
        try:
            value = tomllib.loads("\n".join(rows))
        except (ValueError, RecursionError):
            continue
        yield first, rows, value
        first, rows = first + len(rows), []


def _lines_of_keys(text: str) -> dict[JsonPath, int]:
    """No TOML library gives positions, so each statement is parsed alone to see what it sets."""
    lines: dict[JsonPath, int] = {(): 1}
    table: JsonPath = ()
    # Each `[[list of tables]]` -> the index of its latest.
    latest: dict[JsonPath, int] = {}
    for first, rows, value in _statements(text):
        if rows[0].lstrip().startswith("["):
            table, part = (), value
            while part and isinstance(part, dict):
                [(key, part)] = part.items()
                lines.setdefault(table := (*table, key), first)
                if isinstance(part, list):
                    latest[table] = latest.get(table, -1) + 1
                if table in latest:
                    lines.setdefault(table := (*table, latest[table]), first)
        else:
            for path, word in _parts(value, table):
                at = next((at for at, row in enumerate(rows) if word in row), 0)
                lines.setdefault(path, first + at)
    return lines


def _parts(value: Any, path: JsonPath) -> Iterator[tuple[JsonPath, str]]:
    """The path of everything in a value, with some text by which to find its line."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield (*path, key), key
            yield from _parts(part, (*path, key))
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield (*path, index), f'"{part}"' if isinstance(part, str) else f"{part},"
            yield from _parts(part, (*path, index))
