"""Cuts an engine's results down to what one module's contract names, and checks their shapes.

This is why an old test stays true: it never sees what a later module adds.
"""

from collections.abc import Iterable
from typing import Any

from cardwright.course.contract import ID_FIELDS, contract_through
from cardwright.driver.canonical import Actions, sorted_actions
from cardwright.driver.events import Event, event_types
from cardwright.driver.ids import Id, Labels
from cardwright.engines.faults import Fault, SetUpWrongly
from cardwright.engines.shapes import ANYTHING, DICT, ID, INTEGER, PLAYER, TEXT, Part, Shape

__tracebackhide__ = True

_FIRST_MODULE_WITH_SPELLS = 4
_STATS = ("attack", "health", "max_health")
_NUMBERS = (*_STATS, "cost", "armor", "mana", "crystals", "turn", "amount", "position")
_WINNER = Shape('0, 1, "draw" or None', lambda value: value in (None, "draw") or PLAYER.fits(value))
_SEATS = Shape("a list of two players", lambda value: isinstance(value, list) and len(value) == 2)

# A key that is not here, as a new module's will be, may hold any JSON.
_SHAPES = {
    **dict.fromkeys(ID_FIELDS, ID),
    **dict.fromkeys(_NUMBERS, INTEGER),
    **dict.fromkeys(("name", "type", "trigger"), TEXT),
    **dict.fromkeys(("player", "current"), PLAYER),
    "winner": _WINNER,
}
_OPEN_ZONES = ("hand", "board")
_PILES = ("deck", "graveyard")
_LISTING = ("name", "type", "cost", "attack", "health")
# Kind of action -> its required keys, then its optional ones.
_ACTION_KEYS = {
    "play": (("player", "card"), ("target", "position")),
    "end_turn": (("player",), ()),
    "attack": (("player", "attacker", "target"), ()),
}


class Masked(dict[str, Any]):
    """A dict that explains a missing key: either the engine owes it, or the test may not ask."""

    owed: dict[str, Fault] | None = None

    def __missing__(self, key: str) -> Any:
        if self.owed and key in self.owed:
            raise self.owed[key]
        raise SetUpWrongly(f"There is no {key!r} here in this module, only {', '.join(self)}.")

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self or key in (self.owed or ()) else default


class Mask:
    def __init__(self, module: int, labels: Labels | None = None) -> None:
        self._labels = {} if labels is None else labels
        self.contract = contract_through(module)
        self._settled = contract_through(module - 1).view
        self._card_shapes = dict(_SHAPES)
        if module >= _FIRST_MODULE_WITH_SPELLS:
            self._card_shapes |= dict.fromkeys(_STATS, INTEGER.or_none())

    def view(self, raw: dict[str, Any]) -> Masked:
        whole = Part(raw, "view")
        players = whole.key("players")
        players.checked(_SEATS)
        view = self._part(whole, "game")
        view["players"] = [self._part(player, "player") for player in players.items()]
        return view

    def log(self, raw: list[Any]) -> list[Event]:
        events = []
        for entry in Part(raw, "log").items():
            kind = entry.key("event").checked(TEXT)
            if kind in self.contract.events:
                entry.subject = f"a {kind} event"
                events.append(event_types()[kind](**self._pick(entry, self.contract.events[kind])))
        return events

    def actions(self, raw: list[Any]) -> Actions:
        actions = []
        for entry in Part(raw, "legal_actions").items():
            kind = entry.key("action").checked(TEXT)
            if kind in self.contract.actions:
                required, optional = _ACTION_KEYS.get(kind, (("player",), tuple(entry.value)))
                given = [key for key in optional if entry.value.get(key) is not None]
                actions.append(self._pick(entry, ["action", *required, *given]))
        return sorted_actions(actions)

    def listings(self, raw: list[Any]) -> list[dict[str, Any]]:
        entries = Part(raw, "list_cards").items()
        return [self._pick(entry, _LISTING, self._card_shapes) for entry in entries]

    def _part(self, source: Part, part: str) -> Masked:
        raw = source.checked(DICT)
        shapes = self._card_shapes if part == "card" else _SHAPES
        masked = Masked()
        for key in self.contract.view.get(part, ()):
            if key in raw and key in shapes and shapes[key].fits(raw[key]):
                masked[key] = self._named(key, raw[key])
            elif key in raw or key in self._settled.get(part, ()):
                masked[key] = self._value(source.key(key), key, shapes)
            else:
                # A module's keys arrive stage by stage, so its own are due only when read.
                lack = source.lacks(key)
                lack.status = "not-started"
                masked.owed = (masked.owed or {}) | {key: lack}
        return masked

    def _value(self, source: Part, key: str, shapes: dict[str, Shape]) -> Any:
        if key in shapes:
            return source.checked(shapes[key])
        if key in _PILES:
            return [Masked(self._pick(card, ("id", "name"))) for card in source.items()]
        if key in _OPEN_ZONES or _holds_cards(source.value):
            return [self._part(card, "card") for card in source.items()]
        if key == "keywords":
            return sorted(word.checked(TEXT) for word in source.items())
        # A key with a table of its own is a thing, such as a weapon. Only a hero is always there.
        if key in self.contract.view and (key == "hero" or source.value is not None):
            return self._part(source, key)
        return source.value

    def _pick(
        self, source: Part, keys: Iterable[str], shapes: dict[str, Shape] = _SHAPES
    ) -> dict[str, Any]:
        return {
            key: self._named(key, source.key(key).checked(shapes.get(key, ANYTHING)))
            for key in keys
        }

    def _named(self, key: str, value: Any) -> Any:
        return Id.of(value, self._labels) if key in ID_FIELDS else value


def _holds_cards(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(x, dict) and "name" in x for x in value)
