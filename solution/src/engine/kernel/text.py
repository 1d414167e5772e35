"""Rules text: an interpreter for templates, which knows no English and no game."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.errors import EngineError
from engine.kernel.cards import Json

Holes = dict[str, Any]

_REST = "..."
_ANY_KEY = "*"
_SLOT = re.compile(r"\{(?P<capital>\^?)(?P<names>[\w,]+)(?::(?P<part>\w+))?\}")


def render(card: Json, templates: Json) -> str:
    """The card's text, made from the same file as its behaviour. [text.rendered]"""
    if templates["format"] != 1:
        raise EngineError("UnknownFormat", f"Templates of format {templates['format']} are new.")
    grammar = Grammar(templates["parts"])
    return grammar.join(grammar.say(card, "card", {}))


@dataclass(frozen=True)
class Slot:
    """A value that has yet to be rendered as a part."""

    value: Any
    part: str
    context: Mapping[str, str]
    capital: bool


Pieces = Iterator[str | Slot]


@dataclass(frozen=True)
class Grammar:
    parts: Mapping[str, list[Json]]

    def say(self, value: Any, part: str, context: Mapping[str, str]) -> Pieces:
        for rule in self.parts.get(part, ()):  # [text.first-match]
            holes: Holes = {}
            if matches(rule["match"], value, holes):
                # A new context, so that what this rule lets is gone when it ends. [text.context]
                lets = rule.get("let", {}).items()
                new = {name: self.join(self.fill(to, holes, context)) for name, to in lets}
                inner = {**context, **new}
                return self.fill(rule["text"], holes, inner)
        raise EngineError("NoTemplate", f"No rule for {part!r} matches {value!r}.")

    def fill(self, text: str, holes: Holes, context: Mapping[str, str]) -> Pieces:
        known = {**context, **holes}
        copied = 0
        for found in _SLOT.finditer(text):  # One pass: what a slot gives is never read as a slot.
            yield text[copied : found.start()]
            copied = found.end()
            values = [known[name] for name in found["names"].split(",")]
            value = values[0] if len(values) == 1 else values
            if found["part"]:
                yield Slot(value, found["part"], context, bool(found["capital"]))
            else:
                yield _capitalised(str(value)) if found["capital"] else str(value)
        yield text[copied:]

    def join(self, pieces: Pieces) -> str:
        """The pieces as one string, with each slot rendered.

        Templates walk a list by recursion, an item at a time. A long card would overflow Python's
        stack, so the texts that are half filled wait on a stack of our own.
        """
        waiting: list[tuple[Pieces, str, bool]] = []
        words = ""
        while True:
            piece = next(pieces, None)
            if isinstance(piece, str):
                words += piece
            elif piece is not None:
                waiting.append((pieces, words, piece.capital))
                pieces, words = self.say(piece.value, piece.part, piece.context), ""
            elif waiting:
                pieces, before, capital = waiting.pop()
                words = before + (_capitalised(words) if capital else words)
            else:
                return words


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def matches(pattern: Any, value: Any, holes: Holes) -> bool:
    """Whether the value has the pattern's shape. Fills `holes` on the way, even if it has not."""
    if isinstance(pattern, dict):
        return isinstance(value, dict) and _object_matches(pattern, value, holes)
    if isinstance(pattern, list):
        return isinstance(value, list) and _list_matches(pattern, value, holes)
    if isinstance(pattern, str) and pattern.startswith("^"):
        return isinstance(value, str) and value.startswith(pattern[1:])
    if isinstance(pattern, str) and pattern.startswith(("$", "#")):
        if pattern[0] == "#" and type(value) is not int:
            return False
        return pattern[1:] == "_" or _same(holes.setdefault(pattern[1:], value), value)
    return _same(pattern, value)


def _object_matches(pattern: Json, value: Json, holes: Holes) -> bool:
    if _ANY_KEY in pattern:
        return len(value) == 1 and matches(pattern[_ANY_KEY], next(iter(value.values())), holes)
    named = [key for key in pattern if key != _REST]
    if not all(key in value and matches(pattern[key], value[key], holes) for key in named):
        return False
    rest = {key: each for key, each in value.items() if key not in named}
    return matches(pattern[_REST], rest, holes) if _REST in pattern else not rest  # [text.complete]


def _list_matches(pattern: list[Any], value: list[Any], holes: Holes) -> bool:
    has_rest = pattern[-2:-1] == [_REST]
    named = pattern[:-2] if has_rest else pattern
    if len(value) < len(named):
        return False
    if not all(matches(each, value[at], holes) for at, each in enumerate(named)):
        return False
    rest = value[len(named) :]
    return matches(pattern[-1], rest, holes) if has_rest else not rest


def _same(one: Any, other: Any) -> bool:
    # Python alone would take True for 1.
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)
