"""One word file, checked against the game that it extends."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import FULL_SET, Level, level_reached, module_name
from cardwright.course.modules import modules_of
from cardwright.course.own_words import OwnWord
from cardwright.course.schema import whole_schema, word_schema
from cardwright.course.vocabulary import groups
from cardwright.documents.lint.word_context import Findings
from cardwright.documents.problems import BadFiles, Problem, ProblemsAt
from cardwright.documents.reading import Document
from cardwright.documents.schema_errors import MOST_ERRORS
from cardwright.documents.schema_messages import shape_problems
from cardwright.documents.user_schemas import misshapen, subschemas
from cardwright.documents.words.text import WordText
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import quote

_REFERENCE = "#/$defs/"
# What the tools can follow when they walk a card beside its schema.
_NESTING = ("items", "additionalProperties", "not", "if", "then", "else", "anyOf", "allOf")
_PLAIN = (
    *("$ref", "$comment", "title", "description", "default", "examples", "type", "enum", "const"),
    *("minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems"),
    *("uniqueItems", "required", "dependentRequired", "minProperties", "maxProperties"),
)
_KEYWORDS = (*_PLAIN, *_NESTING, "properties", "x-card-name")


def read_word(document: Document) -> OwnWord:
    if problems := shape_problems(document, word_schema(), noun="word file"):
        raise BadFiles(problems)
    file, game = document.value, document.game
    checks = (_name_problems, _schema_problems, _event_problems, _text_problems)
    for check in checks:
        if found := [*islice(check(file, game), MOST_ERRORS)]:
            raise BadFiles(document.problem(*each) for each in found)
    argument = file.get("schema", {"const": file["word"]})
    entry = argument | {
        "description": file["description"],
        "x-module": _first_module(file, game),
        "x-own": {"binds": file.get("binds", [])},
    }
    events = tuple((kind, tuple(fields)) for kind, fields in file.get("events", {}).items())
    is_bare = "schema" not in file
    return OwnWord(
        file["word"], file["kind"], game, entry, is_bare, WordText(file, game).rules(), events
    )


def clashes(document: Document, word: OwnWord, earlier: Mapping[Path, OwnWord]) -> list[Problem]:
    """With the workspace's other words."""
    found = []
    for path, other in earlier.items():
        if other.game != word.game:
            continue
        if (other.name, other.kind) == (word.name, word.kind):
            cause = f"The {word.kind} {quote(word.name)} is also defined in {shown_path(path)}."
            found.append(document.problem(("word",), cause, "Rename one, or delete one file."))
        for kind, fields in word.events:
            if set(dict(other.events).get(kind, fields)) != set(fields):
                cause = f"{shown_path(path)} gives the event {kind} other fields."
                found.append(document.problem(("events", kind), cause, "Make the two agree."))
    return found


def bad_word_name(name: str, kind: str, game: GameDefinition) -> Findings:
    if not game.is_in_course:
        cause = f"{game.title.capitalize()} is your own, and so are all of its words."
        yield cause, f"Add this one to {shown_path(game.file(game.cards.schema))}."
        return
    if not re.fullmatch(r"[a-z][A-Za-z0-9]{0,39}", name):
        cause = f"{quote(name)} cannot be a word."
        yield cause, 'Use letters and digits, the first in lower case, as in "stealArmor".'
    for word in groups(whole_schema(game))[kind].parts:
        if word.spelling == name:
            cause = f"The course has its own {kind} {quote(name)}, in {module_name(word.module)}."
            fix = f"Call yours something else, such as {quote('my' + name[0].upper() + name[1:])}."
            yield f"{cause} Its cards and tests will need that meaning.", fix


def event_module(kind: str, game: GameDefinition) -> int | None:
    """The module that makes this event public, if the course has it."""
    if kind not in level_reached(game).contract.events:
        return None
    numbers = (module.number for module in modules_of(game))
    return next((each for each in numbers if kind in Level(game, each).contract.events), FULL_SET)


def _name_problems(file: Json, game: GameDefinition) -> ProblemsAt:
    yield from ((("word",), *each) for each in bad_word_name(file["word"], file["kind"], game))


def _schema_problems(file: Json, game: GameDefinition) -> ProblemsAt:
    known, kind = whole_schema(game)["$defs"], file["kind"]
    if "schema" not in file:
        if "anyOf" not in known[kind].get("else", ()):
            cause = f'The file has no "schema", and here no {kind} stands alone.'
            yield (), cause, 'If there is nothing more to say, add "schema": {"const": true}.'
        return
    if found := [*misshapen(file["schema"], ("schema",))]:
        yield from found
        return
    targets = [_REFERENCE + name for name in known]
    for path, part in subschemas(file["schema"], ("schema",)):
        for key in part.keys() - {*_KEYWORDS}:
            fix = 'Write "anyOf".' if key == "oneOf" else "course/words.md lists those that it can."
            cause = f"A word's schema cannot use {quote(key)}."
            yield (*path, key), cause, suggest(key, _KEYWORDS, fix)
        if (target := part.get("$ref", targets[0])) not in targets:
            meant = nearest(target.rpartition("/")[2], known) or "selector"
            cause = f"{quote(target)} is not one of the card schema's definitions."
            fix = f"Write it as in {quote(_REFERENCE + meant)}."
            if target.endswith(f"/{meant}s"):
                fix = f'Write {{"type": "array", "items": {{"$ref": "{_REFERENCE}{meant}"}}}}.'
            yield (*path, "$ref"), cause, fix
        for key in part.get("required", ()) if "properties" in part else ():
            if key not in part["properties"]:
                cause = f'{quote(key)} is required, and is not among the "properties".'
                yield (*path, "required"), cause, suggest(key, part["properties"], "Add it there.")


def _event_problems(file: Json, game: GameDefinition) -> ProblemsAt:
    for kind, fields in file.get("events", {}).items():
        at = ("events", kind)
        if not re.fullmatch(r"[A-Z][A-Za-z0-9]{0,39}", kind):
            yield at, f"{quote(kind)} cannot name an event.", 'Write it as in "ArmorStolen".'
        elif module := event_module(kind, game):
            cause = f"The course has its own event {kind}, in {module_name(module)}."
            yield at, cause, "Call yours something else. If you mean that one, it need not be here."
        for field in fields:
            if field == "event" or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", field, re.IGNORECASE):
                fix = 'Use letters, digits and underscores. Every event has "event" already.'
                yield at, f"{quote(field)} cannot be a field.", fix


def _text_problems(file: Json, game: GameDefinition) -> ProblemsAt:
    return WordText(file, game).problems()


def _first_module(file: Json, game: GameDefinition) -> int:
    """A word can be used once its group has arrived, and each group that it takes."""
    parts = (part for _, part in subschemas(file.get("schema"), ()))
    taken = (part["$ref"].removeprefix(_REFERENCE) for part in parts if "$ref" in part)
    known = groups(whole_schema(game))
    return max(known[name].module for name in (file["kind"], *taken))
