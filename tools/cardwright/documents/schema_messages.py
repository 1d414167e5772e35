"""Checks a document against a schema, and says in plain words where it does not fit."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from jsonschema import ValidationError

from cardwright.course.card_sets import without_envelope
from cardwright.course.levels import module_name
from cardwright.course.schema import JsonPath, Schema, SchemaMatch, game_described, matches
from cardwright.course.vocabulary import groups
from cardwright.documents.lint.word_context import Lint
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.documents.schema_errors import MOST_ERRORS, schema_errors
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
# keyword -> (cause, fix)
_LIMITS = {
    "minimum": ("{it} is {value}, which is too low.", "Make it {limit} or more."),
    "maximum": ("{it} is {value}, which is too high.", "Make it {limit} or less."),
    "minLength": ("{it} is empty.", "Fill it in."),
    "maxLength": ("{it} is too long.", "Keep it to {limit} characters."),
    "minItems": ("{it} has too few entries.", "Give it at least {limit}."),
    "maxItems": ("{it} has too many entries.", "Give it at most {limit}."),
    "pattern": (
        "{it} cannot be {value}.",
        'A keyword is letters alone, the first in lower case, as in "divineShield".',
    ),
    "uniqueItems": ("{it} has the same entry twice.", "Keep one of the two."),
}
_FEW_WORDS = 4
_MOST_WORDS_LISTED = 12


def shape_problems(
    document: Document,
    schema: Schema,
    *,
    noun: str,
    definition: str | None = None,
    whole_course: Schema | None = None,
) -> list[Problem]:
    """`whole_course` is the unstaged schema, which tells a later word from a wrong one."""
    errors = schema_errors(document.content, schema, definition)
    explainer = _Explainer(document, schema, whole_course or schema, definition, noun)
    problems = (problem for error in errors for problem in explainer.explain(error))
    return list(dict.fromkeys(problems))


class _Explainer:
    def __init__(
        self,
        document: Document,
        schema: Schema,
        whole: Schema,
        definition: str | None,
        noun: str,
    ) -> None:
        self._document, self._schema, self._whole = document, schema, whole
        self._definition, self._noun = definition, noun
        game = game_described(schema)
        self._game, self._catalog = game, game.vocabulary_file

    def explain(self, error: ValidationError) -> Iterator[Problem]:
        path = tuple(error.absolute_path)
        value: Any = error.instance
        limit: Any = error.validator_value
        schema: Schema = error.schema if isinstance(error.schema, dict) else {}
        keyword, problem, it = str(error.validator), self._document.problem, self._called(path)
        if word := _word_out_of_place(value, schema):
            cause = f"{quote(word)} is the word here, and the word is always the key."
            yield problem(
                path, cause, f"Write {{{quote(word)}: {_outline(schema['properties'][word])}}}."
            )
        elif keyword == "additionalProperties":
            known = schema.get("properties", {})
            unknown = islice((key for key in value if key not in known), MOST_ERRORS)
            yield from (self._unknown_key(path, key, without_envelope(known)) for key in unknown)
        elif keyword == "required":
            yield from self._missing_keys(path, value, limit)
        elif keyword == "dependentRequired":
            for key in value.keys() & limit.keys():
                for other in set(limit[key]) - value.keys():
                    cause = f"{quote(key)} needs {quote(other)} beside it."
                    yield problem((*path, key), cause, self._add_or_wait(path, key, other))
        elif keyword == "type":
            yield self._later_word(path) or self._wrong_type(path, value, schema)
        elif keyword == "minProperties":
            cause = f"{it} says {'too little' if value else 'nothing'}."
            keys = [key for key in schema.get("properties", ()) if key not in value]
            yield problem(path, cause, f"Add {self._some_of(keys)}.")
        elif keyword == "maxProperties":
            yield from self._too_many_words(path, value, schema)
        elif keyword == "pattern" and self._noun == "card" and not self._game.is_in_course:
            yield problem(path, f"{it} cannot be {quote(value)}.", f"It must match {quote(limit)}.")
        elif keyword in _LIMITS:
            details = {"it": it, "value": quote(value), "limit": limit}
            yield problem(path, *(text.format(**details) for text in _LIMITS[keyword]))
        elif keyword == "anyOf" and all("required" in branch for branch in limit):
            keys = [key for branch in limit for key in branch["required"]]
            meant = (f"Did you mean {quote(m)}?" for key in value if (m := nearest(key, keys)))
            yield problem(path, f"{it} needs {one_of(keys)}.", next(meant, "Add one of them."))
        elif keyword == "not":
            yield self._at_odds(path, error) or self._forbidden(path, limit, schema)
        elif later := self._later_word(path):
            yield later
        elif (closest := _branch_meant(error, _words_of(schema))) is not None:
            yield from self.explain(closest)
        else:
            yield self._wrong_word(path, value, _words_of(schema))

    def _at_odds(self, path: JsonPath, error: ValidationError) -> Problem | None:
        """The problem, if a key is ruled out by another key or the lack of one, and not by type."""
        match list(error.absolute_schema_path):
            case ["allOf", int(index), "then" | "else" as branch, "properties", key, "not"]:
                asked = self._schema["allOf"][index]["if"]
            case _:
                return None
        if list(asked) != ["required"]:
            return None
        other = one_of(asked["required"], "and")
        if branch == "then":
            cause, fix = f"{quote(key)} cannot stand beside {other}.", "Keep one of them."
        else:
            cause, fix = f"{quote(key)} needs {other} beside it.", f"Add {other}, or delete it."
        return self._document.problem(path, cause, fix)

    def _forbidden(self, path: JsonPath, forbidden: Schema, schema: Schema) -> Problem:
        if forbidden:
            cause = (
                f"{self._called(path)} cannot use {one_of(forbidden.get('required', ['that']))}."
            )
            return self._document.problem(path, cause, schema.get("description", "Change it."))
        type = self._document.value.get("type")
        cause = f"{self._called(path)} does not belong on a {type}."
        meaning = self._keys_at(path[:-1]).get(str(path[-1]), {}).get("description", "")
        fix = self._advice(f"{type}.{path[-1]}") or f'Delete it, or change "type". ({meaning})'
        return self._document.problem(path, cause, fix)

    def _advice(self, word: str) -> str:
        """The game's own fix for a common mistake on a card, if it works at this module."""
        if self._noun != "card":
            return ""
        since, fix = self._game.extension("lint", "LINT", Lint()).advice.get(word, (0, ""))
        return fix if since <= self._schema.get("x-staged-to", since) else ""

    def _called(self, path: JsonPath) -> str:
        if not path:
            return f"The {self._noun}"
        if isinstance(path[-1], int):
            return f"Entry {path[-1] + 1} of {self._called(path[:-1]).replace('Entry', 'entry')}"
        return quote(path[-1])

    @cached_property
    def _in_whole_course(self) -> dict[JsonPath, list[SchemaMatch]]:
        by_path: dict[JsonPath, list[SchemaMatch]] = {}
        for match in matches(self._document.content, self._whole, self._definition):
            by_path.setdefault(match.path, []).append(match)
        return by_path

    def _later_word(self, path: JsonPath) -> Problem | None:
        """The problem, if the whole course allows what is at `path` and this module does not."""
        now = self._schema.get("x-staged-to")
        words = (match for match in self._in_whole_course.get(path, ()) if match.is_word)
        later = next((match for match in words if now and match.module > now), None)
        if later is None:
            return None
        word, layer = later.name.rpartition(".")[2], module_name(later.module)
        return self._document.problem(
            path,
            f"{quote(word)} arrives in {layer}, and this card is checked against module {now:02d}.",
            f"Use the words in {self._catalog}, or keep the card out of cards/ until {layer}.",
        )

    def _keys_at(self, path: JsonPath) -> dict[str, Any]:
        """The keys that the whole course allows in the object at `path`."""
        return {
            key: part
            for match in reversed(self._in_whole_course.get(path, ()))
            for key, part in match.schema.get("properties", {}).items()
            if isinstance(part, dict)
        }

    def _add_or_wait(self, path: JsonPath, key: str, needed: str) -> str:
        module = self._keys_at(path).get(needed, {}).get("x-module", 0)
        if module > self._schema.get("x-staged-to", module):
            return f"Delete {quote(key)}: {quote(needed)} arrives in {module_name(module)}."
        return f"Add {quote(needed)}, or delete {quote(key)}."

    def _group_of(self, key: str) -> str | None:
        """The group that has this word, when a card has it in the wrong place."""
        if self._noun == "card":
            for name, group in groups(self._schema).items():
                if any(word.spelling == key for word in group.parts):
                    return name
        return None

    def _unknown_key(self, path: JsonPath, key: str, known: Schema) -> Problem:
        if later := self._later_word((*path, key)):
            return later
        everything = self._keys_at(path)
        meant = nearest(key, known.keys() | everything.keys())
        group = None if meant else self._group_of(key)
        if advice := self._advice(key) or ("" if path else self._advice(f"card.{key}")):
            fix = advice
        elif group == "selector" and known.get("from", {}).get("$ref") == "#/$defs/selector":
            fix = f'It is a selector, and this is a filter. Write "from": {{{quote(key)}: ...}}.'
        elif group and len(known) > _FEW_WORDS:
            fix = f"It is one of the {group} words: {self._catalog} shows where it goes."
        elif meant is None and (kind := self._kind_of_word_at(path)):
            fix = f"Use {self._some_of(list(known))}. {_how_to_add(key, kind)}"
        elif meant is None:
            fix = f"Delete it, or use {self._some_of(list(known))}." if known else "Delete it."
        elif meant in known:
            fix = f"Did you mean {quote(meant)}?"
        else:
            module = everything[meant].get("x-module", 0)
            fix = f"Did you mean {quote(meant)}, which arrives in {module_name(module)}?"
        place = self._called(path).replace("Entry", "entry") if path else f"a {self._noun}"
        cause = f"{quote(key)} is not a key of {place}."
        return self._document.problem((*path, key), cause, fix)

    def _kind_of_word_at(self, path: JsonPath) -> str | None:
        """The group here, if a workspace may add to it."""
        names = (match.name for match in self._in_whole_course.get(path, ()))
        kinds = self._game.own_words.said_by if self._noun == "card" else ()
        return next((name for name in names if name in kinds), None)

    def _missing_keys(self, path: JsonPath, value: Schema, keys: list[str]) -> Iterator[Problem]:
        known = self._keys_at(path)
        is_closed = any(
            match.schema.get("additionalProperties") is False
            for match in self._in_whole_course.get(path, ())
        )
        misspelt = {nearest(key, known): key for key in value if key not in known}
        for key in keys:
            if key in value or (key in misspelt and is_closed):
                continue  # The misspelling is reported as an unknown key.
            if key in misspelt:
                fix = f"Did you mean {quote(key)} where it says {quote(misspelt[key])}?"
            elif words := self._choices(path, key):
                fix = _where_it_was_meant(key, value, words) or f"Add it, as {one_of(words)}."
            else:
                meaning = known.get(key, {}).get("description")
                fix = f"Add it. ({meaning})" if meaning else "Add it."
            yield self._document.problem(path, f"{self._called(path)} has no {quote(key)}.", fix)

    def _choices(self, path: JsonPath, key: str) -> list[Any]:
        """The words that a key of the object at `path` may be, at this module."""
        here = matches(self._document.content, self._schema, self._definition)
        entries = (e.schema.get("properties", {}).get(key) for e in here if e.path == path)
        return next((_words_of(each) for each in entries if isinstance(each, dict)), [])

    def _too_many_words(self, path: JsonPath, value: Schema, schema: Schema) -> Iterator[Problem]:
        words = [key for key in value if key in self._keys_at(path)]
        if len(words) > schema["maxProperties"]:
            in_list = bool(path) and isinstance(path[-1], int)
            yield self._document.problem(
                (*path, words[1]),
                f"{one_of(words, 'and')} are in one object, which takes one word.",
                "Give each its own { } in the list." if in_list else "Keep one of them.",
            )

    def _wrong_type(self, path: JsonPath, value: Any, schema: Schema) -> Problem:
        types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        described = " or ".join(_TYPES[each] for each in types)
        found = {"dict": "an object", "list": "a list"}.get(type(value).__name__, quote(value))
        cause = f"{self._called(path)} must be {described}, not {found}."
        fix = f"Write {_outline(schema) if 'required' in schema else described}."
        for key in schema.get("required", ()):
            if isinstance(value, str) and value in _words_of(
                schema.get("properties", {}).get(key, {})
            ):
                fix = f"Write {{{quote(key)}: {quote(value)}}}."
        return self._document.problem(path, cause, _retype(value, types) or fix)

    def _wrong_word(self, path: JsonPath, value: Any, words: list[Any]) -> Problem:
        cause = f"{self._called(path)} cannot be {quote(value)}."
        fix = (
            f"Use {self._some_of(words)}."
            if words
            else f"See {self._catalog} for what may go here."
        )
        if keys := self._keys_of_object_form(path):
            fix = f"{fix} Or write an object whose key is {self._some_of(keys)}."
        if isinstance(value, str):
            fix = suggest(value, [word for word in words if isinstance(word, str)], fix)
            if nearest(value, keys) and not nearest(value, map(str, words)):
                fix = f"Did you mean {{{quote(nearest(value, keys))}: ...}}?"
            fix = self._advice(value) or fix
        return self._document.problem(path, cause, fix)

    def _keys_of_object_form(self, path: JsonPath) -> list[str]:
        """Where a bare word or an object may stand, the keys that the object may have."""
        return [
            key
            for match in matches(self._document.content, self._schema, self._definition)
            if match.path == path and match.schema.get("if") == {"type": "object"}
            for key in match.schema["then"].get("properties", ())
        ]

    def _some_of(self, words: list[Any]) -> str:
        if 0 < len(words) <= _MOST_WORDS_LISTED:
            return one_of(words)
        return f"one of the words in {self._catalog}"


def _how_to_add(word: str, kind: str) -> str:
    if kind == "effect" and re.fullmatch(r"[a-z][A-Za-z0-9]{0,39}", word):
        return f"To make it a word of your own, run `cardwright new word {word}`."
    return "course/words.md says how to add a word of your own."


def _word_out_of_place(value: Any, schema: Schema) -> str | None:
    """The word in `"draw"` or `{"type": "draw"}`, where `{"draw": ...}` is wanted."""
    words = schema.get("properties", {}) if schema.get("maxProperties") == 1 else {}
    if isinstance(value, dict) and value.keys().isdisjoint(words):
        value = next(iter(value.values()), None)
    return value if isinstance(value, str) and value in words else None


def _where_it_was_meant(key: str, value: Schema, words: list[Any]) -> str | None:
    """The fix for `{"play": ...}` or `{"action": "play"}`, where `{"op": "play"}` is wanted."""
    named = (each for pair in value.items() for each in pair if isinstance(each, str))
    if meant := next((each for each in named if each in words), None):
        return f"Did you mean {quote(key)}: {quote(meant)}? It may be {one_of(words)}."
    return None


def _outline(schema: Schema) -> str:
    keys = ", ".join(f"{quote(key)}: ..." for key in schema.get("required", ()))
    return f"{{{keys}}}" if keys else "..."


def _branch_meant(error: ValidationError, words: list[Any]) -> ValidationError | None:
    """In a choice between a number and some words, the number's error, unless a word was meant."""
    if isinstance(error.instance, str) and nearest(error.instance, map(str, words)):
        return None
    return next((each for each in error.context or () if each.validator != "const"), None)


def _words_of(schema: Schema) -> list[Any]:
    branches = [schema, *schema.get("anyOf", ())]
    return [*schema.get("enum", ()), *(each["const"] for each in branches if "const" in each)]


def _retype(value: Any, types: list[str]) -> str | None:
    """How to write the same thing as one of the types, when that is plain."""
    text = value.strip().lower() if isinstance(value, str) else ""
    if "integer" in types and re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        return f"Write {int(text)}, with no quotes."
    if "integer" in types and isinstance(value, float) and value.is_integer():
        return f"Write {quote(int(value))}."
    if "boolean" in types and text in ("true", "false"):
        return f"Write {text}, with no quotes."
    if "string" in types and type(value) in (int, float) and len(types) == 1:
        return "Put it in double quotes."
    if "array" in types and value is not None:
        return "Put [ and ] around it, even when there is only one."
    if value is None:
        return "Give it a value, or leave it out."
    return None
