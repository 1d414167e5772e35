"""A word's rules text, turned into rules of the game's text templates.

As with the course's words, a card's text must say all of it. So each way of writing the word gets
rules of its own, from the phrases that say just the keys that it has.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, fixed_values_of
from cardwright.documents.problems import ProblemsAt
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote

_HOLE = re.compile(r"\{([^{}]*)\}")
_OPTIONAL_PART = re.compile(r"\[([^][]*\{[^][]*)\]")
# The one hole that is no key: what the templates call the card whose text this is.
_SELF = "self"
_OTHERS = "otherTests"
_EFFECTS = "effect[]"
_SCALARS = ("integer", "string")
_MOST_WAYS, _MOST_OPTIONAL_PARTS = 256, 8
# In a way of writing the word: a key that is left out, and one that may have any value.
_ABSENT, _ANY = object(), object()


@dataclass(frozen=True)
class _Phrase:
    path: JsonPath
    words: str
    when: Json

    @property
    def holes(self) -> list[str]:
        return [hole for hole in _HOLE.findall(self.words) if hole != _SELF]


class WordText:
    def __init__(self, file: Json, game: GameDefinition) -> None:
        self._file, self._texts, self._word = file, game.own_words, file["word"]
        schema = file.get("schema")
        self._has_keys = schema is not None and "properties" in schema
        # What the text may name. An argument with no keys goes by the word's own name.
        self._keys: Json = {} if schema is None else schema.get("properties", {self._word: schema})
        self._required = file["schema"].get("required", ()) if self._has_keys else self._keys
        self._phrases = list(_phrases(file["text"]))

    def problems(self) -> ProblemsAt:
        if found := [problem for each in self._phrases for problem in self._problems_of(each)]:
            yield from dict.fromkeys(found)
        elif len(ways := [*islice(self._ways(), _MOST_WAYS + 1)]) > _MOST_WAYS:
            cause = f"The word can be written in over {_MOST_WAYS} ways, and each needs its text."
            yield ("schema",), cause, "Require more of its keys, or split it into two words."
        elif (way := next(filter(self._lacks_text, ways), None)) is not None:
            yield ("text",), *self._gap(way)

    def rules(self) -> dict[str, list[Json]]:
        """A part of the templates -> its new rules."""
        kind = self._file["kind"]
        pairs = ((way, phrase) for way in self._ways() for phrase in self._phrases_for(way))
        rules = {self._texts.said_by[kind]: [self._rule(*pair) for pair in pairs]}
        anyhow = {self._word: "$_"} if "schema" in self._file else self._word
        also = self._texts.also.get(kind, {})
        return rules | {part: [{"match": anyhow, "text": text}] for part, text in also.items()}

    def _ways(self) -> Iterator[Json]:
        """Each choice of keys, and of values for those that a phrase must tell apart."""
        choices = []
        for key, schema in self._keys.items():
            is_asked = not self._is_sayable(key) or any(key in each.when for each in self._phrases)
            values = fixed_values_of(schema) if is_asked and isinstance(schema, dict) else []
            choices.append([_ABSENT] * (key not in self._required) + (values or [_ANY]))
        for values in map(list, product(*choices)):
            yield {k: v for k, v in zip(self._keys, values, strict=True) if v is not _ABSENT}

    def _phrases_for(self, way: Json) -> list[_Phrase]:
        def says(phrase: _Phrase, key: str) -> bool:
            if key in phrase.when:
                return way[key] is _ANY or bool(way[key] == phrase.when[key])
            return key in phrase.holes or self._goes_without_saying(key, way[key])

        return [
            phrase
            for phrase in self._phrases
            if {*phrase.holes, *phrase.when} <= way.keys() and all(says(phrase, k) for k in way)
        ]

    def _goes_without_saying(self, key: str, value: object) -> bool:
        if value is _ANY:
            return not self._is_sayable(key)  # There is no way to say it.
        is_default = value is False and key not in self._required
        return is_default or len(fixed_values_of(self._keys[key])) == 1

    def _lacks_text(self, way: Json) -> bool:
        return all(any(way[key] is _ANY for key in each.when) for each in self._phrases_for(way))

    def _gap(self, way: Json) -> tuple[str, str]:
        written = (f"{quote(k)}: {'...' if v is _ANY else quote(v)}" for k, v in way.items())
        cause = f"No phrase says just what a card with {{{', '.join(written)}}} does."
        told = {key: v for key, v in way.items() if v is not _ANY and not self._is_sayable(key)}
        told = {key: v for key, v in told.items() if not self._goes_without_saying(key, v)}
        if told:
            phrase = f'{{"when": {quote(told)}, "say": "..."}}'
            return cause, f'Make "text" a list with {phrase} in it, or allow only one value.'
        unsaid = (
            k for k in way if self._is_sayable(k) and all(k not in p.holes for p in self._phrases)
        )
        key = next(unsaid, None)
        if key and key in self._required:
            return cause, f"Put {{{key}}} in the text."
        key = key or next((k for k in self._keys if k not in self._required), "key")
        return cause, f'Put the words for an optional key in square brackets: "[, and {{{key}}}]".'

    def _rule(self, way: Json, phrase: _Phrase) -> Json:
        text, kind = self._said(phrase), self._file["kind"]
        if "schema" not in self._file:
            return {"match": self._word, "text": text}
        asked = {key: "$_" if value is _ANY else value for key, value in way.items()}
        asked |= {hole: f"${hole}" for hole in phrase.holes if way[hole] is _ANY} | phrase.when
        match = {self._word: asked if self._has_keys else asked[self._word]}
        # A hole whose value this way has settled is filled from the context.
        lets = {hole: str(way[hole]) for hole in phrase.holes if way[hole] is not _ANY}
        lets |= {"it": "it"} if "it" in self._file.get("binds", ()) else {}
        if kind == "filter":  # Its other tests make the noun that these words follow.
            match["..."], text = f"${_OTHERS}", f"{{{_OTHERS}:{self._texts.said_by[kind]}}} {text}"
        return {"match": match, "let": lets, "text": text}

    def _said(self, phrase: _Phrase) -> str:
        """Effects inside the word get brackets wherever they could be read as running on."""
        closed = self._texts.closed_effects

        def slot(found: re.Match[str]) -> str:
            if (key := found[1]) == _SELF:
                return found[0]
            is_followed = closed and self._group(key) == _EFFECTS and phrase.words[found.end() :]
            part = closed if is_followed else self._texts.holes.get(self._group(key))
            return f"{{{key}:{part}}}" if part else found[0]

        text = _HOLE.sub(slot, phrase.words)
        nests = (
            closed and self._file["kind"] == "effect" and _EFFECTS in map(self._group, phrase.holes)
        )
        return f"{{open}}{text}{{close}}" if nests else text

    def _problems_of(self, phrase: _Phrase) -> ProblemsAt:
        for key in dict.fromkeys([*phrase.holes, *phrase.when]):
            if key not in self._keys:
                known = f"Use {one_of(self._keys)}." if self._keys else "It has none: delete that."
                cause = f"The text uses {quote(key)}, which is not a key of this word."
                yield phrase.path, cause, suggest(key, self._keys, known)
            elif key in phrase.holes and key in phrase.when:
                cause = f'{quote(key)} is in "when", so this phrase knows its value already.'
                yield phrase.path, cause, f"Write that out, in place of {{{key}}}."
            elif key in phrase.holes and not self._is_sayable(key):
                cause = f"The value of {quote(key)} cannot be put into words."
                fix = f'List a phrase for each: {{"when": {{{quote(key)}: ...}}, "say": "..."}}.'
                yield phrase.path, cause, fix

    def _group(self, key: str) -> str:
        """The definition that a key takes, with "[]" for a list of it."""
        schema: Any = self._keys[key] if isinstance(self._keys[key], dict) else {}
        items = schema.get("items")
        taken, suffix = (items, "[]") if isinstance(items, dict) else (schema, "")
        return f"{taken.get('$ref', '').rpartition('/')[2]}{suffix}"

    def _is_sayable(self, key: str) -> bool:
        """Whether a template can put this key's value into words."""
        schema = self._keys[key]
        if not (isinstance(schema, dict) and re.fullmatch(r"\w+", key)):
            return False
        is_plain = all(type(value) in (int, str) for value in schema.get("enum", [None]))
        return self._group(key) in self._texts.holes or is_plain or schema.get("type") in _SCALARS


def _phrases(text: Any) -> Iterator[_Phrase]:
    """Each with and without each of its optional parts."""
    for at, each in enumerate([text] if isinstance(text, str) else text):
        phrase: Json = {"say": each, "when": {}} if isinstance(each, str) else each
        path, words, when = ("text", at), phrase["say"], phrase["when"]
        pieces = _OPTIONAL_PART.split(words, maxsplit=_MOST_OPTIONAL_PARTS)
        choices = ((piece, "") if at % 2 else (piece,) for at, piece in enumerate(pieces))
        yield from (_Phrase(path, "".join(chosen), when) for chosen in product(*choices))
