"""A case, and what the reference makes of it."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec

from cardwright.analysis.unseen.guide import guide_of
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.engines.connection import code_of
from cardwright.engines.direct_reference import shared_reference
from cardwright.play.actions import Action
from cardwright.play.match import Opening
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.rules_text import unchecked_schema
from cardwright.play.scenarios.dialect import dialect_of
from cardwright.play.scenarios.positions import position_writer
from cardwright.play.scenarios.table import cards_in
from cardwright.play.snapshots import Snapshot
from cardwright.play.transcripts import Script, as_led, lead
from cardwright.play.views import PLAYERS, everything_in, player_to_act
from cardwright.support.json_values import Json

_Result = TypeVar("_Result")

# Past these a game is no fairer a test, and nobody could follow it in a report.
_LONGEST_LOG, _LARGEST_AMOUNT, _MOST_ACTIONS = 600, 200, 300
# A case's calls may carry the whole log after every action, and each open choice adds its frames.
_MOST_BYTES_TO_RELAY = 200_000
# Only the full set says where numbers stop [set.bounds], and engines' integers differ in size.
_HUGE_NUMBER = re.compile(rb":-?\d{7}")


class Unsettled(Exception):
    """The case is not one to judge an engine by."""


class ReferenceCrash(Unsettled):
    """The reference itself has a bug. `verify-course` reports it, and no learner is troubled."""


@dataclass(frozen=True)
class Case:
    level: Level
    # All that it needs. The card that it is about, if there is one, comes first.
    cards: Sequence[Json]
    # As a scenario has it.
    setup: Json
    seed: int
    # Actions without their `player`, and with a scenario's references in place of ids.
    moves: Sequence[Json] = ()
    # Which of a script's optional calls are tried as it goes.
    calls: tuple[str, ...] = ()


def load(level: Level, cards: Sequence[Json]) -> Any:
    """A library of the reference's."""
    return _guarded(shared_reference().load_cards, cards, unchecked_schema(level.game))


class ReferenceGame:
    """A case's position on the reference, and the actions taken in it so far. Raises Unsettled."""

    def __init__(self, case: Case, library: Any = None) -> None:
        self.case, self._level, self._reference = case, case.level, shared_reference()
        self._library = library or load(case.level, case.cards)
        self._writer = position_writer(case.level.game)
        self._writer.seats = list(PLAYERS)
        self._events: list[Json] | None = None
        self.ids: dict[str, int] = {}
        self.opening, self._game = _guarded(self._set_up)
        self.actions: list[Action] = []
        self.refusals: list[str | None] = []
        # After set-up, and after each action.
        self.views: list[Json] = []
        self.legal: list[list[Action]] = []
        self._look()
        for seat, side in zip(PLAYERS, self.views[0]["players"], strict=True):
            deck = zip(cards_in(case.setup[seat], "deck"), side["deck"], strict=True)
            self.ids |= {given["as"]: card["id"] for given, card in deck}
        self._writer.labels = {id: label for label, id in self.ids.items()}
        if any((card.get("health") or 0) < 1 for card in self._with_health()):
            raise Unsettled("Set-up may not kill.")

    @classmethod
    def of(cls, case: Case, library: Any = None) -> "ReferenceGame":
        game = cls(case, library)
        for move in case.moves:
            game.take(game.action_for(move))
        game.require_settled()
        return game

    def take(self, action: Action) -> None:
        self._events = None
        refusal = _guarded(self._reference.act, self._game, action)
        self.actions.append(action)
        self.refusals.append(code_of(refusal))
        self._look()

    def allows(self, action: Action) -> bool:
        return self._reference.call("why_not", self._game, action).value is None

    def move_for(self, action: Action, view: Json | None = None) -> Json:
        view = view or self.views[-1]
        keys = {key: value for key, value in action.items() if key != "player"}
        return with_ids_changed(keys, lambda id: self._writer.name(view, id))

    def action_for(self, move: Json) -> Action:
        player = player_to_act(self.views[-1]) or 0
        return with_ids_changed(move, self._id) | {"player": player}

    def can_be_written(self, action: Action) -> bool:
        """Two tokens in one hand, say, go by one reference, which means only the first."""
        try:
            return self.action_for(self.move_for(action)) == action
        except Unsettled:
            return False

    def as_case(self) -> Case:
        """With the moves that have been taken."""
        return replace(self.case, moves=list(map(self.move_for, self.actions, self.views)))

    def steps(self) -> list[Json]:
        """The actions so far, as a scenario's steps."""
        rows = zip(self.views, self.actions, self.refusals, strict=False)
        return [
            self._writer.step(view, action) | ({"refused": refusal} if refusal else {})
            for view, action, refusal in rows
        ]

    def events(self) -> list[Json]:
        """The public ones, whichever module names them."""
        if self._events is None:
            self._events = _public(self._reference.log(self._game))
        return self._events

    def require_settled(self) -> None:
        """The finished reference must have done only what an engine at the case's level would."""
        events, contract = self.events(), self._level.contract
        if "log" in contract.calls and any(each["event"] not in contract.events for each in events):
            raise Unsettled("It needs a later module.")
        if any(code and code not in contract.refusals for code in self.refusals):
            raise Unsettled("A later module refuses it differently.")
        if _HUGE_NUMBER.search(msgspec.json.encode([events, self.views])):
            raise Unsettled("Its numbers are huge.")
        if self.case.calls and self._size_of_log() > _MOST_BYTES_TO_RELAY:
            raise Unsettled("Its log is too large to save or rebuild in good time.")
        doubt: Callable[..., str] = self._level.game.extension("unseen", "DOUBT", _no_doubt)
        if cause := doubt(self._level.module, self.case.cards, self.views, events):
            raise Unsettled(cause)

    def plays_alike(self, cards: Sequence[Json]) -> bool:
        """Whether the same actions would have the same results with these cards instead."""
        try:
            return _guarded(self._looks_alike, load(self._level, cards))
        except ReferenceCrash:
            return True
        except Unsettled:
            return False

    def answer(self, careful: bool = False) -> tuple[Script, list[Snapshot]]:
        """What any engine is to be given, and what it must then show."""
        script = Script.about(self.case.cards, self.opening, self.actions, self.case.calls)
        if careful or script.calls:
            return _guarded(lead, self._reference, self._library, script, careful)
        moments = list(zip([None, *self.refusals], self.views, self.legal, strict=True))
        placed = list(self.ids.values())[: len(self.opening.placements)]
        return as_led(script, placed, moments, self.events())

    def _set_up(self) -> tuple[Opening, Any]:
        game, guide = self._level.game, guide_of(self._level.game)
        sides = [self.case.setup[seat] for seat in PLAYERS]
        seats = [game.default_seat | dialect_of(game).seat(side) for side in sides]
        setup = {"seed": self.case.seed, "rolls": [], "players": seats, **guide.new_game}
        handle, placements = self._reference.new_game(self._library, setup), []
        for player, side in enumerate(sides):
            for zone in (zone for zone in guide.zones if zone in side and _is_placed(zone, game)):
                for card in cards_in(side, zone):
                    state = {key: card[key] for key in game.placement if key in card}
                    placement = {"name": card["card"], "player": player, "zone": zone}
                    placement |= game.default_placement | with_ids_changed(state, self._placed)
                    self.ids[card["as"]] = self._reference.place(handle, placement)
                    placements.append(placement)
        self._reference.limit(handle, _LONGEST_LOG, _LARGEST_AMOUNT)
        return Opening(self._level, setup, tuple(placements)), handle

    def _looks_alike(self, library: Any) -> bool:
        reference = self._reference
        game = reference.new_game(library, self.opening.setup)
        for placement in self.opening.placements:
            reference.place(game, placement)
        reference.limit(game, _LONGEST_LOG, _LARGEST_AMOUNT)
        earlier = []
        for action, refusal in zip(self.actions, self.refusals, strict=True):
            earlier.append(reference.copy(game))
            if code_of(reference.act(game, action)) != refusal:
                return False
        # Most differences last to the end, and a view is dear.
        moments = zip([*earlier, game], self.views, self.legal, strict=True)
        return _public(reference.log(game)) == self.events() and all(
            reference.view(then) == view and self._legal_in(then) == legal
            for then, view, legal in reversed(list(moments))
        )

    def _size_of_log(self) -> int:
        return len(msgspec.json.encode(self._reference.log(self._game)))

    def _legal_in(self, game: Any) -> list[Action]:
        kinds = self._level.contract.actions
        return [each for each in self._reference.legal_actions(game) if each["action"] in kinds]

    def _look(self) -> None:
        self.views.append(_guarded(self._reference.view, self._game))
        self.legal.append(_guarded(self._legal_in, self._game))
        if len(self.legal[-1]) > _MOST_ACTIONS:
            raise Unsettled("It offers too many moves.")

    def _with_health(self) -> Iterable[Json]:
        boards = (side["board"] for side in self.views[0]["players"])
        return (card for board in boards for card in board if card.get("health") is not None)

    def _placed(self, label: str) -> int:
        if label not in self.ids:
            raise Unsettled(f"{label} is not there.")
        return self.ids[label]

    def _id(self, reference: str) -> int:
        if reference in self.ids:
            return self.ids[reference]
        view = self.views[-1]
        things = (each.card["id"] for each in everything_in(view))
        unlabelled = (id for id in things if id not in self._writer.labels)
        found = [id for id in unlabelled if self._writer.name(view, id) == reference]
        if len(found) != 1:
            raise Unsettled(f"{reference} does not mean one thing.")
        return int(found[0])


def digest_of(snapshots: Iterable[Snapshot]) -> str:
    digest = hashlib.sha256()
    for each in snapshots:
        parts = each.refusal, each.view, each.log, sorted(each.actions), each.answers
        digest.update(msgspec.json.encode(parts, enc_hook=int))
    return digest.hexdigest()[:24]


def _public(log: list[Json]) -> list[Json]:
    return [event for event in log if not event["event"].startswith("_")]


def _is_placed(zone: str, game: GameDefinition) -> bool:
    return zone in game.scenarios.placed or zone not in game.default_seat


def _no_doubt(*_played: object) -> str:
    return ""


def _guarded(call: Callable[..., _Result], *arguments: Any) -> _Result:
    try:
        return call(*arguments)
    except Unsettled:
        raise
    except Exception as error:
        if hasattr(error, "code"):
            raise Unsettled(str(error)) from None
        raise ReferenceCrash(repr(error)) from error
