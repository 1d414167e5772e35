"""Public events as values, with a constructor for each kind in the contract."""

from functools import cache
from typing import Any, ClassVar

from cardwright.course.contract import contract_through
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


@cache
def event_types() -> dict[str, type[Event]]:
    tables = [contract_through(module.number).events for module in all_modules()]
    return {
        kind: type(
            kind,
            (Event,),
            {"kind": kind, "versions": tuple(dict.fromkeys(t[kind] for t in tables if kind in t))},
        )
        for kind in dict.fromkeys(kind for table in tables for kind in table)
    }
