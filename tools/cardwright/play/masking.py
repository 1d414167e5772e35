"""Cuts an engine's results down to what one level's contract names, and checks their shapes.

This is why an old test stays true: it never sees what a later module adds.
"""

from collections.abc import Collection, Container, Iterable
from typing import Any

import msgspec

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition, Zone
from cardwright.course.levels import Level, level_reached
from cardwright.course.schema import JsonPath
from cardwright.engines.faults import ContractViolation, Fault, SetUpWrongly
from cardwright.engines.reply_shapes import ANYTHING, DICT, ID, LIST, TEXT, Part
from cardwright.play.actions import Actions, sorted_actions
from cardwright.play.declarations import (
    innocent_card_keys,
    optional_card_keys,
    pointed_at,
    require_declared,
)
from cardwright.play.events import Event, logged_event
from cardwright.play.ids import Id, Labels
from cardwright.play.view_layout import Shapes, layout_at
from cardwright.support.text import printable

__tracebackhide__ = True

_LISTING = ("name", "type", "cost", "attack", "health")
_VIEW, _EVENTS = ("contract", "view"), ("contract", "events")
_ENCODER = msgspec.json.Encoder(enc_hook=int)  # For an Id, in a view that a driver has masked.


class Masked(dict[str, Any]):
    """A dict that explains a missing key: either the engine owes it, or the test may not ask."""

    owed: dict[str, Fault] | None = None
    # A whole view knows its game, even before the engine has the key that says so.
    game: GameDefinition | None = None

    def __missing__(self, key: str) -> Any:
        if self.owed and key in self.owed:
            raise self.owed[key]
        raise SetUpWrongly(f"There is no {key!r} here in this module, only {', '.join(self)}.")

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self or key in (self.owed or ()) else default


class Mask:
    def __init__(self, level: Level, labels: Labels | None = None) -> None:
        self._labels = {} if labels is None else labels
        self._game = level.game
        self.contract = level.contract
        self._settled = level.before.contract.view
        self._layout = layout_at(level)
        self._event_shapes = self._layout.shapes
        self._is_own = not level.game.is_in_course
        # An engine that plays other games too may show more than this one needs.
        self._declares_all = level.game.has_own_harness
        self._optional = optional_card_keys(level.game) if self._is_own else set()

    def view(self, raw: Any, call: str = "view") -> Masked:
        whole = Part(raw, call)
        players = whole.key("players")
        players.checked(self._layout.seats)
        view = self._part(whole, "game")
        if "players" not in view:
            view["players"] = self._value(players, "players", {})
        view.game = self._game
        return view

    def events(self, raw: Any, call: str = "log", start: int = 0) -> list[dict[str, Any]]:
        """The public events of a log, from its entry `start` on."""
        events, public = [], self.contract.events
        for at, entry in enumerate(Part(raw, call).checked(LIST)[start:], start):
            kind = entry.get("event") if isinstance(entry, dict) else None
            if not isinstance(kind, str):
                kind = Part(entry, call, (at,)).key("event").checked(TEXT)
            if kind in public:
                source = Part(entry, call, (at,), f"a {kind} event")
                fields = self._pick(source, public[kind], self._event_shapes, (*_EVENTS, kind))
                events.append({"event": kind} | fields)
            elif self._declares_all:
                require_declared(self._game, _EVENTS, [kind], public, f"`{call}` gave the event")
        return events

    def log(self, raw: Any, call: str = "log") -> list[Event]:
        return list(map(logged_event, self.events(raw, call)))

    def actions(self, raw: list[Any], card_keys: Container[str] | None = None) -> Actions:
        """With the library's `card_keys`, a key that none of its cards needs counts as extra."""
        entries = filter(self.is_due, Part(raw, "legal_actions").items())
        return sorted_actions(self.action(entry, card_keys) for entry in entries)

    def is_due(self, action: Part) -> bool:
        kind, known = action.key("action").checked(TEXT), self.contract.actions
        if self._is_own:
            require_declared(self._game, ("actions",), [kind], known, "The engine has the action")
        return kind in known

    def action(self, entry: Part, card_keys: Container[str] | None = None) -> dict[str, Any]:
        keys = self._game.actions.get(entry.key("action").checked(TEXT))
        required = keys.required if keys else ()
        optional = keys.meaningful(card_keys) if keys else entry.value
        given = [key for key in optional if entry.value.get(key) not in (None, [])]
        if "BadMode" not in self.contract.refusals and self._game.is_in_course and "modes" in given:
            given.remove("modes")
        at = "actions", entry.value["action"]
        if self._declares_all and keys:
            known = ("action", "player", *required, *keys.optional)
            require_declared(self._game, at, entry.value, known, f"The action {at[1]} has the key")
        return self._pick(entry, ["action", "player", *required, *given], self._layout.shapes, at)

    def listings(self, raw: list[Any]) -> list[dict[str, Any]]:
        """A learner's own game need have no costs and no stats."""
        entries, shapes = Part(raw, "list_cards").items(), self._shapes_in("listing")
        if self._game.is_in_course:
            return [self._pick(entry, _LISTING, shapes) for entry in entries]
        return [
            {key: entry.checked(DICT).get(key) for key in _LISTING}
            | self._pick(entry, ["name", "type"], shapes)
            for entry in entries
        ]

    def _shapes_in(self, part: str) -> Shapes:
        return self._layout.within.get(part, self._layout.shapes)

    def _part(self, source: Part, part: str, only: tuple[str, ...] | None = None) -> Masked:
        raw, shapes, masked = source.checked(DICT), self._shapes_in(part), Masked()
        due = only or self._settled.get(part, ())
        for key in only or self.contract.view.get(part, ()):
            if key in raw and key in shapes and shapes[key].fits(raw[key]):
                masked[key] = self._named(key, raw[key])
            elif part == "card" and key in self._optional and raw.get(key) is None:
                masked[key] = None
            elif key in raw or key in due:
                try:
                    masked[key] = self._value(self._key(source, key, part), key, shapes)
                except ContractViolation as fault:
                    raise pointed_at(self._game, fault, (*_VIEW, part), key) from None
            else:
                # A module's keys arrive stage by stage, so its own are due only when read.
                later = level_reached(self._game).contract.view.get(part, ())
                lack = source.lacks(key, (*self.contract.view[part], *later, "players"))
                lack.status = "not-started"
                masked.owed = (masked.owed or {}) | {key: lack}
        if self._declares_all and part in ("game", "player"):
            what = f"`{source.call}` gave a {part} with the key"
            require_declared(self._game, (*_VIEW, part), raw, masked, what)
        return masked

    def _key(self, source: Part, key: str, part: str) -> Part:
        if self._is_own and key not in source.value:
            innocent = innocent_card_keys(self._game, key) if part == "card" else ()
            raise source.lacks(key, (*self.contract.view[part], *innocent))
        return source.key(key)

    def _value(self, source: Part, key: str, shapes: Shapes) -> Any:
        if key in shapes:
            return source.checked(shapes[key])
        if key == "keywords":
            return sorted(word.checked(TEXT) for word in source.items())
        if (zone := self._layout.zones.get(key)) is None:
            return source.value
        if zone.holds == "many":
            return [self._held(each, zone) for each in source.items()]
        if zone.holds == "one or none" and source.checked(DICT.or_none()) is None:
            return None
        return self._held(source, zone)

    def _held(self, source: Part, zone: Zone) -> Masked | None:
        return self._part(source, zone.part, zone.only)

    def _pick(
        self, source: Part, keys: Iterable[str], shapes: Shapes, declared_at: JsonPath = ()
    ) -> dict[str, Any]:
        raw, picked = source.checked(DICT), {}
        for key in keys:
            shape = shapes.get(key, ANYTHING)
            # The way to a value is worked out only to say what is wrong with it.
            if not (key in raw and shape.fits(raw[key])):
                try:
                    source.key(key).checked(shape)
                except ContractViolation as fault:
                    raise pointed_at(self._game, fault, declared_at, key) from None
            picked[key] = self._named(key, raw[key])
        return picked

    def _named(self, key: str, value: Any) -> Any:
        if key not in ID_FIELDS or value is None:
            return value
        if isinstance(value, list):
            return [Id.of(each, self._labels) for each in value]
        return Id.of(value, self._labels)


class RememberingMask(Mask):
    """Little changes from one view to the next, so its views share their parts. Change none."""

    def __init__(self, level: Level, labels: Labels | None = None, trusted: bool = False) -> None:
        """A `trusted` engine gives every value its right type, so a plain `==` will do."""
        super().__init__(level, labels)
        self._trusted = trusted
        # A player's place in the view -> each key's value as last given, and what they became.
        self._players: dict[tuple[str | int, ...], tuple[dict[str, Any], Masked]] = {}
        # A zone's name -> each card as it was ever given there, and what that became.
        self._cards: dict[str, dict[bytes, Masked | None]] = {}

    def _part(self, source: Part, part: str, only: tuple[str, ...] | None = None) -> Masked:
        if part != "player":
            return super()._part(source, part, only)
        raw = source.checked(DICT)
        given = raw if self._trusted else dict(zip(raw, exact_forms(raw.values()), strict=True))
        given_before, before = self._players.get(source.path, ({}, None))
        if before is None or before.owed or given.keys() != given_before.keys():
            masked = super()._part(source, part, only)
        else:
            masked, shapes = Masked(before), self._shapes_in(part)
            for key in (key for key in before if given[key] != given_before[key]):
                value = self._value(source.key(key), key, shapes)
                masked[key] = self._named(key, value) if key in shapes else value
        self._players[source.path] = given, masked
        return masked

    def _value(self, source: Part, key: str, shapes: Shapes) -> Any:
        zone = self._layout.zones.get(key)
        if key in shapes or zone is None or zone.holds != "many" or zone.part == "player":
            return super()._value(source, key, shapes)
        known, raw = self._cards.setdefault(key, {}), source.checked(LIST)
        given = exact_forms(raw)
        cards = list(map(known.get, given))
        for at, card in enumerate(cards):
            if card is None or card.owed:  # What it owes is told with its place, which may change.
                entry = Part(raw[at], source.call, (*source.path, at))
                cards[at] = known[given[at]] = self._held(entry, zone)
        return cards


def exact_forms(values: Collection[Any]) -> list[bytes]:
    """For comparing. `==` would take 0 for False and 2.0 for 2, and the contract does not."""
    try:
        return list(map(_ENCODER.encode, values))
    except UnicodeEncodeError:
        return [ascii(value).encode() for value in values]


class FoggedMask(Mask):
    """For what one player is told: None may stand for a card, and nothing private may show."""

    def __init__(self, level: Level, labels: Labels | None = None) -> None:
        super().__init__(level, labels)
        self._event_shapes = {**self._event_shapes, "id": ID.or_none()}

    def events(self, raw: Any, call: str = "log_for", start: int = 0) -> list[dict[str, Any]]:
        for at, entry in enumerate(Part(raw, call).items()):
            kind = entry.key("event").checked(TEXT)
            if kind not in (*self.contract.events, *level_reached(self._game).contract.events):
                raise ContractViolation(
                    f"`{call}` gave the private event {printable(kind)} as result[{at}]. "
                    "The contract wants the public events alone."
                )
        return super().events(raw, call, start)

    def _held(self, source: Part, zone: Zone) -> Masked | None:
        is_hidden = zone.part == "card" and source.value is None
        return None if is_hidden else super()._held(source, zone)
