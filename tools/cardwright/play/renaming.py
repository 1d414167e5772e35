"""Giving cards other names, wherever a card or a scenario mentions them."""

import re
from typing import Any

# A name on its own, or inside a reference such as "p0:NAME#2".
_MENTION = re.compile(r"(p[012]:)?(.*?)(#[0-9]+)?", re.DOTALL)


def parts_of_reference(text: str) -> tuple[str, ...]:
    """Its player, name and ordinal, of which the first and last may be empty."""
    match = _MENTION.fullmatch(text)
    assert match is not None
    return match.groups("")


def renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [renamed(each, names) for each in value]
    if isinstance(value, str):
        player, name, ordinal = parts_of_reference(value)
        return f"{player}{names.get(name, name)}{ordinal}"
    return value
