"""A word's rules text, turned into rules of the game's text templates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, fixed_values_of
from cardwright.documents.lint.word_context import Located
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote

_HOLE = re.compile(r"\{([^{}]*)\}")
# The one hole that is no key: what the templates call the card whose text this is.
_SELF = "self"
_OTHERS = "otherTests"
_SCALARS = ("integer", "string")


@dataclass(frozen=True)
class _Phrase:
    path: JsonPath
    words: str
    when: Json

    @property
    def holes(self) -> list[str]:
        return [hole for hole in _HOLE.findall(self.words) if hole != _SELF]

    @property
    def keys(self) -> set[str]:
        return {*self.holes, *self.when}


def text_problems(file: Json, game: GameDefinition) -> Located:
    keys, phrases = _keys(file), list(_phrases(file))
    found = [problem for each in phrases for problem in _phrase_problems(each, keys, game)]
    if found:
        yield from found
        return
    for key, schema in keys.items():
        if not any(key in each.keys for each in phrases) and _slot(key, schema, game):
            cause = f"The text never says {quote(key)}, so two different cards would read alike."
            yield ("text",), cause, f"Put {{{key}}} in it."
    always = file["schema"].get("required", ()) if _has_keys(file) else keys
    conditions = [each.when for each in phrases if each.keys <= {*always}]
    if {} not in conditions and not any(_is_covered(key, keys[key], conditions) for key in always):
        cause = "Some cards would have no text, as each phrase needs what a card may not have."
        fix = 'Make "text" a list, and end it with a phrase that uses only required keys.'
        yield ("text",), cause, fix


def template_rules(file: Json, game: GameDefinition) -> dict[str, list[Json]]:
    kind, texts = file["kind"], game.own_words
    rules = {texts.said_by[kind]: [_rule(each, file, game) for each in _phrases(file)]}
    anyhow = {file["word"]: "$_"} if "schema" in file else file["word"]
    also = texts.also.get(kind, {})
    return rules | {part: [{"match": anyhow, "text": text}] for part, text in also.items()}


def _rule(phrase: _Phrase, file: Json, game: GameDefinition) -> Json:
    word, keys = file["word"], _keys(file)
    slots = {hole: _slot(hole, keys[hole], game) for hole in phrase.holes}
    text = _HOLE.sub(lambda found: slots.get(found[1]) or found[0], phrase.words)
    if "schema" not in file:
        return {"match": word, "text": text}
    asked: Json = {hole: f"${hole}" for hole in slots} | phrase.when
    match = {word: asked | {"...": "$_"} if _has_keys(file) else asked.get(word, "$_")}
    if file["kind"] != "filter":
        return {"match": match, "text": text}
    # A filter's other tests make the noun that these words follow.
    noun = f"{{{_OTHERS}:{game.own_words.said_by['filter']}}}"
    return {"match": match | {"...": f"${_OTHERS}"}, "text": f"{noun} {text}"}


def _phrase_problems(phrase: _Phrase, keys: Json, game: GameDefinition) -> Located:
    for key in sorted(phrase.keys):
        if key not in keys:
            known = f"Use {one_of(keys)}." if keys else "This word has no keys: delete it."
            cause = f"The text uses {quote(key)}, which is not a key of this word."
            yield phrase.path, cause, suggest(key, keys, known)
        elif key in phrase.holes and key in phrase.when:
            cause = f'{quote(key)} is in "when", so this phrase knows its value already.'
            yield phrase.path, cause, f"Write that out, in place of {{{key}}}."
        elif key in phrase.holes and not _slot(key, keys[key], game):
            cause = f"The value of {quote(key)} cannot be put into words."
            fix = f'List a phrase for each: {{"when": {{{quote(key)}: ...}}, "say": "..."}}.'
            yield phrase.path, cause, fix


def _is_covered(key: str, schema: Any, conditions: list[Json]) -> bool:
    """Whether there is a phrase for each of the few values that this key can take."""
    values = fixed_values_of(schema) if isinstance(schema, dict) else []
    return bool(values) and all({key: value} in conditions for value in values)


def _slot(key: str, schema: Any, game: GameDefinition) -> str | None:
    """How a template says this key's value, if it can."""
    if not (isinstance(schema, dict) and re.fullmatch(r"\w+", key)):
        return None
    items = schema.get("items")
    reference, suffix = (items, "[]") if isinstance(items, dict) else (schema, "")
    group = reference.get("$ref", "").rpartition("/")[2] + suffix
    if part := game.own_words.holes.get(group):
        return f"{{{key}:{part}}}"
    is_plain = all(type(value) in (int, str) for value in schema.get("enum", [None]))
    return f"{{{key}}}" if is_plain or schema.get("type") in _SCALARS else None


def _has_keys(file: Json) -> bool:
    return "properties" in file.get("schema", ())


def _keys(file: Json) -> Json:
    """What its text may name, each with its schema. An argument with no keys goes by the word."""
    if "schema" not in file:
        return {}
    keys: Json = file["schema"]["properties"] if _has_keys(file) else {file["word"]: file["schema"]}
    return keys


def _phrases(file: Json) -> Iterator[_Phrase]:
    if isinstance(text := file["text"], str):
        yield _Phrase(("text",), text, {})
        return
    for at, each in enumerate(text):
        words, when = (each, {}) if isinstance(each, str) else (each["say"], each["when"])
        yield _Phrase(("text", at), words, when)
