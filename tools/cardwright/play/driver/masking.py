"""Cuts an engine's results down to what one module's contract names, and checks their shapes.

This is why an old test stays true: it never sees what a later module adds.
"""

from collections.abc import Iterable
from typing import Any

from cardwright.course.contract import ID_FIELDS, contract_through, whole_contract
from cardwright.course.games import CardGame
from cardwright.course.modules import game_at, modules_of
from cardwright.engines.faults import ContractViolation, Fault, SetUpWrongly
from cardwright.engines.shapes import ANYTHING, DICT, ID, TEXT, Part
from cardwright.play.driver.canonical import Actions, sorted_actions
from cardwright.play.driver.events import Event, event_types
from cardwright.play.driver.ids import Id, Labels
from cardwright.play.driver.layouts import Holds, Shapes, layout_at
from cardwright.support.text import printable

__tracebackhide__ = True

_LISTING = ("name", "type", "cost", "attack", "health")


class Masked(dict[str, Any]):
    """A dict that explains a missing key: either the engine owes it, or the test may not ask."""

    owed: dict[str, Fault] | None = None
    # A whole view knows its game, even before the engine has the key that says so.
    game: CardGame | None = None

    def __missing__(self, key: str) -> Any:
        if self.owed and key in self.owed:
            raise self.owed[key]
        raise SetUpWrongly(f"There is no {key!r} here in this module, only {', '.join(self)}.")

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self or key in (self.owed or ()) else default


class Mask:
    def __init__(self, module: int, labels: Labels | None = None) -> None:
        self._labels = {} if labels is None else labels
        self._game = game_at(module)
        self.contract = contract_through(module)
        self._settled = contract_through(_before(module)).view
        self._layout = layout = layout_at(module)
        self._keys = {**layout.keys, **self.contract.view}
        self._within = {part: {**layout.shapes, **own} for part, own in layout.within.items()}
        self._event_shapes = layout.shapes

    def view(self, raw: Any, call: str = "view") -> Masked:
        whole = Part(raw, call)
        players = whole.key("players")
        players.checked(self._layout.seats)
        view = self._part(whole, "game")
        view["players"] = [self._part(player, "player") for player in players.items()]
        view.game = self._game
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
        required, optional = self._layout.actions.get(kind, (("player",), tuple(entry.value)))
        given = [key for key in optional if entry.value.get(key) not in (None, [])]
        if "BadMode" not in self.contract.refusals and "modes" in given:
            given.remove("modes")
        return self._pick(entry, ["action", *required, *given], self._layout.shapes)

    def listings(self, raw: list[Any]) -> list[dict[str, Any]]:
        entries = Part(raw, "list_cards").items()
        return [self._pick(entry, _LISTING, self._shapes_in("listing")) for entry in entries]

    def _shapes_in(self, part: str) -> Shapes:
        return self._within.get(part, self._layout.shapes)

    def _part(self, source: Part, part: str, only: tuple[str, ...] | None = None) -> Masked:
        raw, shapes, masked = source.checked(DICT), self._shapes_in(part), Masked()
        due = only or self._settled.get(part, ())
        for key in only or self._keys.get(part, ()):
            if key in raw and key in shapes and shapes[key].fits(raw[key]):
                masked[key] = self._named(key, raw[key])
            elif key in raw or key in due:
                masked[key] = self._value(source.key(key), key, shapes)
            else:
                # A module's keys arrive stage by stage, so its own are due only when read.
                later = whole_contract(self._game).view.get(part, ())
                lack = source.lacks(key, (*self._keys[part], *later, "players"))
                lack.status = "not-started"
                masked.owed = (masked.owed or {}) | {key: lack}
        return masked

    def _value(self, source: Part, key: str, shapes: Shapes) -> Any:
        if key in shapes:
            return source.checked(shapes[key])
        if key == "keywords":
            return sorted(word.checked(TEXT) for word in source.items())
        if (holds := self._layout.holds.get(key)) is None:
            return source.value
        if holds.many:
            return [self._held(each, holds) for each in source.items()]
        if holds.or_none and source.checked(DICT.or_none()) is None:
            return None
        return self._held(source, holds)

    def _held(self, source: Part, holds: Holds) -> Masked | None:
        return self._part(source, holds.part, holds.only)

    def _pick(self, source: Part, keys: Iterable[str], shapes: Shapes) -> dict[str, Any]:
        raw, picked = source.checked(DICT), {}
        for key in keys:
            shape = shapes.get(key, ANYTHING)
            # The way to a value is worked out only to say what is wrong with it.
            fits = key in raw and shape.fits(raw[key])
            picked[key] = self._named(key, raw[key] if fits else source.key(key).checked(shape))
        return picked

    def _named(self, key: str, value: Any) -> Any:
        if key not in ID_FIELDS or value is None:
            return value
        if isinstance(value, list):
            return [Id.of(each, self._labels) for each in value]
        return Id.of(value, self._labels)


class FoggedMask(Mask):
    """For what one player is told: None may stand for a card, and nothing private may show."""

    def __init__(self, module: int, labels: Labels | None = None) -> None:
        super().__init__(module, labels)
        self._event_shapes = {**self._event_shapes, "id": ID.or_none()}

    def log(self, raw: Any, call: str = "log_for") -> list[Event]:
        for at, entry in enumerate(Part(raw, call).items()):
            kind = entry.key("event").checked(TEXT)
            if kind not in whole_contract(self._game).events:
                raise ContractViolation(
                    f"`{call}` gave the private event {printable(kind)} as result[{at}]. "
                    "The contract wants the public events alone."
                )
        return super().log(raw, call)

    def _held(self, source: Part, holds: Holds) -> Masked | None:
        is_hidden = holds.part == "card" and source.value is None
        return None if is_hidden else super()._held(source, holds)


def _before(module: int) -> int:
    """The same game's module before this one. The full set comes after the tavern's last."""
    return max((m.number for m in modules_of(game_at(module)) if m.number < module), default=0)
