"""A game that the reference leads and another engine follows, with a snapshot after each action."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from cardwright.course.file_kinds import is_card
from cardwright.engines.connection import BatchedCall, code_of, refusal_in
from cardwright.engines.direct_reference import DirectReference
from cardwright.engines.reply_shapes import DICT, ID, LIST
from cardwright.play.actions import Action
from cardwright.play.match import AnyEngine, Opening
from cardwright.play.mismatch import Mismatch
from cardwright.play.questions import QUESTIONS, Asking
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.snapshots import Observer, Snapshot
from cardwright.play.views import open_choice
from cardwright.support.json_values import Json

__tracebackhide__ = True

# The calls that make one game from another. The script then goes on with the new one.
RELAYS = ("copy", "rebuild", "save")
OPTIONAL_CALLS = (*RELAYS, *QUESTIONS)

# An action's refusal, and then the view and the legal actions.
Moment = tuple[str | None, Json, list[Action]]

_UNMOVED = "the `view` of a copy whose original alone had taken that action"
_MOST_AT_ONCE = 16
_MOST_CARDS_ASKED_ABOUT = 3


@dataclass(frozen=True)
class Script:
    opening: Opening
    actions: Sequence[Action]
    # Which of OPTIONAL_CALLS to try as it goes, and the cards that those ask about.
    calls: tuple[str, ...] = ()
    card_names: tuple[str, ...] = ()
    # What a message calls each action, before its number.
    noun: str = "step"

    def step(self, at: int) -> str:
        return f"{self.noun} {at}" if at else "set-up"

    @classmethod
    def about(
        cls,
        cards: Sequence[Json],
        opening: Opening,
        actions: Sequence[Action],
        calls: tuple[str, ...],
    ) -> "Script":
        """Its calls ask about the first few of these cards."""
        names = [card["name"] for card in cards if is_card(card)]
        return cls(opening, actions, calls, tuple(names[:_MOST_CARDS_ASKED_ABOUT]))


def lead(
    engine: AnyEngine, library: Any, script: Script, careful: bool = False
) -> tuple[Script, list[Snapshot]]:
    """Plays a script whose ids are this engine's own. Gives it back renumbered, for `follow`."""
    game = _Game(engine, library, script, own_ids=lambda fields: fields)
    snapshots = list(game.snapshots(_logged_steps(script, careful)))
    return _renumbered(script, game.observer), snapshots


def as_led(
    script: Script, placed: Sequence[int], moments: Sequence[Moment], log: list[Json]
) -> tuple[Script, list[Snapshot]]:
    """What `lead` would give, from the reference's results in a game that it has just played."""
    observer, last = Observer(script.opening.level, trusted=True), len(moments) - 1
    for id in placed:
        observer.numbering.number(id)
    promised = observer.contract.calls
    snapshots = [
        observer.snapshot(
            script.step(at), refusal, view, log if at == last and "log" in promised else None, legal
        )
        for at, (refusal, view, legal) in enumerate(moments)
    ]
    return _renumbered(script, observer), snapshots


def follow(
    engine: AnyEngine,
    library: Any,
    script: Script,
    careful: bool = False,
    logged: Container[int] | None = None,
) -> Iterator[Snapshot]:
    """A `careful` pass makes one call at a time, and reads the log after each action.

    Otherwise the log, which the contract gives only whole, is read at the end or at the `logged`
    steps. Lead and follow in the same way, since reading it may number a card sooner.
    """
    game = _Game(engine, library, script, at_once=1 if careful else _MOST_AT_ONCE)
    return game.snapshots(_logged_steps(script, careful) if logged is None else logged)


def _renumbered(script: Script, observer: Observer) -> Script:
    def numbered(rows: Sequence[Json]) -> list[Json]:
        return [with_ids_changed(row, observer.numbering.number) for row in rows]

    opening = replace(script.opening, placements=tuple(numbered(script.opening.placements)))
    return replace(script, opening=opening, actions=numbered(script.actions))


def _logged_steps(script: Script, careful: bool) -> range:
    last = len(script.actions)
    return range(0 if careful else last, last + 1)


class _Game:
    def __init__(
        self,
        engine: AnyEngine,
        library: Any,
        script: Script,
        own_ids: Callable[[Json], Json | None] | None = None,
        at_once: int = 1,
    ) -> None:
        self._engine, self._library, self._script = engine, library, script
        self._level = script.opening.level
        self._own_ids = own_ids or self._from_numbers
        self._at_once = at_once
        self._handle: Any = None
        trusted = isinstance(engine, DirectReference)
        self.observer = Observer(self._level, trusted, None if trusted else library.card_keys)

    def snapshots(self, logged: Container[int]) -> Iterator[Snapshot]:
        self._handle = self._engine.new_game(self._library, self._script.opening.setup)
        for _ in self._in_batches(self._script.opening.placements, self._place):
            pass
        # Set-up is step 0, and has no action.
        actions, calls = [{}, *self._script.actions], self._script.calls
        if calls:
            self._at_once = 1
        take = self._take_with_calls if calls else self._take
        yield from self._in_batches(actions, lambda first, batch: take(first, batch, logged))

    def _in_batches(
        self, rows: Sequence[Json], run: Callable[[int, list[Json]], Iterator[Any]]
    ) -> Iterator[Any]:
        """A row can be sent only once the engine has shown its own ids for the cards in it."""
        done = 0
        while done < len(rows):
            own = map(self._own_ids, rows[done : done + self._at_once])
            if not (batch := list(takewhile(lambda row: row is not None, own))):
                raise Mismatch("the engine has shown fewer different ids than there are cards.")
            yield from run(done, [row or {} for row in batch])
            done += len(batch)

    def _from_numbers(self, fields: Json) -> Json | None:
        numbering = self.observer.numbering
        return with_ids_changed(fields, numbering.id) if numbering.knows_all_of(fields) else None

    def _place(self, _first: int, placements: list[Json]) -> Iterator[int]:
        for part in self._engine.batch(self._handle, [("place", [each]) for each in placements]):
            yield self.observer.numbering.number(part.checked(ID))

    def _take(
        self, first: int, actions: list[Action], logged: Container[int], on: Any = None
    ) -> Iterator[Snapshot]:
        promised = self._level.contract.calls
        reads = [call for call in ("view", "legal_actions") if call in promised]
        calls: list[BatchedCall] = []
        for at, action in enumerate(actions, first):
            calls += [("act", [action])] if action else []
            calls += [(call, []) for call in reads]
            calls += [("log", [])] if at in logged and "log" in promised else []
        parts = self._engine.batch(on or self._handle, calls)
        for at, action in enumerate(actions, first):
            refusal = refusal_in(next(parts)) if action else None
            view = next(parts).checked(DICT)
            legal = next(parts).checked(LIST) if "legal_actions" in promised else None
            log = next(parts).checked(LIST) if at in logged and "log" in promised else None
            step = self._script.step(at)
            yield self.observer.snapshot(step, code_of(refusal), view, log, legal)

    def _take_with_calls(
        self, at: int, actions: list[Action], logged: Container[int]
    ) -> Iterator[Snapshot]:
        engine, calls, [action] = self._engine, self._script.calls, actions
        answers: Json = {}
        if "copy" in calls:
            original, self._handle = self._handle, engine.copy(self._handle)
            if action:  # The copy must not feel it. [events.copy]
                engine.act(original, action)
                engine.view(original)
                answers[_UNMOVED] = self.observer.view(engine.view(self._handle))
        refusal = engine.act(self._handle, action) if action else None
        if "save" in calls:
            saved = engine.call("save", self._handle).checked(DICT)
            self._handle = engine.make("load", self._library, saved)
        shown = self._handle
        if "rebuild" in calls:
            shown = engine.rebuild(self._library, engine.log(self._handle))
        [snapshot] = self._take(at, [{}], logged, on=shown)
        if not open_choice(snapshot.view):  # A rebuilt game need not be able to answer one.
            self._handle = shown
        is_last = at == len(self._script.actions)
        names = self._script.card_names if is_last else ()
        asking = Asking(engine, self._library, self._handle, self.observer, snapshot, names)
        answers |= {
            question: answer
            for call in calls
            if call in QUESTIONS
            for question, answer in QUESTIONS[call](asking)
        }
        yield replace(snapshot, refusal=code_of(refusal), answers=answers)
