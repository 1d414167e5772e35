"""From a path to a JSON value that knows its lines, however the file was saved."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from cardwright.course.card_sets import without_envelope
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import UnknownGame, default_game, find_game, game_names, game_of
from cardwright.course.schema import JsonPath
from cardwright.documents.parsing import parse
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.tokens import Unreadable
from cardwright.support.json_values import value_at
from cardwright.support.text import quote
from cardwright.support.versioned import NewerFormat, refuse_newer

MAX_BYTES = 1024 * 1024
FORMAT = 1


@dataclass(frozen=True)
class Document:
    path: Path
    value: Any
    lines: Mapping[JsonPath, int]
    # Typing slips that were read past, so that a file's other problems can be reported with them.
    slips: tuple[Problem, ...] = ()

    def line_of(self, json_path: JsonPath) -> int:
        """The line of that part of the value, or else of the nearest part around it."""
        json_path = tuple(json_path)
        while json_path not in self.lines:
            json_path = json_path[:-1]
        return self.lines[json_path]

    def part(self, json_path: JsonPath) -> "Document":
        """One value of the file, as a document whose problems are still at the right lines."""
        depth = len(json_path)
        lines = {at[depth:]: line for at, line in self.lines.items() if at[:depth] == json_path}
        return Document(
            self.path, value_at(self.value, json_path), {(): self.line_of(json_path)} | lines
        )

    def problem(self, json_path: JsonPath, cause: str, fix: str) -> Problem:
        return Problem(self.path, self.line_of(json_path), cause, fix)

    @property
    def game(self) -> GameDefinition:
        """The file's game. Raises BadFiles if there is no such game."""
        try:
            return game_of(self.value if isinstance(self.value, dict) else {})
        except UnknownGame as error:
            raise BadFiles([self.problem(("game",), error.cause, error.fix)]) from None

    @property
    def content(self) -> Any:
        """The value, without the keys that are about the file and not about the game."""
        return without_envelope(self.value)


def read_json(path: Path) -> Document:
    """Reads a file that must be well-formed JSON."""
    document = read_past_slips(path)
    if document.slips:
        raise BadFiles(document.slips)
    return document


def read_past_slips(path: Path) -> Document:
    """Reads what the author meant. The caller must report the document's `slips`."""
    slips: list[Problem] = []
    try:
        value, lines = parse(read_text(path), lambda *slip: slips.append(Problem(path, *slip)))
        check_format(value, lines)
    except Unreadable as error:
        raise BadFiles([*slips, Problem(path, error.line, error.cause, error.fix)]) from None
    return Document(path, value, lines, tuple(slips))


def read_text(path: Path) -> str:
    """Raises Unreadable."""
    return _decode(_read_bytes(path))


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            # Checked first because opening a pipe would wait for ever.
            cause = "This is not a file." if path.exists() else "There is no such file or folder."
            raise Unreadable(1, cause, "Check the path.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        cause = f"The file cannot be read: {error.strerror}."
        raise Unreadable(1, cause, "Check its path and permissions.") from None
    if len(data) > MAX_BYTES:
        raise Unreadable(1, "The file is larger than 1 MB.", "Split it, or move it elsewhere.")
    return data


def _decode(data: bytes) -> str:
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        cause = "This is a formatted document or an archive, not plain text."
        raise Unreadable(1, cause, "Save it from a code editor, as plain text.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Windows-1252 cannot be told from the other code pages, and a guess would change a name.
        before = _with_plain_newlines(data[: error.start].decode(encoding, "replace"))
        raise Unreadable(
            before.count("\n") + 1,
            f"The byte 0x{error.object[error.start]:02X} on this line is not "
            f"{encoding.upper().removesuffix('-SIG')}. The file may be saved as Windows-1252 "
            '("ANSI") or another code page.',
            "Save it again as UTF-8.",
        ) from None
    return _with_plain_newlines(text)


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_format(value: Any, lines: Mapping[JsonPath, int]) -> None:
    version = value.get("format", FORMAT) if isinstance(value, dict) else FORMAT
    if type(version) is not int or version < FORMAT:
        cause = f'"format" is {quote(version)}, which is not a version of this file format.'
        raise Unreadable(lines["format",], cause, f"Write {FORMAT}, or leave the key out.")
    try:
        refuse_newer("The file", version, FORMAT)
    except NewerFormat as error:
        raise Unreadable(lines["format",], error.cause, error.fix) from None


def forgotten_game(document: Document, fits: Callable[[GameDefinition], bool]) -> list[Problem]:
    """The one problem of a file that names no game, and would be sound if it did."""
    if not isinstance(document.value, dict) or "game" in document.value:
        return []
    games = (game for game in _readable_games() if not game.default and fits(game))
    cause = f'With no "game", this is a file of {default_game().title}.'
    return [document.problem((), cause, f'Add "game": {quote(g.name)}.') for g in islice(games, 1)]


def _readable_games() -> Iterator[GameDefinition]:
    for name in game_names():
        with suppress(BadFiles):
            yield find_game(name)
