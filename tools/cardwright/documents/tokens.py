"""Cuts JSON text into tokens, noting each typing slip and reading past it.

The standard library stops at the first slip, and words it differently in each version of Python.
"""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cardwright.support.text import INVISIBLE, quote

Report = Callable[[int, str, str], None]

VALUE, END = "value", "end"
_LONGEST_NUMBER = 30

_CURLY = "\u201c\u201d\u201e\u00ab\u00bb"
_SINGLE = "'`\u2018\u2019"
_BEFORE_PUNCTUATION = r"(?=[ \t]*(?:[:,}\]\n]|//|\Z))"
_STRAIGHT = r'"(?:[^"\\\n]|\\.)*"'
# The first that matches wins, so curly quotes inside a well-formed string are only text.
_PATTERNS = {
    "space": r"[ \t\n]+",
    "punctuation": r"[{}\[\]:,]",
    "string": _STRAIGHT + _BEFORE_PUNCTUATION,
    "curly": rf'[{_CURLY}][^\n]*?["{_CURLY}]{_BEFORE_PUNCTUATION}'
    rf'|"[^"\n]*?[{_CURLY}]{_BEFORE_PUNCTUATION}',
    "cut_short": _STRAIGHT + r"(?=\w)",
    "crowded_string": _STRAIGHT,
    "fence": r"```[A-Za-z]*",
    "single": rf"[{_SINGLE}][^\n]*?[{_SINGLE}]{_BEFORE_PUNCTUATION}",
    "unclosed": rf'["{_CURLY}{_SINGLE}][^\n]*',
    "comment": r"(?://|\#)[^\n]*|/\*[\s\S]*?(?:\*/|\Z)",
    "invisible": rf"[\s{INVISIBLE}]",
    "bare": rf'(?:(?!/[/*])[^\s{INVISIBLE}{{}}\[\]:,"]| (?=[A-Za-z]))+',
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_LOOSE_INTEGER = re.compile(r"[-+]?[0-9]+\.?")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nil": None}


class Token(NamedTuple):
    kind: str  # VALUE, END, or the punctuation mark itself
    line: int
    value: Any = None


class Unreadable(Exception):
    """A slip after which the rest of the file could only be guessed at."""

    def __init__(self, line: int, cause: str, fix: str) -> None:
        self.line, self.cause, self.fix = line, cause, fix


def tokens(text: str, report: Report) -> Iterator[Token]:
    line = last_line = 1
    for match in _TOKEN.finditer(text):
        kind, found = match.lastgroup, match.group()
        if kind == "punctuation":
            yield Token(found, line)
        elif kind == "comment":
            report(line, "JSON has no comments.", "Delete the comment.")
        elif kind == "fence":
            report(line, "This is a Markdown code fence, not JSON.", "Delete the line.")
        elif kind == "invisible":
            name = unicodedata.name(found, "control character").lower()
            report(
                line,
                f"There is an invisible character here: U+{ord(found):04X}, {name}.",
                "Retype the spaces on this line.",
            )
        elif kind in ("unclosed", "cut_short"):
            raise Unreadable(
                line,
                "The quotes on this line do not pair up.",
                'Put a straight " at each end. Inside text, write \\" for a quote '
                "and \\n for a line break.",
            )
        elif kind == "bare":
            yield Token(VALUE, line, _bare_value(found, line, report))
        elif kind != "space":
            yield Token(VALUE, line, _string(found, kind, line, report))
        if kind != "space":
            last_line = line
        line += found.count("\n")
    yield Token(END, last_line)


def _string(found: str, kind: str | None, line: int, report: Report) -> str:
    text = found[1:-1]
    if kind in ("curly", "single"):
        fix = 'Use the straight double quote, ", at both ends of every key and piece of text.'
        report(line, f"This line has {kind} quotes, which JSON does not accept.", fix)
    else:
        try:
            text = json.loads(found)
            text.encode("utf-8")
        except UnicodeEncodeError:
            cause = "A \\u escape here is only half of a character."
            raise Unreadable(line, cause, "Type the character itself.") from None
        except ValueError:
            report(
                line,
                "A piece of text holds a tab, a control character or a stray backslash.",
                "Write \\t for a tab and \\\\ for a backslash, or delete it.",
            )
    # macOS writes an accented letter as two code points; it is still the same name.
    return unicodedata.normalize("NFC", text)


def _bare_value(word: str, line: int, report: Report) -> Any:
    if word.lower() in _CONSTANTS:
        value = _CONSTANTS[word.lower()]
        if word != quote(value):
            report(line, f"{word} is not a JSON value.", f"Write {quote(value)}.")
        return value
    if _JSON_NUMBER.fullmatch(word) or _LOOSE_INTEGER.fullmatch(word):
        if len(word) > _LONGEST_NUMBER or math.isinf(float(word)):
            report(line, "This number is too large.", "Write a small whole number.")
            return 1
        if _JSON_NUMBER.fullmatch(word):
            return json.loads(word)
        number = int(word.rstrip("."))
        report(line, f"JSON does not write a number as {word}.", f"Write {number}.")
        return number
    if word.lower().lstrip("+-") in ("nan", "infinity", "inf"):
        report(line, f"{word} is not a number that JSON has.", "Write a whole number.")
        return 1
    if not re.fullmatch(r"[^\W\d][\w '.-]*|\$schema", word):
        fix = "Delete it, or put it in double quotes if it is text. Numbers are plain digits."
        raise Unreadable(line, f"{quote(word)} is not JSON.", fix)
    report(line, "A word here has no quotes around it.", f"Write {quote(word)}.")
    return word
