"""Comparing a class in time that grows with its size, and not with the number of pairs.

Each student's lowest prints go into an index on disk. The few students who share most of those
are then compared in full.
"""

import heapq
import sqlite3
from array import array
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.grading.result import Similarity
from cardwright.grading.similarity import given
from cardwright.grading.similarity.prints import engine_prints
from cardwright.support.errors import BadInput
from cardwright.workspace.record import Record, read_record

_INDEXED_PRINTS = 128
_HOLDERS_READ = 12
_CANDIDATES = 3
# With fewer prints than this, a few dozen lines, a share says nothing.
_ENOUGH_PRINTS = 40


@dataclass(frozen=True)
class Sample:
    """One student's engine, as far as a comparison needs it."""

    prints: set[int]
    module: int
    # The last module that `catch-up` supplied, or 0.
    caught_up: int = 0


def take_sample(root: Path, through: int) -> Sample:
    try:
        record = read_record(root)
    except BadInput:
        record = Record()
    caught_up = max((each.module for each in record.caught_up), default=0)
    return Sample(engine_prints(root / "src"), max(through, record.current_module), caught_up)


class Comparison:
    def __init__(self, file: Path) -> None:
        self._found: dict[str, Similarity] = {}
        self._index = sqlite3.connect(file)
        self._index.executescript(
            "CREATE TABLE engines (student TEXT PRIMARY KEY, prints BLOB);"
            "CREATE TABLE holders (print INT, student TEXT, PRIMARY KEY (print, student))"
            " WITHOUT ROWID;"
        )

    def close(self) -> None:
        self._index.close()

    def add(self, student: str, sample: Sample) -> None:
        written = sample.prints - given.handed_out(sample.module)
        own = written - given.supplied_by_catch_up(sample.caught_up)
        reference = given.reference(sample.module)
        self._found[student] = Similarity(
            reference=_share(written, reference), undeclared=_share(own, reference)
        )
        if len(own) >= _ENOUGH_PRINTS:
            packed = array("L", own).tobytes()
            self._index.execute("INSERT INTO engines VALUES (?, ?)", (student, packed))
            rows = ((each, student) for each in heapq.nsmallest(_INDEXED_PRINTS, own))
            self._index.executemany("INSERT INTO holders VALUES (?, ?)", rows)

    def findings(self) -> dict[str, Similarity]:
        return {student: self._with_nearest(student) for student in self._found}

    def _with_nearest(self, student: str) -> Similarity:
        own = self._prints(student)
        shares = {other: _share(own, self._prints(other)) for other in self._likely(student, own)}
        nearest = max(shares, key=lambda other: shares[other] or 0, default=None)
        if nearest is None:
            return replace(self._found[student], classmate=_share(own, set()))
        return replace(self._found[student], classmate=shares[nearest], nearest=nearest)

    def _likely(self, student: str, own: set[int]) -> list[str]:
        votes: dict[str, float] = defaultdict(float)
        query = "SELECT student FROM holders WHERE print = ? AND student != ? ORDER BY 1 LIMIT ?"
        for each in heapq.nsmallest(_INDEXED_PRINTS, own):
            holders = self._index.execute(query, (each, student, _HOLDERS_READ)).fetchall()
            for (other,) in holders:
                votes[other] += 1 / len(holders)  # A rare print says more than a common one.
        return heapq.nsmallest(_CANDIDATES, votes, key=lambda other: (-votes[other], other))

    def _prints(self, student: str) -> set[int]:
        query = "SELECT prints FROM engines WHERE student = ?"
        row = self._index.execute(query, (student,)).fetchone()
        return set(array("L", row[0])) if row else set()


def _share(prints: set[int], other: set[int] | frozenset[int]) -> float | None:
    return round(len(prints & other) / len(prints), 2) if len(prints) >= _ENOUGH_PRINTS else None
