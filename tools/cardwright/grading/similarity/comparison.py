"""Comparing a class in time that grows with its size, and not with the number of pairs.

Each student's lowest fingerprints go into an index on disk. The few students who share most of
those are then compared in full.
"""

import heapq
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.grading.result import Similarity
from cardwright.grading.similarity import given
from cardwright.grading.similarity.fingerprints import engine_fingerprints
from cardwright.support.errors import BadInput
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record

_INDEXED_FINGERPRINTS = 128
_HOLDERS_READ = 12
_CANDIDATES = 3
# With fewer fingerprints than this, a few dozen lines, a share says nothing.
_ENOUGH_FINGERPRINTS = 40


@dataclass(frozen=True)
class Sample:
    """One student's engine, as far as a comparison needs it."""

    fingerprints: set[int]
    module: int
    # The last module that `catch-up` supplied, or 0.
    caught_up: int = 0


def take_sample(root: Path, through: int) -> Sample:
    try:
        record = read_record(root)
    except BadInput:
        record = Record()
    caught_up = max((each.module for each in record.caught_up), default=0)
    return Sample(engine_fingerprints(root / "src"), max(through, record.current_module), caught_up)


class SimilarityIndex:
    def __init__(self, file: Path) -> None:
        self._found: dict[str, Similarity] = {}
        self._index = sqlite3.connect(file)
        self._index.executescript(
            "CREATE TABLE engines (student TEXT PRIMARY KEY, fingerprints BLOB);"
            "CREATE TABLE holders (fingerprint INT, student TEXT,"
            " PRIMARY KEY (fingerprint, student)) WITHOUT ROWID;"
        )

    def close(self) -> None:
        self._index.close()

    def add(self, student: str, sample: Sample) -> None:
        written = sample.fingerprints - given.handed_out(sample.module)
        own = written - given.supplied_by_catch_up(sample.caught_up)
        reference = given.reference(sample.module)
        self._found[student] = Similarity(
            reference=_share(written, reference), undeclared=_share(own, reference)
        )
        if len(own) >= _ENOUGH_FINGERPRINTS:
            packed = array("L", own).tobytes()
            self._index.execute("INSERT INTO engines VALUES (?, ?)", (student, packed))
            rows = ((each, student) for each in heapq.nsmallest(_INDEXED_FINGERPRINTS, own))
            self._index.executemany("INSERT INTO holders VALUES (?, ?)", rows)

    def findings(
        self, team_of: Callable[[str], Collection[str]] = lambda student: [student]
    ) -> dict[str, Similarity]:
        """Nobody is compared with their own team."""
        return {student: self._with_nearest(student, team_of(student)) for student in self._found}

    def _with_nearest(self, student: str, team: Collection[str]) -> Similarity:
        own = self._fingerprints(student)
        shares = {
            other: _share(own, self._fingerprints(other)) for other in self._likely(team, own)
        }
        nearest = max(shares, key=lambda other: shares[other] or 0, default=None)
        if nearest is None:
            return replace(self._found[student], classmate=_share(own, set()))
        return replace(self._found[student], classmate=shares[nearest], nearest=nearest)

    def _likely(self, team: Collection[str], own: set[int]) -> list[str]:
        votes: dict[str, float] = defaultdict(float)
        query = "SELECT student FROM holders WHERE fingerprint = ? ORDER BY 1 LIMIT ?"
        for each in heapq.nsmallest(_INDEXED_FINGERPRINTS, own):
            rows = self._index.execute(query, (each, _HOLDERS_READ + len(team)))
            holders = [other for (other,) in rows if other not in team]
            for other in holders:
                votes[other] += 1 / len(holders)  # A rare fingerprint says more than a common one.
        return heapq.nsmallest(_CANDIDATES, votes, key=lambda other: (-votes[other], other))

    def _fingerprints(self, student: str) -> set[int]:
        query = "SELECT fingerprints FROM engines WHERE student = ?"
        row = self._index.execute(query, (student,)).fetchone()
        return set(array("L", row[0])) if row else set()


def _share(fingerprints: set[int], other: set[int] | frozenset[int]) -> float | None:
    return (
        round(len(fingerprints & other) / len(fingerprints), 2)
        if len(fingerprints) >= _ENOUGH_FINGERPRINTS
        else None
    )
