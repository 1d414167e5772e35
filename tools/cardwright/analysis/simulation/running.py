"""Playing seeded games, in this process or in several, with the same results."""

import atexit
import gc
import hashlib
import os
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

import psutil

from cardwright.engines.connection import Engine, connect
from cardwright.engines.direct_reference import DirectReference
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.bots.strategies import BOTS
from cardwright.play.bots.whole_games import moves
from cardwright.play.captures.capture import Capture
from cardwright.play.captures.chain import head_of
from cardwright.play.captures.recording import Recording
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import Subject, loadable_on
from cardwright.play.match import AnyEngine, Match, Opening
from cardwright.play.places import cards_in_view
from cardwright.play.remembering_match import RememberingMatch
from cardwright.support.json_values import Json
from cardwright.support.workers import map_in_workers

_MOST_GAMES_A_TASK = 20
# A game is far longer than a test, above all for a bot that plays each move on a copy.
_SECONDS_A_GAME = 120


def for_whole_games(spec: EngineSpec) -> EngineSpec:
    return replace(spec, limits=replace(spec.limits, test_seconds=_SECONDS_A_GAME))


@dataclass(frozen=True)
class Plan:
    subject: Subject
    decks: Json
    seed: int
    bots: tuple[str, ...] = ("default", "default")
    capture_all: bool = False
    # To learn only who wins, and when these cards are played. No log is read, so `head` is empty.
    watched: frozenset[str] | None = None

    def seed_of(self, game: int) -> int:
        return int(hashlib.sha256(f"{self.seed}:{game}".encode()).hexdigest()[:8], 16)

    def loadable_on(self, engine: Engine) -> "Plan":
        return replace(self, subject=loadable_on(engine, self.subject, self.decks))

    def decks_of(self, game: int) -> Json:
        return self.decks

    def opening(self, game: int) -> Opening:
        level, cards = self.subject.level, self.subject.cards
        return decks_of(level.game).opening(self.decks_of(game), cards, level, self.seed_of(game))


@dataclass(frozen=True)
class Played:
    number: int
    actions: int
    cpu_seconds: float
    head: str
    winner: int | str | None
    # Always there for a game that ended in an error.
    capture: Capture | None = None
    hung: bool = False
    # A player and a watched card -> the turn on which they first made a move with it.
    first_plays: dict[tuple[int, str], int] = field(default_factory=dict)


class Runner:
    """An engine with its cards loaded. Only the reference runs without limits and checks."""

    def __init__(self, plan: Plan) -> None:
        spec = plan.subject.spec
        self._bots = [BOTS[name] for name in plan.bots]
        self._schema = plan.subject.schema
        self._engine = connect(for_whole_games(spec), in_process=spec == REFERENCE)
        self._plan = plan.loadable_on(self._engine)
        self._direct = DirectReference() if spec == REFERENCE else None
        if self._direct:
            self._direct_library = self._direct.load_cards(plan.subject.cards, self._schema)
        gc.freeze()  # The cards outlive every game, so the collector need not keep walking them.

    def close(self) -> None:
        gc.unfreeze()
        self._engine.close()

    def play(self, number: int) -> Played:
        """An engine that cannot load its cards raises its fault. Any later one is a result."""
        is_watching = self._plan.watched is not None
        if self._direct and not self._plan.capture_all:
            with suppress(Exception):  # Played again below, it is explained and captured.
                if is_watching:
                    return self._play_watched(self._direct, self._direct_library, number)
                return self._play_directly(self._direct, number)
        if self._direct or self._plan.capture_all:
            return self._play_recorded(number)
        library = self._fresh_library()
        try:
            if is_watching:
                return self._play_watched(self._engine, library, number)
            return self._play_unrecorded(library, number)
        except Fault as fault:
            return self._play_recorded(number, fault)

    def _fresh_library(self) -> Any:
        self._engine.begin_test()
        return self._engine.shared_library(self._plan.subject.cards, self._schema)

    def _play_unrecorded(self, library: Any, number: int) -> Played:
        """The contract gives only the whole log, so it is read once, at the end."""
        seed, start = self._plan.seed_of(number), self._plan.opening(number)
        actions, began = 0, _cpu_seconds()
        match = Match.start(self._engine, library, start)
        view = match.view()
        for action in moves(match, self._bots, seed, start.has_mulligan):
            match.act(action)
            view = match.view()  # A view that breaks in mid-game is a fault to be found too.
            actions += 1
        log, seconds = match.events(), max(0.0, _cpu_seconds() - began)
        return Played(number, actions, seconds, head_of(log), view["winner"])

    def _play_recorded(self, number: int, fault: Fault | None = None) -> Played:
        """`fault` is what an earlier try ended in. It stands even if it does not happen again."""
        subject, seed = self._plan.subject, self._plan.seed_of(number)
        library = self._fresh_library()
        recording = Recording(self._plan.opening(number))
        began = _cpu_seconds()
        try:
            recording.begin(match := Match.start(self._engine, library, recording.opening))
            for action in moves(match, self._bots, seed, recording.opening.has_mulligan):
                recording.act(action)
        except Fault as error:
            fault = error
        seconds, log = max(0.0, _cpu_seconds() - began), recording.log
        capture = None
        if fault or self._plan.capture_all:
            capture = recording.capture(subject.cards, str(fault) if fault else None, subject.added)
        winner, hung = None if fault else recording.view["winner"], isinstance(fault, EngineTimeout)
        return Played(number, len(recording.commands), seconds, head_of(log), winner, capture, hung)

    def _play_watched(self, engine: AnyEngine, library: Any, number: int) -> Played:
        seed, start = self._plan.seed_of(number), self._plan.opening(number)
        match, watched = RememberingMatch.start(engine, library, start), self._plan.watched or ()
        names: dict[int, str] = {}
        first_plays: dict[tuple[int, str], int] = {}
        actions = 0
        for action in moves(match, self._bots, seed, start.has_mulligan):
            if (card := dict.get(action, "card")) is not None:
                if card not in names:
                    names |= {each.id: each.name for each in cards_in_view(match.view())}
                play = action["player"], names.get(card, "")
                if play[1] in watched and play not in first_plays:
                    first_plays[play] = match.view()["turn"]
            match.act(action)
            actions += 1
        return Played(number, actions, 0.0, "", match.view()["winner"], first_plays=first_plays)

    def _play_directly(self, engine: DirectReference, number: int) -> Played:
        seed, start = self._plan.seed_of(number), self._plan.opening(number)
        actions, began = 0, time.process_time()
        match = Match.start(engine, self._direct_library, start)
        for action in moves(match, self._bots, seed, start.has_mulligan):
            match.act(action)
            actions += 1
        seconds, log = time.process_time() - began, match.events()
        # The reference always ends its log with the winner, which spares a view.
        return Played(number, actions, seconds, head_of(log), log[-1]["winner"])


def play_games(plan: Plan, games: int, jobs: int = 1) -> Generator[Played, None, None]:
    """Games 1 to `games`, in order."""
    with closing(Runner(plan)) as runner:
        # Played here whatever `jobs` is, so that an engine which cannot load says so once.
        yield runner.play(1)
        if jobs == 1:
            yield from map(runner.play, range(2, games + 1))
            return
    numbers = range(2, games + 1)
    size = min(_MOST_GAMES_A_TASK, len(numbers) // (4 * jobs) + 1)
    tasks = (numbers[at : at + size] for at in range(0, len(numbers), size))
    batches = map_in_workers(partial(_play_in_worker, plan), tasks, jobs, retire=False)
    with closing(batches):
        yield from chain.from_iterable(batches)


_runner_of_worker: list[Runner] = []


def _play_in_worker(plan: Plan, numbers: range) -> list[Played]:
    if not _runner_of_worker:
        _runner_of_worker.append(runner := Runner(plan))
        atexit.register(runner.close)
    return list(map(_runner_of_worker[0].play, numbers))


def _cpu_seconds() -> float:
    ended = os.times()  # An engine that was stopped for hanging is no longer among the children.
    seconds = time.process_time() + ended.children_user + ended.children_system
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(child.cpu_times()[:2])
    return seconds
