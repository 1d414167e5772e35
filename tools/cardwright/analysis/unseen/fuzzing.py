"""Trying every cell, and then random games, on one engine."""

import atexit
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from cardwright.analysis.unseen.batches import Order, make_batch, orders_for_cells, orders_for_games
from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.causes import (
    Evidence,
    Features,
    features_of,
    is_about,
    rare_words,
    telling,
)
from cardwright.analysis.unseen.cells import Cell, cells_of, has_cells
from cardwright.analysis.unseen.differences import UnseenDifference, look_into
from cardwright.analysis.unseen.symptoms import ORDER, Symptom
from cardwright.analysis.unseen.trying import PASSED, WRONG, CaseResult, try_batch
from cardwright.course.levels import level_of
from cardwright.course.modules import modules_through
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import EngineTimeout
from cardwright.engines.spec import EngineSpec
from cardwright.support.workers import map_in_workers

_CELLS_FOR_A_GAME = 8
# Shrinking stops at so many differences, or once it has so often come upon a known one.
_MOST_CAUSES, _MOST_REPEATS = 6, 5
_MOST_HANGS = 2
# Of so many, only the count is kept. That holds memory flat, however many games there are.
_MOST_KEPT_CASES, _MOST_GAMES_AS_EVIDENCE = 150, 300


@dataclass(frozen=True, eq=False)
class Failing:
    case: Case
    cell: Cell | None
    result: CaseResult
    features: Features


@dataclass
class Tally:
    cases: int = 0
    games: int = 0
    passed: list[Features] = field(default_factory=list)
    failing: list[Failing] = field(default_factory=list)
    # How many failed, some of which may not be in `failing`.
    failures: int = 0
    hangs: int = 0

    @property
    def is_hopeless(self) -> bool:
        """Whether more cases would only make the learner wait."""
        return self.hangs >= _MOST_HANGS or any(each.result.at_import for each in self.failing[-1:])

    def add(self, other: "Tally") -> None:
        if self.games < _MOST_GAMES_AS_EVIDENCE:
            self.passed += other.passed
        has_room = len(self.failing) < _MOST_KEPT_CASES
        self.failing += other.failing if has_room or other.cases else ()
        self.cases, self.games = self.cases + other.cases, self.games + other.games
        self.failures, self.hangs = self.failures + other.failures, self.hangs + other.hangs


def usual_games(module: int, since: int = 1) -> int:
    """The more words there are, the more games it takes for them to meet. In whole hundreds."""
    cells = sum(len(cells_of(number)) for number in _with_cells(module, since))
    return max(100, round(cells // _CELLS_FOR_A_GAME, -2))


def orders_through(
    module: int, seed: object, games: int, since: int = 1
) -> tuple[list[Order], Iterator[Order]]:
    """The cells of every module, and the games. Each game is played as its last module has it."""
    numbers = _with_cells(module, since)
    lasts = {level_of(number).game: number for number in numbers}
    cells = [order for number in numbers for order in orders_for_cells(seed, number)]
    return cells, orders_for_games(seed, list(lasts.values())[::-1], games)


def _with_cells(module: int, since: int) -> list[int]:
    numbers = (each.number for each in modules_through(module))
    return [number for number in numbers if number >= since and has_cells(number)]


def try_orders(
    spec: EngineSpec, orders: Iterable[Order], jobs: int
) -> Generator[tuple[Order, Tally], None, None]:
    if jobs > 1:
        tallies = map_in_workers(partial(_try_in_worker, spec), orders, jobs, retire=False)
        with closing(tallies):
            yield from tallies
        return
    with connect(spec) as engine:
        yield from (_try_order(engine, order) for order in orders)


def causes_of(engine: Engine, tally: Tally) -> tuple[list[UnseenDifference], int]:
    """Each difference, the earliest module's first, and how many failures none of them explains."""
    evidence = Evidence(tally.passed, [each.features for each in tally.failing])
    left, found = tally.failing, list[UnseenDifference]()
    repeats = 0
    while left and len(found) < _MOST_CAUSES and repeats < _MOST_REPEATS:
        difference, alike = _first_cause(engine, left, evidence)
        if same := next((each for each in found if _are_one(each, difference, evidence)), None):
            shared = features_of(same.case) & features_of(difference.case)
            same.signature = evidence.signature(shared)
            same.count += difference.count
            repeats += 1
        else:
            found.append(difference)
        left = [each for each in left if each not in alike]
    return sorted(found, key=lambda each: each.module), len(left)


def _first_cause(
    engine: Engine, failing: list[Failing], evidence: Evidence
) -> tuple[UnseenDifference, list[Failing]]:
    """The plainest case, shrunk, and those that seem to fail as it does."""
    first = min(failing, key=_plainness)
    result = first.result
    if result.status == EngineTimeout.status:
        engine.lose_patience()
    difference = look_into(engine, first.case, first.cell, result.status, evidence=evidence)
    signature = evidence.signature(features_of(difference.case))
    if evidence.blames(rare := rare_words(difference.case)):
        signature |= rare  # Or it would take in a second bug that shares just one of these words.
    # A fault says for itself where it arose, and all that is known of a hang is that it is one.
    marks = signature if result == CaseResult(WRONG) else Features()
    alike = [
        each
        for each in failing
        if each is first or (each.result == result and marks <= each.features)
    ]
    # The bug may have shown by the way, in the case of some other word. Its own word's says more.
    own = [each for each in alike if each.cell and is_about(each.cell, each.case, signature)]
    if marks and own and not (first.cell and is_about(first.cell, difference.case, signature)):
        better = min(own, key=_plainness)
        other = look_into(engine, better.case, better.cell, result.status, evidence=evidence)
        difference = other if signature <= features_of(other.case) else difference
    difference.signature, difference.count = signature, len(alike)
    return difference, alike


def _are_one(one: UnseenDifference, other: UnseenDifference, evidence: Evidence) -> bool:
    """Shrunk cases of one bug go wrong alike, or need the same rare words."""
    if not (one.parting and other.parting):
        return one.parting is other.parting
    if one.parting.result.symptom and other.parting.result.symptom:
        return one.parting.result == other.parting.result
    fewer, more = sorted((rare_words(each.case) for each in (one, other)), key=len)
    shared = evidence.signature(telling(features_of(one.case) & features_of(other.case)))
    are_both_narrow = all(map(evidence.blames, (fewer, more))) and not evidence.blames(fewer & more)
    is_enough = all(evidence.says_as_much(shared, each.signature) for each in (one, other))
    if (fewer and fewer <= more) or is_enough or (evidence.blames(shared) and not are_both_narrow):
        return True
    if not (one.symptom and other.symptom) or one.case.calls != other.case.calls:
        return False
    if (broken := _what_is_broken(one)) and broken == _what_is_broken(other):
        return True
    return one.symptom.is_like(other.symptom) and not any(map(evidence.blames, (fewer, more)))


def _what_is_broken(difference: UnseenDifference) -> str:
    """Where that is known without its words: a rule, or the surroundings in which they fail."""
    subject, symptom = difference.subject, difference.symptom
    if isinstance(subject, Symptom) or (symptom and symptom.aspect == ORDER):
        return "".join(difference.symptom_rules[:1])
    return subject.circumstance if subject else ""


def _plainness(failing: Failing) -> tuple[int, ...]:
    """A hang comes last, since the engine is given little time after it."""
    cell, hangs = failing.cell, failing.result.status == EngineTimeout.status
    if cell is None:
        return hangs, True, len(failing.features)
    oddities = bool(cell.topic), bool(cell.circumstance)
    return hangs, False, cell.module, *oddities, len(failing.features)


def _try_order(engine: Engine, order: Order) -> tuple[Order, Tally]:
    trials, tally = make_batch(order).trials, Tally()
    for trial, result in zip(trials, try_batch(engine, trials), strict=True):
        features = features_of(trial.case)
        if result.status == PASSED:
            tally.passed.append(features)
        else:
            tally.failing.append(Failing(trial.case, trial.cell, result, features))
            tally.failures += 1
            tally.hangs += result.status == EngineTimeout.status
        tally.games += bool(order.games)
        tally.cases += not order.games
        if tally.is_hopeless:
            break
    return order, tally


_engine_of_worker: list[Engine] = []


def _try_in_worker(spec: EngineSpec, order: Order) -> tuple[Order, Tally]:
    if not _engine_of_worker:
        _engine_of_worker.append(engine := connect(spec))
        atexit.register(engine.close)
    return _try_order(_engine_of_worker[0], order)
