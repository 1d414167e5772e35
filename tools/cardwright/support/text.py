"""Showing text that somebody else wrote, so that it stays text in a terminal, a log or XML."""

import json
import re
from collections.abc import Iterable, Sequence

# Spelt out because `str.isprintable` changes with each Python's version of Unicode. The two
# joiners, U+200C and U+200D, are missing on purpose: emoji and some scripts need them.
INVISIBLE = "\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"

# Control characters but tab and newline, the marks that reverse text or break lines, and what
# XML cannot hold at all.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_UNSEEN = re.compile(rf"[{INVISIBLE}\ud800-\udfff]|[^\S ]")
_LONGEST_QUOTE = 60
_NAMES_SHOWN = 5


def printable(text: str) -> str:
    """Spells out anything that a terminal would act on. Tabs and line breaks stay."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def visible(text: str) -> str:
    """Spells out every character that cannot be seen, as a JSON file would write it."""
    return _UNSEEN.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def quote(value: object) -> str:
    """A user's value as JSON, cut short, with invisible characters spelt out."""
    text = visible(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def one_of(values: Iterable[object], joint: str = "or") -> str:
    *others, last = map(quote, values)
    return f"{', '.join(others)} {joint} {last}" if others else last


def name_some(names: Sequence[str]) -> str:
    shown = ", ".join(names[:_NAMES_SHOWN])
    return shown if len(names) <= _NAMES_SHOWN else f"{shown} and {len(names) - _NAMES_SHOWN} more"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
