"""The verdicts of finished drops, each remembered by the content that it was judged on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.span import find_span
from cardwright.workspace.installation import installed_digest
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record
from cardwright.workspace.timeline import fingerprint

FORMAT = 1


@dataclass(frozen=True)
class DropSummary:
    # A verdict's status, or "not-attempted" for a drop that ended with no card.
    status: str
    summary: str
    # What would allow a verdict, where there is none.
    remedy: str = ""


def finished_drops(
    workspace: Workspace, record: Record, only: int | None = None
) -> dict[int, DropSummary]:
    """How each finished drop came out, or just drop `only`."""
    numbers = [n for n, drop in record.drops.items() if drop.end and only in (None, n)]
    if not numbers:
        return {}
    file, course = workspace.local_state / "verdicts.json", installed_digest()
    known: dict[str, DropSummary] = {}
    # Whatever cannot be used, even a newer format, is simply judged again.
    with suppress(BadInput, KeyError, TypeError, AttributeError):
        saved: Any = read_versioned(file, FORMAT)
        if saved["course"] == course:
            known = {key: DropSummary(**each) for key, each in saved["drops"].items()}

    summaries = {}
    for number in numbers:
        try:
            key = _content_key(workspace, record, number)
        except CannotVerify as error:
            summaries[number] = DropSummary("cannot-verify", error.cause, error.fix)
            continue
        if key in known:
            summaries[number] = known[key]
            continue
        verdict = expansion_check(workspace.root, number)
        status = "not-attempted" if verdict.card_absent else verdict.status
        summaries[number] = DropSummary(status, verdict.summary, verdict.remedy)
        # A busy machine or a missing program may be put right, with the commits as they are.
        if not (verdict.timed_out or verdict.obstacle):
            known[key] = summaries[number]
            drops = {key: asdict(each) for key, each in known.items()}
            with suppress(BadInput):
                write_versioned(file, FORMAT, {"course": course, "drops": drops})
    return summaries


def _content_key(workspace: Workspace, record: Record, number: int) -> str:
    """Raises CannotVerify if the history has lost the drop, so that no old verdict hides that."""
    span = find_span(workspace.root, number, None, record)
    edits = span.engine_edits(*span.trees())
    states = [
        fingerprint(span.git, commit, ["src", "cards", "tests"])
        for commit in (span.base, span.end or "HEAD")
    ]
    return hashlib.sha256(json.dumps([number, span.seed, len(edits), states]).encode()).hexdigest()
