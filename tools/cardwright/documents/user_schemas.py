"""What is checked in any JSON Schema that a learner writes: for a word, or for a whole game."""

from collections.abc import Iterator
from typing import Any

from cardwright.course.schema import JsonPath, Schema
from cardwright.documents.problems import ProblemsAt
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

_TYPES = ("integer", "number", "string", "boolean", "array", "object", "null")
_OTHER_NAMES = {"int": "integer", "str": "string", "text": "string", "bool": "boolean"}
_OTHER_NAMES |= {"list": "array", "dict": "object", "float": "number"}
# The keywords that hold other schemas: by name, in a list, or alone.
_TABLES = ("properties", "$defs", "dependentSchemas", "patternProperties")
_LISTS = ("anyOf", "allOf", "oneOf", "prefixItems")
_SINGLES: tuple[str, ...] = (
    "if",
    "then",
    "else",
    "not",
    "items",
    "contains",
    "additionalProperties",
)
_SINGLES += ("propertyNames", "unevaluatedProperties", "unevaluatedItems")
NESTING_KEYWORDS = (*_TABLES, *_LISTS, *_SINGLES)
_WANTED = {"object": "an object", "array": "a list", "string": "text", "boolean": "true or false"}
_WANTED |= {"integer": "a whole number", "number": "a number"}


def misshapen(root: Any, within: JsonPath = ()) -> ProblemsAt:
    """Each keyword that holds the wrong kind of value. `within` is where the schema stands."""
    from jsonschema import Draft202012Validator as Validator  # Slow to import.

    for error in Validator(Validator.META_SCHEMA).iter_errors(root):
        path, value = (*within, *error.absolute_path), error.instance
        key = next(step for step in reversed(path) if isinstance(step, str))
        it = quote(key) if key == path[-1] else f"An entry of {quote(key)}"
        if key == "type" and error.validator == "anyOf":
            meant = _OTHER_NAMES.get(str(value).lower(), str(value))
            yield path, f"{quote(value)} is not a type.", suggest(meant, _TYPES)
        elif error.validator == "type" and error.validator_value == ["object", "boolean"]:
            example = value if value in _TYPES else _OTHER_NAMES.get(str(value), "integer")
            fix = f'Write an object, such as {{"type": "{example}"}}.'
            yield path, f"{it} must be a schema, not {quote(value)}.", fix
        elif error.validator == "type":
            wanted = _WANTED.get(str(error.validator_value), "of another type")
            yield path, f"{it} must be {wanted}, not {quote(value)}.", f"Write {wanted}."
        else:
            yield path, f"{it} is wrong: {error.message[:200]}.", "Correct it."


def subschemas(schema: Any, path: JsonPath) -> Iterator[tuple[JsonPath, Schema]]:
    """The schema, and every schema within it."""
    if not isinstance(schema, dict):
        return
    yield path, schema
    for keyword, value in schema.items():
        if keyword in _TABLES or keyword in _LISTS:
            for key, part in value.items() if keyword in _TABLES else enumerate(value):
                yield from subschemas(part, (*path, keyword, key))
        elif keyword in _SINGLES:
            yield from subschemas(value, (*path, keyword))
