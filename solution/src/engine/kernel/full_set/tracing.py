"""Traces one action: what caused each event, and what was waiting when it happened.

The game is lent a log and a stack that report what is done to them. The loop that resolves an
action knows nothing of this, so a game that nobody watches pays nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import SupportsIndex

from engine.kernel import commands
from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.explaining import explain
from engine.kernel.frames import Frame
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.triggers import PendingTrigger

# What follows one of these is its doing. They are known by name, as the kernel imports no game.
_OPENINGS = ("Triggered", "TriggerStacked", "Resolved")


def trace(game: Game, action: Json, view: Callable[[Game], Json]) -> list[Json]:
    tracer = _Tracer(game, view)
    game.log, game.stack = _Log(game.log, tracer), _Stack(game.stack, tracer)
    try:
        commands.act(game, action)
    finally:
        game.log, game.stack = list(game.log), list(game.stack)
    return tracer.moments


class _Tracer:
    def __init__(self, game: Game, view: Callable[[Game], Json]) -> None:
        self.moments: list[Json] = []
        self._game, self._view = game, view
        self._events: list[Event] = []
        self._step_began = 0
        # A cause is an index into the moments. Each frame has that of the step which pushed it.
        self._cause: int | None = None
        self._inherited: dict[int, int | None] = {}
        # A trigger that waits for the stack -> the moment that it answers.
        self._raised: dict[int, int | None] = {}

    def pushed(self, frame: Frame) -> None:
        self._inherited[id(frame)] = self._cause

    def starting(self, frame: Frame) -> None:
        # Triggers are queued after a step, and belong to the moment that they answer.
        if self.moments:
            self.moments[-1]["waiting"] = max(self._waiting(), self.moments[-1]["waiting"], key=len)
        self._cause, self._step_began = self._inherited.get(id(frame)), len(self._events)
        for argument in frame[1]:
            if isinstance(argument, PendingTrigger):
                self._cause = self._cause_of(argument)
            elif isinstance(argument, Context) and self._cause is None:
                self._cause = next(iter(self._moments_with(argument.source)), None)

    def logged(self, event: Event) -> None:
        fields = vars(event)
        if event.kind == "_TriggerRaised":  # It has just made the newest entity.
            self._raised[max(self._game.state.entities)] = self._last_about(fields["subject"])
        if not event.public:
            return
        if event.kind == "TriggerStacked":
            self._cause = self._raised.get(fields["id"])
        now = self._game.copy()  # Looking fills the memo, which the step may still be using.
        shown = {"view": self._view(now), "explain": explain(now), "waiting": self._waiting()}
        self.moments.append({"event": event.kind, "cause": self._cause, **shown})
        self._events.append(event)
        if event.kind in _OPENINGS:
            self._cause = len(self._events) - 1

    def _cause_of(self, pending: PendingTrigger) -> int | None:
        """The moment that a trigger answers.

        A private event cannot be shown, so the play or arrival of its subject stands in.
        """
        heard = [at for at, event in enumerate(self._events) if event is pending.event]
        found = heard or self._moments_with(getattr(pending.event, pending.trigger.pattern.subject))
        return found[-1] if found else self._cause

    def _last_about(self, subject: int) -> int | None:
        """The latest moment of this step that names it. Failing that, the step's latest."""
        step = range(self._step_began, len(self._events))
        about = [at for at in step if subject in _subjects(self._events[at])]
        return max(about or step, default=self._cause)

    def _moments_with(self, card: int) -> list[int]:
        """The moments at which a player did something with this card, or gained it."""
        fields = enumerate(map(vars, self._events))
        return [at for at, each in fields if "player" in each and each.get("id") == card]

    def _waiting(self) -> list[Json]:
        return [
            {"source": argument.source, "trigger": argument.trigger.pattern.name}
            for _, arguments in reversed(self._game.stack)
            for argument in arguments
            if isinstance(argument, PendingTrigger)
        ]


def _subjects(event: Event) -> list[int | None]:
    return [getattr(event, key, None) for key in ("id", "target", "attacker", "player")]


class _Log(list[Event]):
    def __init__(self, events: Iterable[Event], tracer: _Tracer) -> None:
        super().__init__(events)
        self._tracer = tracer

    def append(self, event: Event) -> None:
        super().append(event)
        self._tracer.logged(event)


class _Stack(list[Frame]):
    def __init__(self, frames: Iterable[Frame], tracer: _Tracer) -> None:
        super().__init__(frames)
        self._tracer = tracer

    def extend(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            self._tracer.pushed(frame)
            self.append(frame)

    def pop(self, index: SupportsIndex = -1) -> Frame:
        self._tracer.starting(self[index])
        return super().pop(index)
