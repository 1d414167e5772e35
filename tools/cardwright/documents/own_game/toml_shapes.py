"""Keys and values of a game's TOML files that do not fit the types in `course/definition.py`."""

import re
from collections.abc import Iterator
from datetime import date, time
from functools import cache
from typing import Any

from msgspec import inspect as types

from cardwright.course.definition import COURSE_ONLY, NOT_IN_THE_FILE, SHAPES, GameDefinition
from cardwright.course.schema import JsonPath
from cardwright.documents.problems import Problem, ProblemsAt
from cardwright.documents.reading import Document
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote

_REFERENCE = "course/games.md"
_MOST_KEYS_LISTED = 8
# The tables whose keys may have a dot, which TOML reads as a table unless it is quoted.
_DOTTED = (("worth",), ("at_least",), ("at_most",))
# What each kind of type takes from TOML, and how to say so.
_TAKES: dict[type, tuple[type, str]] = {
    types.StructType: (dict, "a table"),
    types.DictType: (dict, "a table"),
    types.VarTupleType: (list, "a list"),
    types.TupleType: (list, "a list"),
    types.StrType: (str, "text"),
    types.LiteralType: (str, "text"),
    types.IntType: (int, "a whole number"),
    types.BoolType: (bool, "true or false"),
}


def definition_misfits(document: Document) -> list[Problem]:
    found = _misfits(document.value, _definition(), ())
    return [document.problem(at, cause[0].upper() + cause[1:], fix) for at, cause, fix in found]


def message_misfits(document: Document) -> Iterator[Problem]:
    for code, value in document.value.items():
        if isinstance(value, dict):
            key = f"{code}.{next(iter(value), 'ACTION')}"
            fix = f'Put the whole key in quotes: {quote(key)} = "...". The file has no tables.'
            yield document.problem((code,), f"{quote(code)} must be text, not a table.", fix)
        elif not isinstance(value, str):
            cause = f"{quote(code)} must be text, not {_described(value)}."
            yield document.problem((code,), cause, "Write a sentence, in double quotes.")


@cache
def _definition() -> types.StructType:
    found = types.type_info(GameDefinition)
    assert isinstance(found, types.StructType)
    return found


def _misfits(value: Any, kind: types.Type, path: JsonPath) -> ProblemsAt:
    if isinstance(kind, types.AnyType):
        if isinstance(value, date | time):
            yield path, f"{_called(path)} is a date or a time.", "Put it in double quotes."
        return
    choices = [k for k in getattr(kind, "types", [kind]) if not isinstance(k, types.NoneType)]
    match next((each for each in choices if type(value) is _TAKES[type(each)][0]), None):
        case None:
            yield _wrong_type(value, choices, path)
        case types.StructType() as table:
            yield from _table_misfits(value, table, path)
        case types.DictType(value_type=inner):
            for key, part in value.items():
                yield from _misfits(part, inner, (*path, key))
        case types.TupleType(item_types=inner) if len(value) != len(inner):
            wanted = ", ".join(_TAKES[type(each)][1] for each in inner)
            yield path, f"{_called(path)} must have {len(inner)} entries.", f"Give it {wanted}."
        case types.TupleType(item_types=inner):
            for at, part in enumerate(value):
                yield from _misfits(part, inner[at], (*path, at))
        case types.VarTupleType(item_type=inner):
            for at, part in enumerate(value):
                yield from _misfits(part, inner, (*path, at))
        case types.LiteralType(values=words) if value not in words:
            yield (
                path,
                f"{_called(path)} cannot be {quote(value)}.",
                suggest(value, [*map(str, words)]),
            )
        case types.StrType(pattern=str(pattern)) if not re.search(pattern, value):
            fix = suggest(value, SHAPES, f"Use {one_of(SHAPES)}, or a list of words.")
            yield path, f"{quote(value)} is not a shape.", fix
        case types.IntType(ge=int(least), le=int(most)) if not least <= value <= most:
            yield (
                path,
                f"{_called(path)} cannot be {value}.",
                f"Use {one_of(range(least, most + 1))}.",
            )


def _table_misfits(value: dict[str, Any], table: types.StructType, path: JsonPath) -> ProblemsAt:
    fields = _fields(table, path)
    for key, part in value.items():
        if key in fields:
            yield from _misfits(part, fields[key].type, (*path, key))
        elif (*path, key) in COURSE_ONLY:
            yield (*path, key), f"{quote(key)} is for the course's own games.", "Delete it."
        else:
            cause = f"{quote(key)} is not a key of {_called(path)}."
            yield (*path, key), cause, _fix_for_unknown(key, [*fields])
    misspelt = {nearest(key, fields) for key in value if key not in fields}
    for key, field in fields.items():
        if field.required and key not in value and key not in misspelt:
            is_table = _TAKES[type(field.type)][0] is dict
            what = f"a table [{key}]" if is_table and not path else f"{key} = ..."
            where = ", above the first table" * (not path and not is_table)
            yield path, f"{_called(path)} has no {quote(key)}.", f"Add {what}{where}."


def _fields(table: types.StructType, path: JsonPath) -> dict[str, types.Field]:
    hidden = {*COURSE_ONLY, *((key,) for key in NOT_IN_THE_FILE)}
    return {each.name: each for each in table.fields if (*path, each.name) not in hidden}


def _fix_for_unknown(key: str, known: list[str]) -> str:
    if moved := _move(key):
        return moved
    if len(known) > _MOST_KEYS_LISTED:
        return suggest(key, known, f"Delete it, or use one of the keys in {_REFERENCE}.")
    return suggest(key, known, f"Delete it, or use {one_of(known)}.")


def _move(key: str | int) -> str:
    """The fix for a real key under the wrong heading. In TOML, a table runs until the next."""
    top = _fields(_definition(), ())
    if key in top:
        is_table = _TAKES[type(top[str(key)].type)][0] is dict
        return f"Make it a table, [{key}]." if is_table else "Move it up, above the first table."
    for name, field in top.items():
        if isinstance(field.type, types.StructType) and key in _fields(field.type, (name,)):
            return f"Move it under [{name}]."
    return ""


def _wrong_type(value: Any, choices: list[types.Type], path: JsonPath) -> tuple[JsonPath, str, str]:
    wanted = " or ".join(_TAKES[type(each)][1] for each in choices)
    takes, inner = _TAKES[type(choices[0])][0], getattr(choices[0], "item_type", None)
    fix = f"Write {wanted}."
    if len(path) == 2 and takes is dict and (moved := _move(path[1])):
        fix = moved
    elif isinstance(inner, types.StructType):
        fix = f"Head each one [[{path[-1]}]], with two brackets."
    elif takes is list and not isinstance(value, dict):
        fix = "Put [ and ] around it, even when there is only one."
    elif takes is dict:
        keys = [each.name for each in getattr(choices[0], "fields", ())]
        example = next((key for key in keys if key in ("required", "seen_by")), "key")
        fix = f"Write {path[-1]} = {{}}, or {{ {example} = ... }}."
        fix = fix if len(path) > 1 else f"Write [{path[-1]}] on a line of its own, above its keys."
    elif isinstance(value, dict) and value and path[-2:-1] in _DOTTED:
        fix = f'Put a key that has a dot in quotes, as in "{path[-1]}.{next(iter(value))}".'
    elif takes is str:
        fix = "Write it in double quotes."
    elif isinstance(value, str):
        fix = f"Write {wanted}, with no quotes."
    return path, f"{_called(path)} must be {wanted}, not {_described(value)}.", fix


def _described(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value) if isinstance(value, date | time) else quote(value)


def _called(path: JsonPath) -> str:
    if not path:
        return "the definition"
    if isinstance(path[-1], int):
        return f"entry {path[-1] + 1} of {_called(path[:-1])}"
    return quote(".".join(step for step in path if isinstance(step, str)))
