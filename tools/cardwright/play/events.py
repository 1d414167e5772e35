"""Public events as values, with a constructor for each kind in the contract."""

from functools import cache
from typing import Any, ClassVar

from cardwright.course.levels import level_of
from cardwright.course.modules import all_modules
from cardwright.engines.faults import SetUpWrongly

__tracebackhide__ = True


class Event:
    """`Damaged(target=3, amount=2)` equals the logged event with just those fields."""

    kind: ClassVar[str]
    # The kind's fields as of each module, since a later module, or another game, may have others.
    versions: ClassVar[tuple[tuple[str, ...], ...]]
    fields: dict[str, Any]

    def __init__(self, **fields: Any) -> None:
        for names in self.versions:
            if fields.keys() == set(names):
                self.fields = {name: fields[name] for name in names}
                return
        meant = max(reversed(self.versions), key=lambda names: len(fields.keys() & names))
        raise SetUpWrongly(
            f"{self.kind} takes {', '.join(meant) or 'no fields'}, "
            f"but was given {', '.join(fields) or 'none'}."
        )

    def as_json(self) -> dict[str, Any]:
        return {"event": self.kind, **self.fields}

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("fields", ()):
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        return self.fields[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and (self.kind, self.fields) == (other.kind, other.fields)

    def __hash__(self) -> int:
        return hash(self.kind)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.fields.items())
        return f"{self.kind}({fields})"


def logged_event(fields: dict[str, Any]) -> Event:
    """An event of any game, from a masked entry of a log. It takes over the dict."""
    event = object.__new__(event_type(fields.pop("event")))
    event.fields = fields
    return event


@cache
def event_type(kind: str) -> type[Event]:
    return type(kind, (Event,), {"kind": kind, "versions": course_events().get(kind, ())})


@cache
def course_events() -> dict[str, tuple[tuple[str, ...], ...]]:
    """Each kind of public event in the course, with every list of fields that it has had."""
    tables = [level_of(module.number).contract.events for module in all_modules()]
    return {
        kind: tuple(dict.fromkeys(table[kind] for table in tables if kind in table))
        for kind in dict.fromkeys(kind for table in tables for kind in table)
    }
