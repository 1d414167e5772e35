"""Builds a JSON value from tokens, and remembers the line of each of its parts."""

from collections.abc import Iterator
from typing import Any

from cardwright.course.schema import JsonPath
from cardwright.documents.tokens import END, VALUE, Report, Token, Unreadable, tokens
from cardwright.support.text import quote

MAX_DEPTH = 64
_CLOSERS = {"{": "}", "[": "]"}


def parse(text: str, report: Report) -> tuple[Any, dict[JsonPath, int]]:
    """The value that the author meant, and its lines. Slips go to `report`."""
    parser = _Parser(tokens(text, report), report)
    return parser.whole_file(), parser.lines


class _Parser:
    def __init__(self, stream: Iterator[Token], report: Report) -> None:
        self.lines: dict[JsonPath, int] = {}
        self._stream = stream
        self._report = report
        self._last = self._next = next(stream)

    def whole_file(self) -> Any:
        if self._next.kind == END:
            raise Unreadable(1, "The file is empty.", "Write a JSON object in it, or delete it.")
        value = self._value(())
        if self._next.kind == ",":
            self._report(self._take().line, "A comma follows the end of the JSON.", "Delete it.")
        if self._next.kind != END:
            raise Unreadable(
                self._next.line,
                f"The JSON is complete on line {self._last.line}, but the file goes on.",
                "A file holds one object, between { and }. Look for a bracket too many or too "
                "few, or move the rest to a file of its own.",
            )
        return value

    def _take(self) -> Token:
        self._last = self._next
        self._next = next(self._stream, self._next)
        return self._last

    def _value(self, path: JsonPath) -> Any:
        token = self._take()
        self.lines.setdefault(path, token.line)
        if token.kind == VALUE:
            return token.value
        if token.kind not in _CLOSERS:
            raise _unexpected(token, "a value")
        if len(path) >= MAX_DEPTH:
            cause = f"The brackets here are nested more than {MAX_DEPTH} deep."
            raise Unreadable(token.line, cause, "Nest them less deeply.")
        if token.kind == "[":
            return [self._value((*path, index)) for index in self._entries(token)]
        return self._object(token, path)

    def _object(self, opener: Token, path: JsonPath) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for _ in self._entries(opener):
            key = self._take()
            if not isinstance(key.value, str):
                raise _unexpected(key, "a key in double quotes")
            if self._take().kind != ":":
                raise Unreadable(
                    key.line,
                    f"{quote(key.value)} has no colon after it.",
                    'Between { and }, write "key": value. For a list, use [ and ].',
                )
            place = (*path, key.value)
            if key.value in members:
                self._report(
                    key.line,
                    f"The key {quote(key.value)} is already given on line {self.lines[place]}.",
                    "Keep one of the two.",
                )
            self.lines.setdefault(place, key.line)
            members.setdefault(key.value, self._value(place))
        return members

    def _entries(self, opener: Token) -> Iterator[int]:
        """Counts the entries up to the closing bracket, and checks the commas between them."""
        closer, count = _CLOSERS[opener.kind], 0
        while True:
            entry_ended_on = self._last.line
            commas = []
            while self._next.kind == ",":
                commas.append(self._take().line)
            if self._next.kind == closer:
                if commas:
                    cause = f"There is a trailing comma before the closing {closer}."
                    self._report(commas[-1], cause, "Delete the comma.")
                self._take()
                return
            if self._next.kind in ("}", "]", END, ":" if closer == "]" else "{"):
                raise Unreadable(
                    self._next.line,
                    f"The {opener.kind} on line {opener.line} has not been closed.",
                    f"Add the {closer} that ends it."
                    + (' A "key": value pair needs { and } around it.' * (self._next.kind == ":")),
                )
            if self._next.kind == ":":
                raise _unexpected(self._next, "a comma or a key")
            if count and not commas:
                self._report(entry_ended_on, "A comma is missing.", "Put one between the entries.")
            elif len(commas) > min(count, 1):
                self._report(commas[-1], "There is a comma too many.", "Delete it.")
            yield count
            count += 1


def _unexpected(token: Token, wanted: str) -> Unreadable:
    found = {END: "the end of the file", VALUE: quote(token.value)}.get(
        token.kind, quote(token.kind)
    )
    return Unreadable(
        token.line,
        f"There should be {wanted} here, not {found}.",
        "Add what is missing, and check the brackets and commas just before it.",
    )
