"""The rules text of a card of a learner's own game, from each `x-text` in its schema."""

import re
from typing import Any

from cardwright.course.schema import JsonPath, card_parts
from cardwright.support.json_values import JsonLike

_OPTIONAL = re.compile(r"\[([^][]*\{[^][]*)\]")
_BLANK = re.compile(r"\{(.*?)\}")


def own_game_text(card: JsonLike) -> str:
    """In the order of the schema's keys. A card that has a `text` says just that."""
    if isinstance(card.get("text"), str):
        return str(card["text"])
    parts = list(card_parts(card))
    order = {path: at for at, path in enumerate(dict.fromkeys(each.path for each in parts))}
    templates = {
        each.path: each.schema["x-text"] for each in parts[::-1] if "x-text" in each.schema
    }

    def said(value: Any, path: JsonPath) -> str:
        """A value's own sentence, or else those of its parts."""
        if value is False or value is None:
            return ""
        return filled(templates[path], value, path) if path in templates else inner(value, path)

    def inner(value: Any, path: JsonPath) -> str:
        keys: list[Any] = [*range(len(value))] if isinstance(value, list) else []
        if isinstance(value, dict):
            keys = sorted(value, key=lambda key: order.get((*path, key), 0))
        return " ".join(filter(None, (said(value[key], (*path, key)) for key in keys)))

    def filled(template: str, value: Any, path: JsonPath) -> str:
        own = value if isinstance(value, dict) else {}
        given = {key: (each, said(each, (*path, key))) for key, each in own.items()}
        given.setdefault("value", (value, inner(value, path)))
        last: list[object] = [value]

        def blank(found: re.Match[str]) -> str:
            if found[1] == "s":
                return "" if last[-1] == 1 else "s"
            each, text = given.get(found[1], ("", ""))
            last.append(each)
            return text or (", ".join(map(str, each)) if isinstance(each, list) else str(each))

        def optional(found: re.Match[str]) -> str:
            return found[1] if {*_BLANK.findall(found[1])} <= {*given, "s"} else ""

        return _BLANK.sub(blank, _OPTIONAL.sub(optional, template))

    return said(dict(card), ())
