"""The verdicts of finished drops, each remembered by the content that it was judged on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from cardwright.course.installation import installed_digest
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.commit_history import fingerprint, read_timeline
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record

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
    # Finding a drop's commits takes a while too, and need not be done for the same history.
    history = _history_key(workspace, record)
    if all(f"{history}:{number}" in known for number in numbers):
        return {number: known[f"{history}:{number}"] for number in numbers}
    known = {key: each for key, each in known.items() if ":" not in key or key.startswith(history)}

    summaries = {}
    for number in numbers:
        try:
            key = _content_key(workspace, record, number)
        except CannotVerify as error:
            summaries[number] = DropSummary("cannot-verify", error.cause, error.fix)
            continue
        if (summary := known.get(key)) is None:
            from cardwright.workspace.expansion.check import expansion_check  # It needs pytest.

            verdict = expansion_check(workspace.root, number)
            status = "not-attempted" if verdict.card_absent else verdict.status
            summary = DropSummary(status, verdict.summary, verdict.remedy)
            # A busy machine or a missing program may be put right, with the commits as they are.
            if verdict.timed_out or verdict.obstacle:
                summaries[number] = summary
                continue
        summaries[number] = known[key] = known[f"{history}:{number}"] = summary
        drops = {key: asdict(each) for key, each in known.items()}
        with suppress(BadInput):
            write_versioned(file, FORMAT, {"course": course, "drops": drops})
    return summaries


def _history_key(workspace: Workspace, record: Record) -> str:
    """The commits that HEAD has, which a shallow clone cuts short, and the record of them."""
    try:
        commits = list(read_timeline(workspace.root).commits)
    except CannotVerify:
        commits = []
    return hashlib.sha256(repr([commits, record]).encode()).hexdigest()


def _content_key(workspace: Workspace, record: Record, number: int) -> str:
    """Raises CannotVerify if the history has lost the drop, so that no old verdict hides that."""
    span = find_span(workspace.root, number, None, record)
    edits = span.engine_edits(*span.trees())
    states = [
        fingerprint(span.git, commit, ["src", "cards", "tests"])
        for commit in (span.base, span.end or "HEAD")
    ]
    return hashlib.sha256(json.dumps([number, span.seed, len(edits), states]).encode()).hexdigest()
