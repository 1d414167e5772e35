"""Cases in batches. A batch has a library of its own, and is all that is ever held at once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from random import Random

from cardwright.analysis.unseen.cases import Case, ReferenceGame, Unsettled, digest_of
from cardwright.analysis.unseen.cells import Cell, cells_of
from cardwright.analysis.unseen.directed import USUAL_TRIES, Search
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.language import language_at
from cardwright.analysis.unseen.random_games import random_games
from cardwright.analysis.unseen.supply import Supply
from cardwright.course.levels import level_of
from cardwright.play.transcripts import Script

_CELLS_IN_A_BATCH, _GAMES_IN_A_BATCH = 40, 10
# With fewer batches than this for each, starting processes costs more than it saves.
_BATCHES_FOR_A_JOB = 5
# A module with few cells tries each more often.
_FEWEST_CASES = 24
_CASES_FOR_A_CALL, _CASES_FOR_AN_ACTION = 2, 3


@dataclass(frozen=True)
class Trial:
    """A case, with the reference's answer to it."""

    case: Case
    script: Script
    # Of the snapshots that an engine must show.
    digest: str
    # None for a random game.
    cell: Cell | None = None
    circumstance: str = ""

    @property
    def name(self) -> str:
        return self.cell.name if self.cell else "a game"


@dataclass(frozen=True)
class Order:
    """All that decides one batch: of a module's cells, or else of so many `games`."""

    seed: str
    module: int
    index: int
    games: int = 0
    tries: int = USUAL_TRIES

    @property
    def cells(self) -> Sequence[Cell]:
        every = () if self.games else cells_of(self.module)
        return every[self.index :: _batches_in(self.module)] if every else ()


@dataclass
class Batch:
    trials: list[Trial] = field(default_factory=list)
    # The cells whose word mattered in none of their cases, and how the reference crashed.
    idle: list[Cell] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)


def orders_for_cells(seed: object, module: int, tries: int = USUAL_TRIES) -> list[Order]:
    return [Order(str(seed), module, index, tries=tries) for index in range(_batches_in(module))]


def orders_for_games(seed: object, modules: Sequence[int], games: int) -> Iterator[Order]:
    """The modules take turns."""
    for index, first in enumerate(range(0, games, _GAMES_IN_A_BATCH)):
        count = min(_GAMES_IN_A_BATCH, games - first)
        yield Order(str(seed), modules[index % len(modules)], index, count)


def worthwhile_jobs(orders: int, games: int = 0) -> int:
    """How many worker processes would pay for themselves on so many orders, and games besides."""
    return (orders + games // _GAMES_IN_A_BATCH) // _BATCHES_FOR_A_JOB


def make_batch(order: Order) -> Batch:
    chance = Random(f"{order.seed} {order.module} {order.index} {bool(order.games)}")
    language, batch = language_at(level_of(order.module)), Batch()
    if order.games:
        games = random_games(language, chance, batch.crashes)
        batch.trials += islice(filter(None, map(trial_of, games)), order.games)
        return batch
    search = Search(language, Supply(language, chance), chance)
    for cell in order.cells:
        finds = [
            search.any_case_for(cell)
            if at and cell.circumstance
            else search.cases_for(cell, order.tries)
            for at in range(_repeats(cell))
        ]
        trials = (trial_of(game, cell, each.circumstance) for each in finds for game in each.games)
        batch.trials += filter(None, trials)
        batch.idle += [] if any(each.matters for each in finds) else [cell]
    batch.crashes += search.crashes
    return batch


def trial_of(game: ReferenceGame, cell: Cell | None = None, circumstance: str = "") -> Trial | None:
    with suppress(Unsettled):
        script, snapshots = game.answer()
        return Trial(game.as_case(), script, digest_of(snapshots), cell, circumstance)
    return None


def _batches_in(module: int) -> int:
    return ceil(len(cells_of(module)) / _CELLS_IN_A_BATCH)


def _repeats(cell: Cell) -> int:
    circumstance = guide_of(level_of(cell.module).game).circumstances.get(cell.circumstance)
    usual = _CASES_FOR_A_CALL if cell.topic else _CASES_FOR_AN_ACTION if cell.is_an_action else 1
    fewest = ceil(_FEWEST_CASES / len(cells_of(cell.module)))
    return max(circumstance.cases if circumstance else usual, fewest)
