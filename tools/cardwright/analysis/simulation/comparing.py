"""Playing the reference's game again on another engine, as far as their first difference."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.analysis.simulation.running import Plan
from cardwright.engines.connection import Engine
from cardwright.engines.direct_reference import DirectReference
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.play.actions import Action
from cardwright.play.bots.strategies import BOTS
from cardwright.play.bots.whole_games import moves
from cardwright.play.captures.capture import Capture
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.replaying import Replay
from cardwright.play.match import Match, Opening
from cardwright.play.mismatch import Mismatch
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.rules_text import unchecked_schema
from cardwright.play.scenarios.positions import Move
from cardwright.play.snapshots import Observer, Snapshot, lock_step
from cardwright.play.transcripts import Script, follow

# The contract gives only the whole log, which is too dear to read after every move. The first pass
# reads it at the end and, to find events that come late, after move N of game N.
_GAMES_READ_EARLY = range(1, 30, 3)


@dataclass(frozen=True)
class Disagreement:
    message: str
    # The reference's game, and its moves as far as the difference.
    capture: Capture
    moves: list[Move]
    # The command after which the two differ, if no event does, so that a replay would not stop.
    unlogged_at: int | None = None


@dataclass(frozen=True)
class _LeadGame:
    """The reference's game, with its ids renumbered."""

    opening: Opening
    snapshots: list[Snapshot]
    actions: list[Action]


class Comparer:
    def __init__(self, plan: Plan, own: Engine) -> None:
        self._plan, self._own, subject = plan, own, plan.subject
        self._bots = [BOTS[name] for name in plan.bots]
        self._reference = DirectReference()
        schema = unchecked_schema(subject.level.game)
        self._library = self._reference.load_cards(subject.cards, schema)
        gc.freeze()  # The collector need not keep walking the cards.

    def close(self) -> None:
        gc.unfreeze()

    def disagreement(self, number: int) -> Disagreement | None:
        """A first pass only learns whether they differ. A careful one then finds where."""
        if (quick := self._compare(number, careful=False)) is None:
            return None
        careful = self._compare(number, careful=True)
        if careful is None and isinstance(quick[2], EngineTimeout):
            return None  # Several calls had the time of one.
        lead, agreed, problem = careful or quick
        made: list[Move] = list(
            zip((each.view for each in lead.snapshots), lead.actions[:agreed], strict=False)
        )
        found = problem.actual if isinstance(problem, Mismatch) else None
        if isinstance(found, dict) and "action" in found:  # Only the learner's engine allows it.
            made.append((lead.snapshots[agreed].view, found))
        capture = self._capture(number)
        # Where `repro` would see the difference too, it is put in the same words and numbers.
        replay = Replay(capture, lambda: self._start_own(lead.opening))
        divergence = replay.run(agreed)
        text = replay.explain(divergence) if divergence else str(problem)
        return Disagreement(
            text[:1].upper() + text[1:], capture, made, None if divergence else agreed
        )

    def _compare(self, number: int, careful: bool) -> tuple[_LeadGame, int, Exception] | None:
        """The game, the number of the command at which the engines part, and how they do."""
        lead, agreed = self._lead(number, careful), 0
        self._load_own()  # An engine that cannot load its cards has no game to differ in.
        try:
            for _ in lock_step(lead.snapshots, self._follow(lead, careful)):
                agreed += 1
        except (Mismatch, Fault) as problem:
            return lead, agreed, problem
        return None

    def _lead(self, number: int, careful: bool) -> _LeadGame:
        opening, reference = self._plan.opening(number), self._reference
        match = Match.start(reference, self._library, opening)
        observer = Observer(opening.level, trusted=True)
        game = _LeadGame(opening, [], [])

        def look(is_last: bool) -> None:
            at = len(game.snapshots)
            reads_log = careful or is_last or (at == number and number in _GAMES_READ_EARLY)
            log = reference.log(match.handle) if reads_log else None
            step, view = f"command {at}" if at else "set-up", reference.view(match.handle)
            game.snapshots.append(observer.snapshot(step, None, view, log, match.offered))

        for action in moves(match, self._bots, self._plan.seed_of(number), opening.has_mulligan):
            look(is_last=False)
            game.actions.append(with_ids_changed(action, observer.numbering.number))
            match.act(action)
        look(is_last=True)
        return game

    def _follow(self, lead: _LeadGame, careful: bool) -> Iterator[Snapshot]:
        script = Script(lead.opening, lead.actions, noun="command")
        logged = {at for at, each in enumerate(lead.snapshots) if each.log}
        return follow(self._own, self._load_own(), script, careful, logged)

    def _load_own(self) -> object:
        self._own.begin_test()
        return self._own.shared_library(self._plan.subject.cards, self._plan.subject.schema)

    def _start_own(self, opening: Opening) -> Match:
        return Match.start(self._own, self._load_own(), opening)

    def _capture(self, number: int) -> Capture:
        recording = Recording(opening := self._plan.opening(number))
        recording.begin(match := Match.start(self._reference, self._library, opening))
        for action in moves(match, self._bots, self._plan.seed_of(number), opening.has_mulligan):
            recording.act(action)
        return recording.capture(self._plan.subject.cards)
