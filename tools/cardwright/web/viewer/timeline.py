"""Playing a game's history again, and looking at it after every call and every event.

The test or the replay has finished by now, so nothing that is asked here can change its verdict.
Whatever the engine cannot give is left out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from cardwright.course.levels import Level
from cardwright.engines.connection import Engine, Handle
from cardwright.engines.faults import Fault
from cardwright.engines.history import Call
from cardwright.play.masking import Mask
from cardwright.support.json_values import Json
from cardwright.web.viewer.optional_calls import checked_explanations, checked_trace
from cardwright.web.viewer.plain_table import with_declared_table

Result = TypeVar("Result")

# An endless loop logs thousands, and the first of them show it as well as the rest.
MOST_EVENTS_A_STEP = 200
# Rebuilding at every event takes the square of the log's length, so a long game runs out.
_EVENTS_TO_REBUILD = 100_000


@dataclass
class Moment:
    """One public event, with what is known of the game just after it."""

    event: Json
    cause: int | None = None
    waiting: list[Json] | None = None
    view: Json | None = None
    explain: list[Json] | None = None


@dataclass
class TimelineStep:
    """An action, or a run of set-up calls, and the game once it was done."""

    action: Json | None = None
    refusal: Json | None = None
    fault: str | None = None
    view: Json | None = None
    explain: list[Json] | None = None
    moments: list[Moment] = field(default_factory=list)
    # How many more events there were.
    untold: int = 0


def record_timeline(engine: Engine, calls: Sequence[Call], level: Level) -> list[TimelineStep]:
    """Frees the engine's games. There are no steps if the calls never got as far as a game."""
    engine.begin_test()
    return _Recorder(engine, level).record(calls)


class _Recorder:
    _library: Handle
    _game: Handle

    def __init__(self, engine: Engine, level: Level) -> None:
        self._engine = engine
        self._mask, self._game_defined = Mask(level), level.game
        self._steps: list[TimelineStep] = []
        self._log: list[Json] = []
        # The moments that have no view yet, each with the length of the log just after it.
        self._unseen: list[tuple[Moment, int]] = []
        self._lacks: set[str] = set() if "log" in self._mask.contract.calls else {"log", "copy"}

    def record(self, calls: Sequence[Call]) -> list[TimelineStep]:
        for call in calls:
            if call.fatal:
                if call.name == "act":
                    self._steps.append(
                        TimelineStep(call.arguments[0], fault="The engine stopped here.")
                    )
                return self._steps
            try:
                self._repeat(call)
            except Fault:
                break
        self._rebuild_the_unseen()
        return self._steps

    def _repeat(self, call: Call) -> None:
        engine, arguments = self._engine, call.arguments
        match call.name:
            case "load_cards":
                self._library = engine.load_cards(*arguments)
            case "copy":
                self._game = engine.copy(self._game)
            case "act":
                self._act(arguments[0])
            case "place":
                self._ask("", lambda: engine.place(self._game, arguments[0]))
                self._look(self._set_up())
            case _:
                self._game = engine.make(call.name, self._library, *arguments)
                self._look(self._set_up())

    def _set_up(self) -> TimelineStep:
        if not self._steps or self._steps[-1].action is not None:
            self._steps.append(TimelineStep())
        return self._steps[-1]

    def _act(self, action: Json) -> None:
        engine, step = self._engine, TimelineStep(action)
        self._steps.append(step)
        spare = None
        if "trace" not in self._lacks:
            spare = self._ask("copy", lambda: engine.copy(self._game))
        try:
            if refusal := engine.act(self._game, action):
                step.refusal = {"code": refusal.code, "message": refusal.message}
        except Fault as fault:
            step.fault = fault.message
        self._look(step)
        if spare and step.moments and not (step.fault or step.untold):
            self._trace(step, spare, action)

    def _look(self, step: TimelineStep) -> None:
        step.view, step.explain = self._seen(self._game)
        log = self._ask("log", lambda: self._engine.log(self._game)) or self._log
        for at in range(len(self._log), len(log)):
            for event in self._public(log[at]):
                if len(step.moments) == MOST_EVENTS_A_STEP:
                    step.untold += 1
                    continue
                step.moments.append(Moment(event))
                self._unseen.append((step.moments[-1], at + 1))
        self._log = log

    def _public(self, entry: object) -> list[Json]:
        return self._ask("", lambda: self._mask.events([entry])) or []

    def _trace(self, step: TimelineStep, spare: Handle, action: Json) -> None:
        told = self._ask("trace", lambda: self._engine.call("trace", spare, action).value)
        kinds = [moment.event["event"] for moment in step.moments]
        notes = checked_trace(told, kinds, self._mask.contract.events)
        for moment, note in zip(step.moments, notes, strict=False):
            moment.cause, moment.waiting = note["cause"], note["waiting"]
            moment.view, moment.explain = self._masked(note["view"]), note["explain"]

    def _rebuild_the_unseen(self) -> None:
        """From the end backwards, since that is where a failure is."""
        unseen = [(moment, end) for moment, end in self._unseen if moment.view is None]
        if not unseen or self._rebuilt(len(self._log))[0] != self._steps[-1].view:
            return  # A rebuild that is wrong at the end cannot be believed before it.
        allowance = _EVENTS_TO_REBUILD
        for moment, end in reversed(unseen):
            if (allowance := allowance - end) < 0:
                return
            moment.view, moment.explain = self._rebuilt(end)

    def _rebuilt(self, end: int) -> tuple[Json | None, list[Json] | None]:
        game = self._ask("", lambda: self._engine.rebuild(self._library, self._log[:end]))
        if game and self._goes_past(game, end):
            return None, None
        return self._seen(game) if game else (None, None)

    def _goes_past(self, game: Handle, end: int) -> bool:
        """A learner's game may rebuild by playing the moves again, and so finish an action."""
        if not self._game_defined.has_own_harness:
            return False
        return len(self._ask("", lambda: self._engine.log(game)) or ()) > end

    def _seen(self, game: Handle) -> tuple[Json | None, list[Json] | None]:
        view = self._masked(self._ask("", lambda: self._engine.view(game)))
        told = self._ask("explain", lambda: self._engine.call("explain", game).value)
        return view, checked_explanations(told)

    def _masked(self, view: object) -> Json | None:
        masked = self._ask("", lambda: self._mask.view(view)) if view else None
        if masked and masked.game:
            masked["game"] = masked.game.name  # An engine in mid-module may not say so yet.
        return masked and with_declared_table(masked, self._game_defined)

    def _ask(self, call: str, question: Callable[[], Result]) -> Result | None:
        """None if it fails. A named call that has failed once is not tried again."""
        if call in self._lacks:
            return None
        try:
            return question()
        except Fault:
            if call:
                self._lacks.add(call)
            return None
