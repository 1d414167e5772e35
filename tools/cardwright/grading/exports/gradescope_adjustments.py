"""The policy's `[late]` and `[students]`, applied with what Gradescope says of a submission."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from cardwright.grading.adjusting import adjusted
from cardwright.grading.policy import Adjustment, Policy
from cardwright.grading.result import StudentResult
from cardwright.support.errors import CannotVerify

_Time = Annotated[datetime, Meta(tz=True)]


class _Assignment(Struct):
    due_date: _Time | None = None


class _User(Struct):
    email: str | None = None
    sid: str | int | None = None
    # With any extension that was given in Gradescope.
    assignment: _Assignment | None = None

    @property
    def names(self) -> set[str]:
        """Never the full name: with no roster, nothing shows that only one student has it."""
        login = (self.email or "").partition("@")[0]
        return {str(each).casefold() for each in (self.email, login, self.sid) if each}


class _Metadata(Struct):
    created_at: _Time
    users: list[_User]
    assignment: _Assignment | None = None


def with_adjustments(result: StudentResult, policy: Policy, metadata: Path) -> StudentResult:
    """A group has one result, so it gets its members' latest `due` and their one `score`."""
    if not (policy.late_per_day or policy.students):
        return result
    about = _read(metadata)
    names = {name for user in about.users for name in user.names}
    own = [each for key, each in policy.students.items() if key.casefold() in names]
    assignments = [about.assignment, *(user.assignment for user in about.users)]
    due = max((each.due_date for each in assignments if each and each.due_date), default=policy.due)
    scores = {each.score for each in own if each.score is not None}
    extension = max((each.due for each in own if each.due), default=None)

    receipt = replace(result.receipt, finished_at=about.created_at.isoformat())
    comment = "\n\n".join(each.comment for each in own if each.comment)
    result = replace(result, receipt=receipt, comment=comment)
    if len(scores) > 1:
        return result.held("The policy gives this submission's students different scores.")
    terms = Adjustment(extension, next(iter(scores), None))
    return adjusted(result, replace(policy, due=due), terms)


def _read(file: Path) -> _Metadata:
    try:
        return msgspec.json.decode(file.read_bytes(), type=_Metadata)
    except (OSError, msgspec.DecodeError) as error:
        raise CannotVerify(
            f"The policy's [late] and [students] need Gradescope's {file.name}, which cannot be "
            f"read: {error}."
        ) from None
