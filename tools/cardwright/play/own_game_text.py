"""The rules text of a card of a learner's own game, from each `x-text` in its schema."""

import re
from typing import Any

from cardwright.course.registry import game_of
from cardwright.course.schema import JsonPath, card_parts
from cardwright.support.json_values import JsonLike

_OF_EVERY_CARD = ("$schema", "game", "name", "type", "cost")
_OPTIONAL = re.compile(r"\[([^][]*\{[^][]*)\]")
_BLANK = re.compile(r"\{(.*?)\}")


def own_game_text(card: JsonLike) -> str:
    """In the order of the schema's keys. A card that has a `text` says just that."""
    if isinstance(card.get("text"), str):
        return str(card["text"])
    parts, game = list(card_parts(card)), game_of(card)
    printed = {*_OF_EVERY_CARD, *game.cards.frame, *game.contract.view.get("card", ())}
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
        return " ".join(filter(None, (said_somehow(value[key], (*path, key)) for key in keys)))

    def said_somehow(value: Any, path: JsonPath) -> str:
        """A word with no `x-text` is spelt out, as in "Snitch 1.", so that no rule is hidden."""
        if isinstance(path[-1], int) or any(each[: len(path)] == path for each in templates):
            return said(value, path)
        is_shown_elsewhere = len(path) == 1 and path[0] in printed
        text = "" if is_shown_elsewhere else _spelt({path[-1]: value})
        return text and f"{text[0].upper()}{text[1:]}."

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


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spelt, value))
    if not isinstance(value, dict):
        return str(value)
    return ", ".join(
        key.replace("_", " ") + ("" if each is True else f" {_spelt(each)}")
        for key, each in value.items()
        if each is not False and each not in (None, [])
    )
