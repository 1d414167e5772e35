"""The tables in module.toml, which the driver obeys, say what harness-contract.md says."""

import re
from collections.abc import Iterator

from cardwright.authoring.files import read_text, shown
from cardwright.course.layout import COURSE
from cardwright.course.lesson_page import LessonPage
from cardwright.course.levels import level_of
from cardwright.course.modules import Module
from cardwright.course.rulebook import module_sections

# The first heading of a table on the page -> its key in [contract]
_KINDS = {
    "call": "calls",
    "action": "actions",
    "refusal": "refusals",
    "error": "errors",
    "event": "events",
}
_NAME = re.compile(r'`(?:\{"action": ")?(\w+)')


def check_contract(module: Module) -> Iterator[str]:
    toml = shown(module.folder / "module.toml")
    section = dict(module_sections(read_text(COURSE / "harness-contract.md"))).get(module.number)
    if section is None:
        yield f"course/harness-contract.md has no section `## {module.label} {module.title}`."
        return
    rows = _rows(section)
    earlier = level_of(module.number).before.modules
    for kind in _KINDS.values():
        declared = set(module.contract.get(kind, ()))
        # A table may repeat an older name, to say where it ranks.
        older = {name for each in earlier for name in each.contract.get(kind, ())}
        for name in sorted(declared - set(rows[kind])):
            yield f"{toml}: {kind} has {name}, which no table of harness-contract.md adds here."
        for name in sorted(set(rows[kind]) - declared - older):
            yield f"{toml}: {kind} lacks {name}, which harness-contract.md adds here."
    for event, fields in module.contract.get("events", {}).items():
        row = rows["events"].get(event)
        if row and (documented := _NAME.findall(row[1])) != list(fields):
            yield f"{toml}: {event} has fields {fields}, but {documented} in harness-contract.md."
    for part, keys in module.contract.get("view", {}).items():
        for key in keys:
            if not re.search(f'[`"]{re.escape(key)}[`"]', section):
                yield f"{toml}: view.{part} has {key}, which harness-contract.md does not add here."


def _rows(section: str) -> dict[str, dict[str, list[str]]]:
    rows: dict[str, dict[str, list[str]]] = {kind: {} for kind in _KINDS.values()}
    for table in LessonPage(section).tables():
        if kind := _KINDS.get(table.header[0]):
            rows[kind] |= {name[1]: row for row in table.rows if (name := _NAME.match(row[0]))}
    return rows
