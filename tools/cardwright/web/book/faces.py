"""A card's face. It asks little of a card, so that one of any game or type can be drawn."""

import re
from typing import Any

from markupsafe import Markup

from cardwright.web.book.cards import Card
from cardwright.web.book.templating import fill

# The numbers in the bottom corners: the first of these keys that a card has.
_LEFT = ("attack", "power")
_RIGHT = ("health", "durability")
_SMALL_WORDS = {"the", "of", "a", "an", "and", "in", "on", "for", "to"}
# Letters of rules text that fit at full size.
_ROOM = 110


def face(card: Card) -> Markup:
    data = card.data
    name = str(data["name"])
    quick = "quick" if data.get("quick") else None
    angle = sum(map(ord, name)) * 37 % 180
    kind = [quick, data.get("tribe"), data.get("type"), "token" if data.get("token") else None]
    return fill(
        "face.html",
        name=name,
        game=card.game.name,
        type=data.get("type", ""),
        colour=data.get("class", ""),
        kind=" ".join(str(word) for word in kind if word),
        cost=_cost(data.get("cost")) + ["X"] * bool(data.get("x")),
        left=_stat(data, _LEFT),
        right=_stat(data, _RIGHT),
        text=card.text,
        flavor=data.get("flavor", ""),
        is_wordy=len(card.text) > _ROOM,
        initials=_initials(name),
        # Each name tilts or shifts the picture its own way.
        angle=angle,
        shift=round(angle / 180, 2),
    )


def _cost(cost: Any) -> list[str]:
    """One pip for a number, or one for each part of a cost such as {"red": 2}."""
    if isinstance(cost, dict):
        return [f"{amount} {kind}" for kind, amount in cost.items()]
    if isinstance(cost, list):
        return [pip for part in cost for pip in _cost(part)]
    return [] if cost is None else [str(cost)]


def _stat(data: dict[str, Any], keys: tuple[str, ...]) -> tuple[str, int] | None:
    # A hero's `power` is a card's name, where a unit's is a number.
    return next(((key, data[key]) for key in keys if isinstance(data.get(key), int)), None)


def _initials(name: str) -> str:
    words = [word for word in re.findall(r"\w[\w']*", name) if word.lower() not in _SMALL_WORDS]
    return "".join(word[0] for word in words[:2]).upper()
