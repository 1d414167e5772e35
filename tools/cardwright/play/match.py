"""One game on one engine, read in forms that are equal on every correct engine."""

from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any

from cardwright.course.levels import Level
from cardwright.engines.connection import Engine
from cardwright.engines.direct_reference import DirectReference
from cardwright.engines.faults import ContractViolation, Refused
from cardwright.play.masking import Mask
from cardwright.play.places import cards_in_view
from cardwright.play.renumbering import Renumbering, with_ids_changed
from cardwright.play.views import View
from cardwright.play.words import describe_action
from cardwright.support.json_values import Json

__tracebackhide__ = True

AnyEngine = Engine | DirectReference
IDLE = ("end_turn", "pass")


@dataclass(frozen=True)
class Opening:
    """All that comes before the first command."""

    # Its contract says which events are public.
    level: Level
    # As `new_game` and `place` take them.
    setup: Json
    placements: tuple[Json, ...] = ()

    @property
    def has_mulligan(self) -> bool:
        return bool(self.setup.get("mulligan"))


def whole_game_level(level: Level) -> Level:
    """The earliest level that plays whole games as this one does."""
    until = level.game.whole_games.until
    return level if until is None else level.at(min(level.module, until))


class Match:
    def __init__(self, engine: AnyEngine, handle: Any, level: Level) -> None:
        self.engine = engine
        self.handle = handle
        self.level = level
        # Of the ids in `events`.
        self.numbering = Renumbering()
        # What `actions` last gave.
        self.offered: list[Json] = []
        # How many actions have been taken since the last idle one.
        self.streak = 0
        self._mask = Mask(level)
        self._trusted = isinstance(engine, DirectReference)
        self._ranks: dict[int | None, int] = {None: 0}
        self._events: list[Json] = []
        self._entries_read = 0

    @classmethod
    def start(cls, engine: AnyEngine, library: Any, opening: Opening) -> "Match":
        match = cls(engine, engine.new_game(library, opening.setup), opening.level)
        for placement in opening.placements:
            engine.place(match.handle, placement)
        return match

    def view(self) -> View:
        view: View = self.engine.view(self.handle)
        return view if self._trusted else self._mask.view(view)

    def after(self, action: Json) -> "Match":
        """A copy in which the action has been tried. It is for looking at, not for recording."""
        other = copy(self)
        other.handle, other._ranks = self.engine.copy(self.handle), dict(self._ranks)
        self.engine.act(other.handle, action)
        return other

    def copy(self) -> "Match":
        """A match that goes on as this one would, with a log of its own."""
        other = copy(self)
        other.handle, other._ranks = self.engine.copy(self.handle), dict(self._ranks)
        other.numbering, other._events = deepcopy(self.numbering), list(self._events)
        return other

    def act(self, action: Json) -> None:
        self.streak = 0 if action.get("action") in IDLE else self.streak + 1
        if refusal := self.engine.act(self.handle, action):
            labels = {card.id: card.name for card in cards_in_view(self.view())}
            raise Refused(
                refusal.code,
                f"`act` refused: {describe_action(action, labels)}. "
                f"It said {refusal.code}: {refusal.message}",
            )

    def actions(self) -> list[Json]:
        """The legal actions, in an order that owes nothing to the engine's ids or its own order."""
        actions: list[Json] = self.engine.legal_actions(self.handle)
        if not self._trusted:
            actions = self._mask.actions(actions, self.handle.card_keys)
        try:
            self.offered = sorted(actions, key=self._order)
        except KeyError:
            self._rank_newcomers(actions)
            self.offered = sorted(actions, key=self._order)
        return self.offered

    def events(self) -> list[Json]:
        """The canonical log: public events and fields, with ids numbered from 1 as they appear."""
        log = self.engine.log(self.handle)
        if self._trusted:
            public = self._mask.contract.events
            new = [
                {key: entry[key] for key in ("event", *public[entry["event"]])}
                for entry in log[self._entries_read :]
                if entry["event"] in public
            ]
        else:
            new = self._mask.events(log, start=self._entries_read)
        self._entries_read = len(log)
        self._events += [with_ids_changed(event, self.numbering.number) for event in new]
        return self._events

    def _order(self, action: Json) -> tuple[Any, ...]:
        ranks, kind = self._ranks, action["action"]
        if "card" in action:
            way = action.get("modes") or ([action["ability"]] if "ability" in action else [])
            return kind, ranks[action["card"]], ranks[action.get("target")], way
        if "target" in action:
            return kind, ranks[action.get("attacker")], ranks[action["target"]]
        if "cards" in action:
            return kind, sorted(ranks[id] for id in action["cards"])
        if "numbers" in action:
            return kind, sorted(action["numbers"])
        return kind, ranks[action.get("attacker")], ranks[action.get("blocker")]

    def _rank_newcomers(self, actions: list[Json]) -> None:
        """Views are dear, so one is taken only when there are several new cards to put in order."""
        keys = ("card", "attacker", "target", "blocker")
        ids = {action.get(key) for action in actions for key in keys}
        ids |= {id for action in actions for id in action.get("cards", ())}
        new = ids - self._ranks.keys()
        for id in new if len(new) == 1 else [card.id for card in cards_in_view(self.view())]:
            self._ranks.setdefault(id, len(self._ranks))
        if strangers := new - self._ranks.keys():
            raise ContractViolation(
                f"`legal_actions` names the id {strangers.pop()}, which is nowhere in the view."
            )
