"""Parsed JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]
# For a parameter that is only read.
JsonLike = Mapping[str, Any]


def strings_in(value: object) -> Iterator[str]:
    """Every string at any depth, keys aside."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
