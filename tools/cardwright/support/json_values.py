"""Parsed JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Json = dict[str, Any]
# For a parameter that is only read.
JsonLike = Mapping[str, Any]
REMOVED = object()


def strings_in(value: object) -> Iterator[str]:
    """Every string at any depth, keys aside."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def objects_in(value: object) -> list[Json]:
    """Every object at any depth, `value` itself included."""
    parts = [value]
    for part in parts:
        if isinstance(part, dict | list):
            parts += part.values() if isinstance(part, dict) else part
    return [part for part in parts if isinstance(part, dict)]


def value_at(value: Any, path: Sequence[str | int]) -> Any:
    for step in path:
        value = value[step]
    return value


def replaced_at(value: Any, path: Sequence[str | int], new: Any) -> Any:
    """A copy with one part replaced, or with REMOVED left out. It shares all the other parts."""
    if not path:
        return new
    copy = value.copy()
    if new is REMOVED and len(path) == 1:
        del copy[path[0]]
    else:
        copy[path[0]] = replaced_at(value[path[0]], path[1:], new) if path[1:] else new
    return copy


def laid_out(value: Any, margin: str = "") -> str:
    """JSON for a person to edit: whatever fits on a line stays on one."""
    flat = json.dumps(value)
    if not isinstance(value, dict | list) or (margin and len(margin + flat) < 88):
        return flat
    inner = f"{margin}  "
    if isinstance(value, list):
        start, end, parts = "[", "]", [laid_out(each, inner) for each in value]
    else:
        start, end = "{", "}"
        parts = [f"{json.dumps(key)}: {laid_out(each, inner)}" for key, each in value.items()]
    return f"{start}\n{inner}" + f",\n{inner}".join(parts) + f"\n{margin}{end}"
