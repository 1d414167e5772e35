"""The schema's words by their full names, as queries spell them."""

from collections.abc import Iterator
from functools import cache

from cardwright.course.definition import GameDefinition
from cardwright.course.own_words import OwnWord, own_words
from cardwright.course.schema import extended_schema, fixed_values_of
from cardwright.course.vocabulary import Word, groups


def dictionary(game: GameDefinition) -> dict[str, Word]:
    """Every group ("aura") and every word ("aura.zone"), the workspace's own included."""
    return _dictionary(game, own_words(game))


@cache
def _dictionary(game: GameDefinition, words: tuple[OwnWord, ...]) -> dict[str, Word]:
    found = groups(extended_schema(game, words)).values()
    return {word.name: word for group in found for word in _all(group)}


def is_own_word(name: str, game: GameDefinition) -> bool:
    """Whether it is one of the workspace's words, or a key of one."""
    return any(f"{name}.".startswith(f"{each.kind}.{each.name}.") for each in own_words(game))


def contents(word: Word) -> Word:
    """The group that a word holds one or a list of, or else the word itself."""
    schema = word.schema.get("items", word.schema)
    if "$ref" not in schema:
        return word
    return dictionary(word.game)[schema["$ref"].removeprefix("#/$defs/")]


def fixed_values(word: Word) -> list[object]:
    """All that a word can be set to, if the schema lists that."""
    return fixed_values_of(contents(word).schema)


def _all(word: Word) -> Iterator[Word]:
    yield word
    for part in word.parts:
        yield from _all(part)
