"""The verdicts of finished drops. Two commits and the course fix each, so it is judged once."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.installation import installed_digest
from cardwright.workspace.locate import Workspace
from cardwright.workspace.record import read_record

FORMAT = 1


@dataclass(frozen=True)
class Outcome:
    # A verdict's status, or "not-attempted" for a drop that ended with no card.
    status: str
    summary: str


def finished_outcomes(workspace: Workspace, only: int | None = None) -> dict[int, Outcome]:
    """How finished drops came out, or just drop `only`.

    Judging one runs every test before it, so only the latest is judged afresh. In a new clone, or
    after an update, the others are left out.
    """
    spans = {
        number: f"{number} {drop.base} {drop.end}"
        for number, drop in read_record(workspace.root).drops.items()
        if drop.end is not None and only in (None, number)
    }
    if not spans:
        return {}
    file, course = workspace.local_state / "verdicts.json", installed_digest()
    known = _read(file, course)
    outcomes = {}
    for number, span in spans.items():
        if span in known:
            outcomes[number] = known[span]
            continue
        if number != max(spans):
            continue
        verdict = expansion_check(workspace.root, number)
        status = "not-attempted" if verdict.card_absent else verdict.status
        outcomes[number] = Outcome(status, verdict.summary)
        # A busy machine or missing history may be put right, with the commits as they are.
        if not (verdict.timed_out or verdict.obstacle):
            known[span] = outcomes[number]
            _write(file, course, known)
    return outcomes


def _read(file: Path, course: str) -> dict[str, Outcome]:
    """Whatever cannot be used, even a newer format, is simply judged again."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        saved: Any = json.loads(file.read_bytes())
        if (saved["format"], saved["course"]) == (FORMAT, course):
            return {span: Outcome(**each) for span, each in saved["drops"].items()}
    return {}


def _write(file: Path, course: str, known: dict[str, Outcome]) -> None:
    drops = {span: asdict(outcome) for span, outcome in known.items()}
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        text = json.dumps({"format": FORMAT, "course": course, "drops": drops})
        file.write_text(text + "\n", encoding="utf-8")
