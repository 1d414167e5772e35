"""The three kinds of file in a library: cards, and the definitions of keywords and of sets."""

from typing import Any, Literal

Kind = Literal["card", "keyword", "set"]


def kind_of(file: Any) -> Kind:
    """Takes any JSON, since a file is sorted before it is checked."""
    written = file.get("type") if isinstance(file, dict) else None
    if written == "keyword":
        return "keyword"
    # A game of the learner's own is free to have a type of card called "set".
    return "set" if written == "set" and "game" not in file else "card"


def is_card(file: Any) -> bool:
    return kind_of(file) == "card"


def is_keyword(file: Any) -> bool:
    return kind_of(file) == "keyword"


def is_set(file: Any) -> bool:
    return kind_of(file) == "set"


def identity(file: Any) -> tuple[Kind, str]:
    """What no two files of a library share. A card, a keyword and a set may have one name."""
    return kind_of(file), file["name"]
