"""Writes compiled text and frames as JSON, and reads them back, for the events that carry some."""

from dataclasses import fields, is_dataclass
from types import FunctionType
from typing import Any

import engine
from engine.kernel.cards import Json
from engine.kernel.events import Event, PrivateEvent


class EventWithRecords(PrivateEvent):
    """An event that carries compiled text or frames.

    Those are only records, tuples and named functions, so they can be written down.
    """

    def to_json(self) -> Json:
        return {"event": self.kind, **{key: stored(x) for key, x in vars(self).items()}}

    @classmethod
    def from_json(cls, entry: Json) -> Event:
        return cls(**{key: restored(x) for key, x in entry.items() if key != "event"})


def stored(thing: Any) -> Any:
    if isinstance(thing, type | FunctionType):
        return {"name": f"{thing.__module__}:{thing.__qualname__}"}
    if is_dataclass(thing) or hasattr(thing, "_fields"):
        keys = [each.name for each in fields(thing)] if is_dataclass(thing) else thing._fields
        parts = {key: stored(getattr(thing, key)) for key in keys}
        return {"record": stored(type(thing)), "of": parts}
    if isinstance(thing, tuple):
        return [stored(each) for each in thing]
    if hasattr(thing, "items"):
        return {"table": {key: stored(x) for key, x in thing.items()}}
    return thing


def restored(json: Any) -> Any:
    match json:
        case {"name": name}:
            return _named(name)
        case {"record": kind, "of": parts}:
            return restored(kind)(**{key: restored(x) for key, x in parts.items()})
        case {"table": table}:
            return {key: restored(x) for key, x in table.items()}
        case list():
            return tuple(restored(each) for each in json)
    return json


def _named(name: str) -> Any:
    """The class or function with this stored name.

    A log may come from anywhere, so it can name only what the engine itself defines.
    """
    found: Any = engine
    for part in name.replace(":", ".").split(".")[1:]:
        found = getattr(found, part, None)
    is_ours = name.startswith("engine.") and isinstance(found, type | FunctionType)
    if not is_ours or stored(found) != {"name": name}:
        raise ValueError(f"The log names {name}, which is no part of this engine.")
    return found
