"""The schema's words by their full names, as queries spell them."""

from collections.abc import Iterator
from functools import cache

from cardwright.course.definition import GameDefinition
from cardwright.course.schema import Schema, whole_schema
from cardwright.course.vocabulary import Word, groups


@cache
def dictionary(game: GameDefinition) -> dict[str, Word]:
    """Every group ("aura") and every word ("aura.zone")."""
    found = groups(whole_schema(game)).values()
    return {word.name: word for group in found for word in _all(group)}


def contents(word: Word) -> Word:
    """The group that a word holds one or a list of, or else the word itself."""
    schema = word.schema.get("items", word.schema)
    if "$ref" not in schema:
        return word
    return dictionary(word.game)[schema["$ref"].removeprefix("#/$defs/")]


def fixed_values(word: Word) -> list[object]:
    """All that a word can be set to, if the schema lists that."""
    return _fixed_values(contents(word).schema)


def _fixed_values(schema: Schema) -> list[object]:
    if schema.get("type") == "boolean":
        return [True, False]
    branches = schema.get("anyOf", [schema])
    if all("const" in branch for branch in branches):
        return [branch["const"] for branch in branches]
    return list(schema.get("enum", ()))


def _all(word: Word) -> Iterator[Word]:
    yield word
    for part in word.parts:
        yield from _all(part)
