"""Which rows of a service's export each hand-in belongs to. A doubt is never guessed at."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from cardwright.grading.lms.export import Enrolled, Export
from cardwright.grading.lms.names import compact_name, is_same_name
from cardwright.grading.result import Receipt

_MISREAD = '. The export is not in UTF-8, so its names may be misread: first save it as "CSV UTF-8"'


@dataclass
class Matching:
    # An id in the service -> the student's name in the results.
    matched: dict[str, str] = field(default_factory=dict)
    # A student's name in the results -> why they have no row.
    unmatched: dict[str, str] = field(default_factory=dict)
    # The hand-ins that are a Moodle group's.
    teams: set[str] = field(default_factory=set)


class _NoMatch(Exception):
    """Says why a hand-in has no row, and what to do about it."""


def policy_heading(student: str) -> str:
    """The heading of a student's table, as the policy file needs it."""
    is_bare = re.fullmatch(r"[A-Za-z0-9_-]+", student)
    return f"[students.{student if is_bare else json.dumps(student, ensure_ascii=False)}]"


def best_reading(export: Export, hand_ins: Mapping[str, Receipt]) -> Export:
    """The export in the code page in which most hand-ins find their row."""
    if not export.other_readings:
        return export
    best = max(export.readings, key=lambda each: len(match(each, hand_ins).matched))
    return replace(best, other_readings=tuple(e for e in export.readings if e is not best))


def match(
    export: Export, hand_ins: Mapping[str, Receipt], with_partners: Collection[str] = ()
) -> Matching:
    """By the service's id where the row's name agrees, by group, or else by name or login."""
    matching, claims = Matching(), defaultdict(list)
    for student, receipt in hand_ins.items():
        try:
            if receipt.lms != export.service:
                rows = [_by_name(export, student, receipt)]
            elif rows := _members(export, student, receipt):
                matching.teams.add(student)
            else:
                rows = [_by_id(export, student, receipt, student in with_partners)]
        except _NoMatch as reason:
            may_be_misread = export.other_readings and not student.isascii()
            matching.unmatched[student] = f"{reason}{_MISREAD if may_be_misread else ''}"
            continue
        for row in rows:
            claims[row.id].append(student)
    for id, students in claims.items():
        if len(students) == 1:
            matching.matched[id] = students[0]
            continue
        for student in students:
            matching.unmatched[student] = (
                f"{len(students)} hand-ins fit the row with the id {id}. If this one should count, "
                f'write `partners = ["{id}"]` under `{policy_heading(student)}` in the policy'
            )
    return matching


def _by_name(export: Export, student: str, receipt: Receipt) -> Enrolled:
    rows = export.called(receipt.lms_name or receipt.name or student)
    if len(rows) != 1:
        raise _NoMatch(f"{len(rows) or 'no'} rows have that name or login. {_remedy(student)}")
    return rows[0]


def _members(export: Export, student: str, receipt: Receipt) -> list[Enrolled]:
    name = receipt.lms_name or ""
    rows = [each for each in export.students if each.group and each.group.replace("_", " ") == name]
    rows = rows or [
        e for e in export.students if e.group and compact_name(e.group) == compact_name(name)
    ]
    if len(groups := {each.group for each in rows}) > 1:
        raise _NoMatch(f"{len(groups)} groups have that name. {_remedy(student)}")
    return rows


def _by_id(export: Export, student: str, receipt: Receipt, has_partners: bool) -> Enrolled:
    id, name = receipt.lms_id or "", receipt.lms_name
    row = export.by_id.get(id)
    if export.has_groups:
        # An older Moodle gives each member a folder, with the group's name before their own.
        if row and row.name and name and is_same_name(name, f"{row.group} {row.name}"):
            return row
        raise _NoMatch(f"no rows are in a group of that name. {_remedy(student)}")
    if row is None:
        cause = f"no rows have the id {id}" if id else "the worksheet has no Group column"
        if id.startswith("anon_"):
            cause = "anonymous grading hides whose it is, until the grades are posted"
        raise _NoMatch(f"{cause}. {_remedy(student)}")
    is_hidden = export.service == "moodle" and compact_name(name or "") == "participant"
    if name is None or is_hidden or is_same_name(name, row.label):
        return row
    if export.service == "moodle":
        cause = f"the row with the id {id} is {row.label}'s"
        raise _NoMatch(f"{cause}. Check that it is this assignment's worksheet. {_remedy(student)}")
    # With `partners` the instructor has called it a group's, which has one member's id.
    if has_partners and not any(is_same_name(name, each.name) for each in export.students):
        return row
    raise _NoMatch(
        f"the row with the id {id} is {row.label}'s. If it is theirs, or their group's, write "
        f'`partners = ["{id}"]` under `{policy_heading(student)}` in the policy, '
        "adding the id of each other member"
    )


def _remedy(student: str) -> str:
    return (
        f'To say whose it is, write `partners = ["ID"]` under `{policy_heading(student)}` in the '
        "policy, with the id of each student who should get its grade"
    )
