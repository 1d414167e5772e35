"""Whether work was late, and what that costs."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from cardwright.grading.policy import Policy
from cardwright.grading.result import Receipt, StudentResult
from cardwright.support.text import counted, quote

_MOODLE_TIMES = [
    f"{day} {time}"
    for day in ("%d %B %Y", "%B %d %Y", "%Y-%m-%d")
    for time in ("%I:%M %p", "%H:%M", "%H:%M:%S")
]


def with_lateness(
    result: StudentResult, policy: Policy, extension: datetime | None, *, charge: bool
) -> StudentResult:
    """Marks a result late and, with `charge`, takes the penalty, or holds it if that is unknown."""
    receipt = result.receipt
    extension = extension or _moodle_time(receipt.extended_to, policy.due)
    if extension:
        result = result.noting(f"The due date was moved to {_shown(extension)}.")
    days, account = _days_late(receipt, policy.due, extension)
    late = bool(receipt.marked_late) if days is None else days > 0
    if late or (days is None and result.score is not None):
        receipt = replace(receipt, late=late, notes=[*receipt.notes, account])
    result = replace(result, receipt=receipt)
    if not (charge and policy.late_per_day and result.score is not None) or days == 0:
        return result
    if days is None:
        return result.held(f"The late penalty cannot be worked out. {account}")
    share = min(1, days * policy.late_per_day)
    score = round(result.score * (1 - share), 2)
    penalty = round(result.score - score, 2)
    return replace(result, score=score, late_penalty=penalty).noting(
        f"Late penalty: {counted(days, 'day')} begun at {100 * policy.late_per_day:g}% a day, "
        f"which takes {penalty:g} from {result.score:g} points."
    )


def _days_late(
    receipt: Receipt, usual: datetime | None, extension: datetime | None
) -> tuple[int | None, str]:
    """The days begun, or None if nothing says how many, and the evidence in words."""
    due, marked = extension or usual, "Canvas marked it late. " if receipt.marked_late else ""
    if receipt.marked_late is False:  # Canvas knows the upload's time, and its own extensions.
        return 0, ""
    if due is None:
        return None if marked else 0, marked.strip()
    if receipt.uploaded_at:
        when, verb = _moodle_time(receipt.uploaded_at, usual or due), "uploaded"
        if when is None:
            return None, f"Moodle's time of submission, {quote(receipt.uploaded_at)}, is unclear."
    elif receipt.finished_at:
        when, verb = datetime.fromisoformat(receipt.finished_at), "finished"
    elif datetime.now(timezone.utc) <= due and (extension or not marked):
        return 0, ""
    else:
        return None, f"{marked}Nothing in it says {'how' if marked else 'whether it is'} late."
    times = f"{verb} at {_shown(when.astimezone(due.tzinfo))}, and was due at {_shown(due)}."
    if when > due:
        return math.ceil((when - due) / timedelta(days=1)), f"{marked}It was {times}"
    if marked and not extension:
        return None, f"{marked}By the student's own clock it was {times}"
    return 0, ""


def _moodle_time(text: str, due: datetime | None) -> datetime | None:
    """The worksheet gives no time zone. It is the instructor's, as the due date's is."""
    plain = " ".join(re.sub(r"^[A-Za-z]+day\b|,", " ", text).split())
    for form in _MOODLE_TIMES:
        with suppress(ValueError):
            when = datetime.strptime(plain, form)
            return when.replace(tzinfo=due.tzinfo) if due else when.astimezone()
    return None


def _shown(when: datetime) -> str:
    return when.isoformat(" ", "seconds")
