"""Trying every cell, and then random games, on one engine."""

import atexit
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from cardwright.analysis.unseen.batches import Order, make_batch, orders_for_cells, orders_for_games
from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.causes import Evidence, Features, features_of
from cardwright.analysis.unseen.cells import Cell, has_cells
from cardwright.analysis.unseen.differences import UnseenDifference, look_into
from cardwright.analysis.unseen.trying import PASSED, WRONG, CaseResult, try_batch
from cardwright.course.levels import level_of
from cardwright.course.modules import modules_through
from cardwright.engines.connection import Engine, connect
from cardwright.engines.spec import EngineSpec
from cardwright.support.workers import map_in_workers

USUAL_GAMES = 100
_MOST_CAUSES, _MOST_SHRUNK = 6, 12
# Of so many, only the count is kept. That holds memory flat, however many games there are.
_MOST_KEPT_CASES, _MOST_GAMES_AS_EVIDENCE = 150, 300


@dataclass(frozen=True)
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

    def add(self, other: "Tally") -> None:
        if self.games < _MOST_GAMES_AS_EVIDENCE:
            self.passed += other.passed
        has_room = len(self.failing) < _MOST_KEPT_CASES
        self.failing += other.failing if has_room or other.cases else ()
        self.cases, self.games = self.cases + other.cases, self.games + other.games
        self.failures += other.failures


def orders_through(module: int, seed: object, games: int) -> tuple[list[Order], Iterator[Order]]:
    """The cells of every module, and the games. Each game is played as its last module has it."""
    numbers = [each.number for each in modules_through(module) if has_cells(each.number)]
    lasts = {level_of(number).game: number for number in numbers}
    cells = [order for number in numbers for order in orders_for_cells(seed, number)]
    return cells, orders_for_games(seed, list(lasts.values())[::-1], games)


def try_orders(
    spec: EngineSpec, orders: Iterable[Order], jobs: int
) -> Generator[tuple[Order, Tally], None, None]:
    if jobs > 1:
        with closing(map_in_workers(partial(_try_in_worker, spec), orders, jobs)) as tallies:
            yield from tallies
        return
    with connect(spec) as engine:
        yield from (_try_order(engine, order) for order in orders)


def causes_of(engine: Engine, tally: Tally) -> tuple[list[UnseenDifference], int]:
    """Each difference, the earliest module's first, and how many failures none of them explains."""
    wrong = [each.features for each in tally.failing if each.result.status == WRONG]
    evidence, left = Evidence(tally.passed, wrong), tally.failing
    found: list[tuple[UnseenDifference, CaseResult, Features]] = []
    for _ in range(_MOST_SHRUNK):
        if not left or len(found) == _MOST_CAUSES:
            break
        first = min(left, key=_plainness)
        result = first.result
        difference = look_into(engine, first.case, first.cell, result.status)
        features = features_of(difference.case)
        signature = evidence.signature(features) if result.status == WRONG else Features()
        alike = [each for each in left if each.result == result and signature <= each.features]
        taken = {id(each) for each in (first, *alike)}
        left = [each for each in left if id(each) not in taken]
        difference.signature, difference.count = signature, len(taken)
        for earlier, its_result, its_features in found:
            if its_result == result and evidence.have_one_cause(its_features, features):
                earlier.count += difference.count
                break
        else:
            found.append((difference, result, features))
    differences = sorted((each[0] for each in found), key=lambda each: each.module)
    return differences, len(left)


def _plainness(failing: Failing) -> tuple[bool, int, bool, int]:
    cell = failing.cell
    if cell is None:
        return True, 0, False, len(failing.features)
    return False, cell.module, bool(cell.topic), len(failing.features)


def _try_order(engine: Engine, order: Order) -> tuple[Order, Tally]:
    trials = make_batch(order).trials
    tally = Tally(games=len(trials)) if order.games else Tally(cases=len(trials))
    for trial, result in zip(trials, try_batch(engine, trials), strict=True):
        features = features_of(trial.case)
        if result.status == PASSED:
            tally.passed.append(features)
        else:
            tally.failing.append(Failing(trial.case, trial.cell, result, features))
    tally.failures = len(tally.failing)
    return order, tally


_engine_of_worker: list[Engine] = []


def _try_in_worker(spec: EngineSpec, order: Order) -> tuple[Order, Tally]:
    if not _engine_of_worker:
        _engine_of_worker.append(engine := connect(spec))
        atexit.register(engine.close)
    return _try_order(_engine_of_worker[0], order)
