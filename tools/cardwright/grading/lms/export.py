"""A service's list of students, and which of them each hand-in belongs to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.grading.result import Receipt


@dataclass(frozen=True)
class Enrolled:
    id: str
    name: str
    # What else a folder of theirs may be called: a login, an email address, a student number.
    aliases: tuple[str, ...]
    # Their row of the import. The grade goes where the None is.
    cells: tuple[str | None, ...]
    # Why their grade in the service must stay as it is, if it must.
    untouchable: str = ""


@dataclass(frozen=True)
class Export:
    service: str
    file: Path
    assignment: str
    header: tuple[str, ...]
    students: list[Enrolled]
    # What the assignment is out of. None for one that the import will create.
    points: float | None

    @property
    def title(self) -> str:
        return self.service.capitalize()

    @property
    def import_name(self) -> str:
        return f"{self.service}-import.csv"


@dataclass
class Matching:
    # An id in the service -> the student's name in the results.
    matched: dict[str, str] = field(default_factory=dict)
    # A student's name in the results -> why they have no row.
    unmatched: dict[str, str] = field(default_factory=dict)


def match(export: Export, hand_ins: Iterable[tuple[str, Receipt]]) -> Matching:
    """By the service's id if the hand-in has one, or else by name. A doubt is never guessed at."""
    ids = {each.id for each in export.students}
    by_alias, by_name = defaultdict(set), defaultdict(set)
    for each in export.students:
        for alias in filter(None, each.aliases):
            by_alias[alias.casefold()].add(each.id)
            by_alias[alias.casefold().partition("@")[0]].add(each.id)
        by_name[_words(each.name)].add(each.id)

    matching, claims = Matching(), defaultdict(list)
    for student, receipt in hand_ins:
        if receipt.lms == export.service:
            found, what = ids & {receipt.lms_id}, f"the id {receipt.lms_id}"
        else:
            name = receipt.lms_name or student
            found, what = by_alias[name.casefold()] or by_name[_words(name)], "that name or login"
        if len(found) == 1:
            claims[min(found)].append(student)
        else:
            matching.unmatched[student] = f"{len(found) or 'no'} rows have {what}"
    for id, students in claims.items():
        if len(students) == 1:
            matching.matched[id] = students[0]
        else:
            reason = f"{len(students)} hand-ins fit the row with the id {id}"
            matching.unmatched |= dict.fromkeys(students, reason)
    return matching


def _words(name: str) -> Sequence[str]:
    """Equal for "Last, First", "First Last" and "first-last"."""
    return tuple(sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())))
