"""The harness contract as data: every module's `[contract]` table, merged."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# The keys, in a view, an event or an action, that hold the id of a card or a hero.
# `cards` and `targets` hold lists of them.
ID_FIELDS = frozenset(
    {"id", "target", "source", "attacker", "card", "into", "host", "cards"}
    | {"blocker", "attacking", "blocking", "targets"}
)


@dataclass(frozen=True)
class Contract:
    """What an engine has promised by the end of one module."""

    calls: tuple[str, ...]
    actions: tuple[str, ...]
    refusals: tuple[str, ...]
    errors: tuple[str, ...]
    # Part of the view ("game", "player", "hero", "card") -> its keys.
    view: Mapping[str, tuple[str, ...]]
    # Kind of public event -> its fields.
    events: Mapping[str, tuple[str, ...]]


def merge_tables(tables: Sequence[Mapping[str, Any]]) -> Contract:
    """Later tables only ever add: a call, an event, or a key to a part that already has some."""

    def words(key: str) -> tuple[str, ...]:
        return _joined(table.get(key, ()) for table in tables)

    def groups(key: str) -> dict[str, tuple[str, ...]]:
        found = [table.get(key, {}) for table in tables]
        return {name: _joined(each.get(name, ()) for each in found) for name in _joined(found)}

    return Contract(
        calls=words("calls"),
        actions=words("actions"),
        refusals=words("refusals"),
        errors=words("errors"),
        view=groups("view"),
        events=groups("events"),
    )


def _joined(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for words in lists for word in words))
