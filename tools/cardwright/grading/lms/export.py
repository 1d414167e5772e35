"""A service's list of students, as the instructor exported it."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardwright.grading.lms.names import words_of


@dataclass(frozen=True)
class Enrolled:
    id: str
    # Empty while Moodle hides it.
    name: str
    # What else a folder of theirs may be called: a login, an email address, a student number.
    aliases: tuple[str, ...]
    # Their row of the import. The grade goes where the None is.
    cells: tuple[str | None, ...]
    # Why their grade in the service must stay as it is, if it must.
    untouchable: str = ""
    # The grade that the service has now.
    grade: float | None = None
    # The rest are Moodle's, as its worksheet words them.
    group: str = ""
    uploaded_at: str = ""
    extended_to: str = ""
    comment: str = ""

    @property
    def label(self) -> str:
        return self.name or f"Participant {self.id}"


@dataclass(frozen=True)
class Export:
    service: str
    file: Path
    assignment: str
    header: tuple[str, ...]
    students: list[Enrolled]
    # What the assignment is out of. None for one that the import will create.
    points: float | None
    # Students hand in by teams, so the number in a folder's name is a group's.
    has_groups: bool = False
    # The heading of the column that takes feedback, if there is one.
    comment_heading: str = ""
    # For a file that is not Unicode: the same in each other code page that it could be in.
    other_readings: tuple["Export", ...] = ()

    @property
    def readings(self) -> tuple["Export", ...]:
        return self, *self.other_readings

    @property
    def title(self) -> str:
        return self.service.capitalize()

    @property
    def import_name(self) -> str:
        return f"{self.service}-import.csv"

    @cached_property
    def by_id(self) -> dict[str, Enrolled]:
        return {each.id: each for each in self.students}

    def called(self, name: str) -> list[Enrolled]:
        """Those who have this login or the like, or else this full name, in any order of words."""
        ids = self._ids.get(name.casefold()) or self._ids.get(words_of(name)) or set()
        return [self.by_id[id] for id in sorted(ids)]

    @cached_property
    def _ids(self) -> dict[Hashable, set[str]]:
        found: dict[Hashable, set[str]] = defaultdict(set)
        for each in self.students:
            aliases = [alias.casefold() for alias in each.aliases]
            for key in (*aliases, *(a.partition("@")[0] for a in aliases), words_of(each.name)):
                if key:
                    found[key].add(each.id)
        return found
