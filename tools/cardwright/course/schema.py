"""The card schema at each module, and the words of it that a card uses."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE
from cardwright.course.levels import Level
from cardwright.course.own_words import OwnWord, own_words
from cardwright.course.registry import default_game, find_game, game_of
from cardwright.support.errors import BadInput
from cardwright.support.json_values import replaced_at, value_at

Schema = dict[str, Any]
JsonPath = tuple[str | int, ...]

WORD_SCHEMA = "word.schema.json"

_TABLES = ("properties", "$defs", "dependentSchemas")
# The last sentence of a description may wait for a later module.
_LATER = re.compile(r" From module (\d+), .*")
_LISTS = ("anyOf", "allOf")
_SINGLES = ("if", "then", "else", "not", "items", "additionalProperties", "propertyNames")


@cache
def card_schema(level: Level) -> Schema:
    """The game's schema, without later words. It is shared: do not change it."""
    whole = extended_schema(level.game, level.words)
    if not level.game.is_in_course:
        return whole
    return {**_staged(whole, level.module), "x-staged-to": level.module}


@cache
def whole_schema(game: GameDefinition) -> Schema:
    """The card schema with every word. Its `x-game` tells an engine which game it is for."""
    schema = _read_schema(game.file(game.cards.schema))
    return schema if game.is_in_course else {"$defs": {}, **schema, "x-game": game.name}


@cache
def extended_schema(game: GameDefinition, words: tuple[OwnWord, ...]) -> Schema:
    """The whole schema, with a workspace's words in their groups."""
    schema = whole_schema(game)
    for word in words:
        group = schema["$defs"][word.kind]
        if word.is_bare:
            path: JsonPath = ("else", "anyOf")
            grown: object = [*group["else"]["anyOf"], word.entry]
        else:
            path = ("then", "properties") if "then" in group else ("properties",)
            grown = value_at(group, path) | {word.name: word.entry}
        schema = replaced_at(schema, ("$defs", word.kind, *path), grown)
    return schema


def workspace_schema(game: GameDefinition) -> Schema:
    """The whole schema, with the words of the workspace that is in use."""
    return extended_schema(game, own_words(game))


def card_types(game: GameDefinition) -> list[str]:
    return types_in(whole_schema(game))


def types_in(schema: Schema) -> list[str]:
    choice = schema["properties"].get("type", {})
    branches = (each for each in (choice, *choice.get("anyOf", ())) if isinstance(each, dict))
    return [*choice.get("enum", ()), *(each["const"] for each in branches if "const" in each)]


def fixed_values_of(schema: Schema) -> list[object]:
    """Every value that fits, if the schema lists them."""
    if schema.get("type") == "boolean":
        return [True, False]
    branches = schema.get("anyOf", [schema])
    if all("const" in branch for branch in branches):
        return [branch["const"] for branch in branches]
    return list(schema.get("enum", ()))


def built_in_keywords(schema: Schema) -> list[str]:
    branches = schema["$defs"].get("keyword", {}).get("anyOf", ())
    return [branch["const"] for branch in branches if "const" in branch]


def game_described(schema: Schema) -> GameDefinition:
    return find_game(schema["x-game"]) if "x-game" in schema else default_game()


@cache
def scenario_schema() -> Schema:
    return _read_schema(COURSE / "scenario.schema.json")


@cache
def word_schema() -> Schema:
    return _read_schema(COURSE / WORD_SCHEMA)


def _read_schema(file: Path) -> Schema:
    try:
        return dict(json.loads(file.read_bytes(), parse_constant=int))  # NaN is no JSON.
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.", "Check its name.") from None
    except (ValueError, TypeError) as error:
        raise BadInput(f"{file} is not a JSON Schema: {error}.", "Correct it.") from None


def _staged(schema: Any, number: int) -> Any:
    def has_arrived(part: Any) -> bool:
        return not isinstance(part, dict) or part.get("x-module", 0) <= number

    if not isinstance(schema, dict):
        return schema
    if "x-before" in schema and number < schema["x-before"]["module"]:
        return _staged(schema["x-before"]["was"], number)
    staged: Schema = {}
    for keyword, value in schema.items():
        if keyword in ("x-before", "x-why"):  # Both are for the course's authors.
            continue
        if keyword == "description":
            staged[keyword] = _LATER.sub(lambda said: said[0] * (int(said[1]) <= number), value)
        elif keyword in _TABLES:
            staged[keyword] = {
                name: _staged(part, number) for name, part in value.items() if has_arrived(part)
            }
        elif keyword in _LISTS:
            if parts := [_staged(part, number) for part in value if has_arrived(part)]:
                staged[keyword] = parts
            elif keyword == "anyOf":
                staged["not"] = {}  # A choice among nothing allows nothing.
        elif keyword not in _SINGLES:
            staged[keyword] = value
        elif has_arrived(value):
            staged[keyword] = _staged(value, number)
    return staged


@dataclass(frozen=True)
class SchemaMatch:
    """A part of a document, beside one of the subschemas that describe it."""

    path: JsonPath
    value: Any
    schema: Schema
    # The subschema's name, from the nearest definition down: "effect.damage.amount".
    name: str
    # Whether the subschema is that word's own entry, and not a definition or branch of it.
    is_word: bool = False
    module: int = 1


def matches(value: Any, root: Schema, definition: str | None = None) -> Iterator[SchemaMatch]:
    """Walks a document beside its schema. Parts that the schema does not know are passed over."""
    start = root["$defs"][definition] if definition else root
    return _walk(SchemaMatch((), value, start, definition or "card"), root)


def words_in(card: Mapping[str, Any]) -> set[str]:
    """The words that a card uses, such as "effect.damage" and "selector.enemyHero"."""
    return {match.name for match in card_parts(card) if match.is_word}


def card_parts(card: Mapping[str, Any]) -> Iterator[SchemaMatch]:
    """Walks a card beside the whole schema of its own game."""
    return matches(dict(card), workspace_schema(game_of(card)))


def own_words_in(card: Mapping[str, Any]) -> list[SchemaMatch]:
    """Each place where a card uses one of the workspace's words."""
    if not own_words(game_of(card)):
        return []
    return [part for part in card_parts(card) if "x-own" in part.schema]


def widened_in(part: SchemaMatch, game: GameDefinition) -> int:
    """The module that let an older word take this value, or 0 if it always could."""
    if (before := part.schema.get("x-before")) is None:
        return 0
    was = before["was"]
    return 0 if was and _fits(part.value, was, whole_schema(game)) else int(before["module"])


def _walk(match: SchemaMatch, root: Schema) -> Iterator[SchemaMatch]:
    if isinstance(match.schema, dict):
        match = replace(match, module=max(match.module, match.schema.get("x-module", 0)))
        yield match
        for inner in (*_alongside(match, root), *_inside(match)):
            yield from _walk(inner, root)


def _alongside(match: SchemaMatch, root: Schema) -> Iterator[SchemaMatch]:
    """The other subschemas that apply to the same value."""
    schema, same = match.schema, replace(match, is_word=False)
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        yield replace(same, schema=root["$defs"][name], name=name)
    for part in schema.get("allOf", ()):
        yield replace(same, schema=part)
    for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        if isinstance(part, dict) and _fits(match.value, part, root):
            word = f"{match.name}.{part['const']}" if "const" in part else None
            yield replace(same, schema=part, name=word or match.name, is_word=bool(word))
    if isinstance(schema.get("if"), dict):
        branch = "then" if _fits(match.value, schema["if"], root) else "else"
        yield replace(same, schema=schema.get(branch, {}))


def _inside(match: SchemaMatch) -> Iterator[SchemaMatch]:
    if isinstance(match.value, dict):
        for key, part in match.schema.get("properties", {}).items():
            if key in match.value:
                path, name = (*match.path, key), f"{match.name}.{key}"
                is_word = isinstance(part, dict) and "description" in part
                yield SchemaMatch(path, match.value[key], part, name, is_word, match.module)
    elif isinstance(match.value, list) and "items" in match.schema:
        for index, item in enumerate(match.value):
            path = (*match.path, index)
            yield SchemaMatch(path, item, match.schema["items"], match.name, False, match.module)


def _fits(value: Any, schema: Schema, root: Schema) -> bool:
    if isinstance(schema.get("const"), str):
        return bool(value == schema["const"])
    if schema == {"type": "object"}:
        return isinstance(value, dict)
    from jsonschema import Draft202012Validator  # Slow to import, and most commands never need it.

    return Draft202012Validator({**schema, "$defs": root["$defs"]}).is_valid(value)
