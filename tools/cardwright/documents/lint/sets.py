"""Checks of set files, and of the filters that ask about a set or one of its properties."""

from collections.abc import Collection, Mapping
from typing import Any

from cardwright.course.file_kinds import is_set
from cardwright.course.schema import JsonPath, SchemaMatch
from cardwright.documents.problems import ProblemsAt
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

SetFiles = Mapping[str, Mapping[str, Any]]


def bad_set_question(match: SchemaMatch, sets: SetFiles) -> ProblemsAt:
    value = match.value
    if match.schema.get("x-set-name") and isinstance(value, str) and value not in sets:
        fix = f'Define it in a file of its own, with "type": "set" and "name": {quote(value)}.'
        yield match.path, f"No set is named {quote(value)}.", suggest(value, sets, fix)
    if match.schema.get("x-properties"):
        declared: dict[str, list[str]] = {}
        for file in sets.values():
            for name, values in _declared(file).items():
                declared[name] = [*dict.fromkeys([*declared.get(name, ()), *values])]
        yield from _undeclared(match.path, value, declared, "No set declares")


def bad_set_file(file: Any, card_names: Collection[str]) -> ProblemsAt:
    if not is_set(file):
        return
    declared = _declared(file)
    for name, properties in _table(file.get("cards")).items():
        if name not in card_names:
            fix = suggest(name, card_names, "Give that card a file of its own, or take it out.")
            yield ("cards", name), f"No card is named {quote(name)}.", fix
        yield from _undeclared(("cards", name), properties, declared, "This set does not declare")


def _undeclared(
    path: JsonPath, properties: Any, declared: Mapping[str, list[str]], lacks: str
) -> ProblemsAt:
    for name, value in _table(properties).items():
        if name not in declared:
            fix = suggest(name, declared, 'Add it to the set\'s "declares", with its values.')
            yield (*path, name), f"{lacks} the property {quote(name)}.", fix
        elif isinstance(value, str) and value not in declared[name]:
            cause = f"{lacks} {quote(value)} as a value of {quote(name)}."
            yield (*path, name), cause, suggest(value, declared[name])


def _declared(file: Mapping[str, Any]) -> dict[str, list[str]]:
    return {
        name: [each for each in values if isinstance(each, str)] if isinstance(values, list) else []
        for name, values in _table(file.get("declares")).items()
    }


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
