"""Mistakes in the card schema of a learner's own game, which JSON Schema would let pass too."""

import re
from typing import Any

from cardwright.course.schema import JsonPath, Schema
from cardwright.documents.problems import Problem, ProblemsAt
from cardwright.documents.reading import Document
from cardwright.documents.user_schemas import NESTING_KEYWORDS, misshapen, subschemas
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote

TEXT = "x-text"
_KEYWORDS = (
    *(*NESTING_KEYWORDS, TEXT, "$schema", "$ref", "$comment", "title"),
    *("description", "default", "examples", "deprecated", "type", "enum", "const", "required"),
    *("dependentRequired", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("multipleOf", "minLength", "maxLength", "pattern", "minItems", "maxItems", "uniqueItems"),
    *("minContains", "maxContains", "minProperties", "maxProperties"),
)


def schema_problems(document: Document, game: str) -> list[Problem]:
    """Only a schema whose keywords hold the right kinds of value is looked into further."""
    root = document.value
    found = [*misshapen(root)]
    if not found:
        found = [
            each for path, part in subschemas(root, ()) for each in _mistakes(part, path, root)
        ]
    return [document.problem(*each) for each in found or _basics(root, game)]


def _mistakes(part: Schema, path: JsonPath, root: Schema) -> ProblemsAt:
    keys = part.get("properties", {})
    for key in (key for key in part if key not in _KEYWORDS):
        meant = nearest(key, _KEYWORDS) or {"min": "minimum", "max": "maximum"}.get(key)
        fix = f"Did you mean {quote(meant)}?" if meant else 'A key of a card goes in "properties".'
        if meant or not key.startswith("x-"):
            yield (*path, key), f"{quote(key)} is not a keyword of a schema here.", fix
    if part.get("additionalProperties") is False and "properties" in part:
        for at, key in enumerate(part.get("required", ())):
            if key not in keys:
                cause = f'{quote(key)} is required, but is not in "properties".'
                yield (*path, "required", at), cause, suggest(key, keys, "Add it there.")
    if path in (("then",), ("else",)) and root.get("additionalProperties") is False:
        for key in {*keys, *part.get("required", ())} - root.get("properties", {}).keys():
            fix = suggest(key, root.get("properties", ()), "Add it there, or delete it here.")
            yield path, f'{quote(key)} is not in the card\'s "properties".', fix
    known = [f"#/$defs/{name}" for name in root.get("$defs", ())]
    if (target := part.get("$ref")) is not None and target not in known:
        fix = suggest(target, known, 'Refer only to its own "$defs", as "#/$defs/NAME".')
        yield (*path, "$ref"), f"The schema does not define {quote(target)}.", fix
    elif target and _is_circular(part, root, ()):
        yield (*path, "$ref"), f"{quote(target)} is defined by itself.", "Spell it out."
    if part.get("minimum", 0) > part.get("maximum", part.get("minimum", 0)) and "minimum" in part:
        yield (*path, "minimum"), 'The "minimum" is over the "maximum".', "Change one of them."
    for pattern in filter(None, (part.get("pattern"), *part.get("patternProperties", ()))):
        try:
            re.compile(pattern)
        except re.error as error:
            cause = f"{quote(pattern)} is not a regular expression: {error.msg}."
            yield (*path, "pattern"), cause, "Correct it."
    if TEXT in part:
        yield from _text_mistakes(part, (*path, TEXT), root)


def _is_circular(part: Any, root: Schema, through: tuple[str, ...]) -> bool:
    """Whether checking one value would come back to a definition, with no step into the value."""
    if not isinstance(part, dict):
        return False
    if (target := part.get("$ref")) in through:
        return True
    same = [part.get(key) for key in ("if", "then", "else", "not")]
    same += [each for key in ("anyOf", "allOf", "oneOf") for each in part.get(key, ())]
    return any(_is_circular(each, root, through) for each in same) or bool(
        target and _is_circular(_defined(target, root), root, (*through, target))
    )


def _defined(target: str, root: Schema) -> Any:
    return root.get("$defs", {}).get(target.removeprefix("#/$defs/"))


def _text_mistakes(part: Schema, path: JsonPath, root: Schema) -> ProblemsAt:
    if not isinstance(text := part[TEXT], str):
        yield path, f'"{TEXT}" must be text.', 'Write a sentence, such as "Draw {value} card{s}."'
        return
    referred = _defined(part.get("$ref", ""), root)
    inner = referred.get("properties", ()) if isinstance(referred, dict) else ()
    known = ["value", "s", *part.get("properties", ()), *inner]
    for blank in re.findall(r"\{(.*?)\}", text):
        if blank not in known:
            fix = suggest(blank, known, f"Use {one_of(f'{{{each}}}' for each in known)}.")
            yield path, f"There is no {quote(blank)} to fill in here.", fix


def _basics(root: Schema, game: str) -> ProblemsAt:
    """The tools read these three keys of every card."""
    keys = root.get("properties", {})
    usual = {"game": {"const": game}, "name": {"type": "string"}, "type": {"enum": ["..."]}}
    for key, schema in usual.items():
        if not isinstance(keys.get(key), dict):
            cause = f'There is no {quote(key)} in "properties", and every card has one.'
            yield ("properties",), cause, f"Add {quote(key)}: {quote(schema)}."
        elif key not in root.get("required", ()):
            yield ("required",), f"Every card needs a {quote(key)}.", 'List it in "required".'
        elif key == "game" and keys[key].get("const", game) != game:
            cause = (
                f"The game is {quote(keys[key]['const'])} here, and its folder is {quote(game)}."
            )
            yield ("properties", key), cause, f"Write {quote(schema)}, or rename the folder."
        elif key == "name" and keys[key].get("type") != "string":
            yield ("properties", key), "A card's name is text.", f"Write {quote(schema)}."
