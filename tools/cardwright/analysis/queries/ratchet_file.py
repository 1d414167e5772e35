"""`ratchet.json`: what is known not to work, and why."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import read_past_slips
from cardwright.documents.schema_messages import shape_problems
from cardwright.support.text import quote

RATCHET_NAME = "ratchet.json"
# What a line to add has where its reason goes.
NO_REASON_YET = "WHY?"

_TABLES = {
    "unsupported": "Cards that the engine cannot load.",
    "divergent": "Scenarios that fail.",
    "approximations": "Cards that differ from their wording on purpose.",
    "unread": "Parameters that make no difference to their card's scenarios.",
}
_SCHEMA = {
    "type": "object",
    "properties": {
        table: {"description": about, "type": "object", "additionalProperties": {"type": "string"}}
        for table, about in _TABLES.items()
    },
    "additionalProperties": False,
    "$defs": {},
}


@dataclass(frozen=True)
class Ratchet:
    """Each table maps a card, a "file: scenario" or a "card: parameter" to its reason."""

    unsupported: dict[str, str] = field(default_factory=dict)
    divergent: dict[str, str] = field(default_factory=dict)
    approximations: dict[str, str] = field(default_factory=dict)
    # None if the file has no such table, in which case nobody looks for them.
    unread: dict[str, str] | None = None
    # (table, key) -> the number of its line.
    lines: dict[tuple[str, str], int] = field(default_factory=dict)


def read_ratchet(path: Path) -> Ratchet:
    """Reads the list of known failures, which is empty if there is no file."""
    if not os.path.lexists(path):
        return Ratchet()
    document = read_past_slips(path)
    if problems := [*document.slips, *shape_problems(document, _SCHEMA, noun="ratchet")]:
        raise BadFiles(problems)
    tables = document.content
    entries = [(table, key) for table in tables for key in tables[table]]
    if unexplained := [
        (t, key) for t, key in entries if tables[t][key].strip() in ("", NO_REASON_YET)
    ]:
        fix = "Say what is wrong, so that the next reader can tell when it has been put right."
        raise BadFiles(
            document.problem(entry, f"{quote(entry[1])} is listed without a reason.", fix)
            for entry in unexplained
        )
    return Ratchet(**tables, lines={entry: document.line_of(entry) for entry in entries})
