"""Everyone who gets a grade: those who handed in, and those whom the policy's [students] adds."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.grading.lms.export import Enrolled, Export
from cardwright.grading.lms.matching import match, policy_heading
from cardwright.grading.policy import Adjustment
from cardwright.grading.result import Receipt
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote


@dataclass
class Student:
    receipt: Receipt
    handed_in: bool = True
    adjustment: Adjustment = field(default_factory=Adjustment)
    # Those whom they name as partners, or the members of a group who have a table of their own.
    partners: list[str] = field(default_factory=list)

    @property
    def has_own_grade(self) -> bool:
        return self.handed_in or self.adjustment.score is not None


class ClassList:
    """Raises BadInput if a key or a partner in `adjustments` means nobody, or several people."""

    def __init__(
        self,
        hand_ins: Mapping[str, Receipt],
        adjustments: Mapping[str, Adjustment],
        exports: Sequence[Export],
    ) -> None:
        self.students = {name: Student(receipt) for name, receipt in hand_ins.items()}
        self._exports = exports
        with_partners = {
            name
            for key, adjustment in adjustments.items()
            for name in (self._hand_ins_called(key) if adjustment.partners else ())
        }
        # By service.
        self.matchings = {each.service: match(each, hand_ins, with_partners) for each in exports}
        self._apply(adjustments)
        self._named = {name for each in self.students.values() for name in each.partners}
        self._teams = self._find_teams()
        self._tidy()

    def team_of(self, student: str) -> frozenset[str]:
        """The student, and everyone whom `partners` joins them to."""
        return self._teams.get(student, frozenset([student]))

    def graded_as(self, student: str) -> list[str]:
        """Whose grade a student gets. If that is several people's, the grades have to agree."""
        if student not in self._named:
            return [student]
        team = sorted(self.team_of(student), key=lambda name: (name != student, name))
        return [n for n in team if self.students[n].partners and self.students[n].has_own_grade]

    def rows_of(self, student: str) -> Iterator[tuple[Export, Enrolled]]:
        for export in self._exports:
            for id, owner in self.matchings[export.service].matched.items():
                if owner == student:
                    yield export, export.by_id[id]

    def _apply(self, adjustments: Mapping[str, Adjustment]) -> None:
        # Partners come first, since a table may be for a partner who handed in nothing.
        partners = {
            key: [self._partner(key, each, adjustments) for each in adjustment.partners]
            for key, adjustment in adjustments.items()
        }
        keys: dict[str, str] = {}
        for key, adjustment in adjustments.items():
            where = f"The policy's {policy_heading(key)}"
            if (name := self._find(key, where, is_team=bool(adjustment.partners))) is None:
                raise self._nobody(key, f"{where} is for nobody in the class.")
            if keys.setdefault(name, key) != key:
                cause = f"{where} and {policy_heading(keys[name])} are both for {name}."
                raise BadInput(cause, "Put their keys under one of the two.")
            self.students[name].adjustment = adjustment
            self.students[name].partners += [each for each in partners[key] if each != name]

    def _partner(self, key: str, text: str, tables: Collection[str]) -> str:
        where = f"The partner {quote(text)}, under the policy's {policy_heading(key)},"
        if (name := self._find(text, where, is_partner=True)) is not None:
            return name
        if self._exports or not text:
            raise self._nobody(text, f"{where} is nobody in the class.")
        # With no roster, only the hand-ins can show a slip. Ids differ by a digit, and are none.
        alike = [
            name
            for name, each in self.students.items()
            if each.handed_in
            and re.findall(r"\d+", name) == re.findall(r"\d+", text)
            and name not in self._hand_ins_called(key)
        ]
        if text not in tables and (meant := nearest(text, alike)):
            raise BadInput(
                f"{where} handed in nothing.",
                f"Did you mean {quote(meant)}? If it is somebody else, give --canvas or --moodle, "
                f"or add the line `{policy_heading(text)}` to the policy.",
            )
        return self._add(text)

    def _find(
        self, text: str, where: str, *, is_team: bool = False, is_partner: bool = False
    ) -> str | None:
        """The student whom a name or an id means. A roster's row becomes a student if need be."""
        names = self._hand_ins_called(text)
        rows = [(each, row) for each in self._exports for row in _rows_called(each, text)]
        if len(names) == 1 and _folded(names[0]) != _folded(text):
            # A group's id, or a false one, may also be the id of somebody's row.
            lms = self.students[names[0]].receipt.lms
            others = [
                (export, row)
                for export, row in rows
                if (export.service, row.id) == (lms, text) and self._owner(export, row) != names[0]
            ]
            if others and is_partner:
                names, rows = [], others
            elif others and not (is_team and lms == "canvas"):
                names.append(others[0][1].label)
        if not names:
            names = sorted({owner for each in rows if (owner := self._owner(*each))})
            if len(rows) > len({export.service for export, _ in rows}):
                names = [f"{row.label} ({row.id})" for _, row in rows]
        if len(names) > 1:
            fix = "Write the name that grades.csv has, or an id or a login that only one has."
            raise BadInput(f"{where} could be {one_of(names)}.", fix)
        if names or not rows:
            return names[0] if names else None
        return self._add(text, rows)

    def _hand_ins_called(self, text: str) -> list[str]:
        return [
            name
            for name, each in self.students.items()
            # The apostrophe is how grades.csv shows a name that looks like a formula.
            if _folded(text) in (_folded(name), f"'{_folded(name)}")
            or (each.handed_in and text == each.receipt.lms_id)
        ]

    def _owner(self, export: Export, row: Enrolled) -> str | None:
        """The student whom a row is matched to, unless it is matched to their whole group."""
        matching = self.matchings[export.service]
        owner = matching.matched.get(row.id)
        return None if owner in matching.teams else owner

    def _add(self, text: str, rows: Sequence[tuple[Export, Enrolled]] = ()) -> str:
        name = text
        while any(name.casefold() == each.casefold() for each in self.students):
            name += "+"
        receipt = Receipt(name=name)
        for export, row in rows:
            matched = self.matchings[export.service].matched
            if group := matched.get(row.id):
                self.students[group].partners.append(name)
            matched[row.id] = name
            receipt = replace(receipt, lms=export.service, lms_id=row.id, lms_name=row.name)
        self.students[name] = Student(receipt, handed_in=False)
        return name

    def _nobody(self, text: str, cause: str) -> BadInput:
        known = [*self.students, *filter(None, (e.receipt.lms_id for e in self.students.values()))]
        for row in (row for export in self._exports for row in export.students):
            first_name_first = " ".join(reversed(row.name.split(", ")))
            known += filter(None, (row.id, row.name, first_name_first, *row.aliases))
        twins = [name for name in self.students if name.startswith(f"{text} (")]
        fix = "Write a name from grades.csv, or an LMS id."
        if not self._exports:
            fix += " For a student who handed in nothing, give --canvas or --moodle too."
        return BadInput(cause, f"Write {one_of(twins)}." if twins else suggest(text, known, fix))

    def _find_teams(self) -> dict[str, frozenset[str]]:
        teams: dict[str, frozenset[str]] = {}
        for name, student in self.students.items():
            if student.partners:
                team = frozenset().union(*(teams.get(n, {n}) for n in (name, *student.partners)))
                teams |= dict.fromkeys(team, team)
        return teams

    def _tidy(self) -> None:
        for name, student in list(self.students.items()):
            has_grade = any(self.students[each].has_own_grade for each in self.graded_as(name))
            if student.partners and not has_grade:
                raise BadInput(
                    f"The policy gives {name} partners, and {name} has no hand-in and no score.",
                    "Write `partners` under the student who handed the work in.",
                )
        for name, student in list(self.students.items()):
            # An extension or a comment for somebody who has yet to hand in.
            waits = not (student.has_own_grade or name in self._named)
            for matching in self.matchings.values():
                if waits:
                    matching.matched = {id: n for id, n in matching.matched.items() if n != name}
                elif set(student.partners) & set(matching.matched.values()):
                    matching.unmatched.pop(name, None)
            if waits:
                del self.students[name]


def _rows_called(export: Export, text: str) -> list[Enrolled]:
    return [export.by_id[text]] if text in export.by_id else export.called(text)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
