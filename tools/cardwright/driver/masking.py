"""Cuts an engine's results down to what one module's contract names, and checks their shapes.

This is why an old test stays true: it never sees what a later module adds.
"""

from collections.abc import Iterable
from typing import Any

from cardwright.course.contract import ID_FIELDS, contract_through, whole_contract
from cardwright.driver.canonical import Actions, sorted_actions
from cardwright.driver.events import Event, event_types
from cardwright.driver.ids import Id, Labels
from cardwright.driver.views import NAMED_ONLY
from cardwright.engines.faults import ContractViolation, Fault, SetUpWrongly, printable
from cardwright.engines.shapes import ANYTHING, DICT, ID, INTEGER, PLAYER, TEXT, Part, Shape

__tracebackhide__ = True

_FIRST_MODULE_WITH_SPELLS = 4
_FIRST_MODULE_WITH_HERO_CARDS = 14
_STATS = ("attack", "health", "max_health")
_NUMBERS = (*_STATS, "cost", "armor", "mana", "crystals", "overload", "turn", "amount", "position")
_INTEGERS = Shape(
    "a list of integers", lambda value: isinstance(value, list) and all(map(INTEGER.fits, value))
)
_WINNER = Shape('0, 1, "draw" or None', lambda value: value in (None, "draw") or PLAYER.fits(value))
_SEATS = Shape("a list of two players", lambda value: isinstance(value, list) and len(value) == 2)

# A key that is not here, as a new module's will be, may hold any JSON.
_SHAPES = {
    **dict.fromkeys(ID_FIELDS, ID),
    **dict.fromkeys((*_NUMBERS, "min", "max"), INTEGER),
    **dict.fromkeys(("cards", "modes"), _INTEGERS),
    **dict.fromkeys(("name", "type", "trigger", "keyword"), TEXT),
    **dict.fromkeys(("player", "current"), PLAYER),
    "winner": _WINNER,
    **dict.fromkeys(("durability", "turn_seconds"), INTEGER.or_none()),
}
_OPEN_ZONES = ("hand", "board")
_POWER = ("id", "name", "cost")
_LISTING = ("name", "type", "cost", "attack", "health")
# Kind of action -> its required keys, then its optional ones.
_ACTION_KEYS = {
    "play": (("player", "card"), ("target", "position", "modes")),
    "end_turn": (("player",), ()),
    "attack": (("player", "attacker", "target"), ()),
    "activate": (("player", "card"), ("target",)),
    "choose": (("player", "cards"), ()),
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
    _event_shapes = _SHAPES

    def __init__(self, module: int, labels: Labels | None = None) -> None:
        self._labels = {} if labels is None else labels
        self.contract = contract_through(module)
        self._settled = contract_through(module - 1).view
        self._card_shapes = dict(_SHAPES)
        if module >= _FIRST_MODULE_WITH_SPELLS:
            self._card_shapes |= dict.fromkeys(_STATS, INTEGER.or_none())
        self._listing_shapes = dict(self._card_shapes)
        if module >= _FIRST_MODULE_WITH_HERO_CARDS:
            self._listing_shapes["cost"] = INTEGER.or_none()

    def view(self, raw: Any, call: str = "view") -> Masked:
        whole = Part(raw, call)
        players = whole.key("players")
        players.checked(_SEATS)
        view = self._part(whole, "game")
        view["players"] = [self._part(player, "player") for player in players.items()]
        return view

    def log(self, raw: Any, call: str = "log") -> list[Event]:
        events = []
        for entry in Part(raw, call).items():
            kind = entry.key("event").checked(TEXT)
            if kind in self.contract.events:
                entry.subject = f"a {kind} event"
                fields = self._pick(entry, self.contract.events[kind], self._event_shapes)
                events.append(event_types()[kind](**fields))
        return events

    def actions(self, raw: list[Any]) -> Actions:
        return sorted_actions(
            self.action(entry)
            for entry in Part(raw, "legal_actions").items()
            if entry.key("action").checked(TEXT) in self.contract.actions
        )

    def action(self, entry: Part) -> dict[str, Any]:
        kind = entry.key("action").checked(TEXT)
        required, optional = _ACTION_KEYS.get(kind, (("player",), tuple(entry.value)))
        given = [key for key in optional if entry.value.get(key) not in (None, [])]
        if "BadMode" not in self.contract.refusals and "modes" in given:
            given.remove("modes")
        return self._pick(entry, ["action", *required, *given])

    def listings(self, raw: list[Any]) -> list[dict[str, Any]]:
        entries = Part(raw, "list_cards").items()
        return [self._pick(entry, _LISTING, self._listing_shapes) for entry in entries]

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
        if key in NAMED_ONLY:
            return [self._card(card, NAMED_ONLY[key]) for card in source.items()]
        if key in _OPEN_ZONES:
            return [self._card(card) for card in source.items()]
        if key in ("weapon", "power", "choice") and source.checked(DICT.or_none()) is None:
            return None
        if key in ("weapon", "power"):
            return self._card(source, _POWER if key == "power" else None)
        if key == "choice":
            options = [self._card(card, ("id", "name")) for card in source.key("options").items()]
            return Masked(self._pick(source, ("player", "min", "max")), options=options)
        if key == "keywords":
            return sorted(word.checked(TEXT) for word in source.items())
        return self._part(source, key) if key == "hero" else source.value

    def _card(self, source: Part, keys: Iterable[str] | None = None) -> Masked | None:
        return self._part(source, "card") if keys is None else Masked(self._pick(source, keys))

    def _pick(
        self, source: Part, keys: Iterable[str], shapes: dict[str, Shape] = _SHAPES
    ) -> dict[str, Any]:
        return {
            key: self._named(key, source.key(key).checked(shapes.get(key, ANYTHING)))
            for key in keys
        }

    def _named(self, key: str, value: Any) -> Any:
        if key not in ID_FIELDS or value is None:
            return value
        if isinstance(value, list):
            return [Id.of(each, self._labels) for each in value]
        return Id.of(value, self._labels)


class FoggedMask(Mask):
    """For what one player is told: None may stand for a card, and nothing private may show."""

    _event_shapes = _SHAPES | {"id": ID.or_none()}

    def log(self, raw: Any, call: str = "log_for") -> list[Event]:
        for at, entry in enumerate(Part(raw, call).items()):
            kind = entry.key("event").checked(TEXT)
            if kind not in whole_contract().events:
                raise ContractViolation(
                    f"`{call}` gave the private event {printable(kind)} as result[{at}]. "
                    "The contract wants the public events alone."
                )
        return super().log(raw, call)

    def _card(self, source: Part, keys: Iterable[str] | None = None) -> Masked | None:
        return None if source.value is None else super()._card(source, keys)
