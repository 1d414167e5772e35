"""The results of `explain` and `trace`. They are optional, so a misshapen one is dropped."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from cardwright.engines.faults import ContractViolation
from cardwright.engines.reply_shapes import Part
from cardwright.play.explanations import read_explanations
from cardwright.support.json_values import Json

_WAITING = {"source": int, "trigger": str}


def checked_explanations(told: Any) -> list[Json] | None:
    try:
        return read_explanations(Part(told, "explain"))
    except ContractViolation:
        return None


def checked_trace(told: Any, kinds: Sequence[str], known: Container[str]) -> list[Json]:
    """One note for each of the logged `kinds`, or none at all if the trace tells another story.

    Events that a later module makes public are passed over, and what they caused moves up.
    """
    notes: list[Json] = []
    # An index of the trace -> that of the note which stands for it.
    standing: dict[int, int | None] = {}
    for at, moment in enumerate(_records(told, {"event": str}) or ()):
        given = moment.get("cause")
        standing[at] = cause = standing.get(given) if type(given) is int else None
        if moment["event"] in known:
            standing[at] = len(notes)
            notes.append(
                {
                    "event": moment["event"],
                    "cause": cause,
                    "waiting": _records(moment.get("waiting"), _WAITING),
                    "view": moment.get("view"),
                    "explain": checked_explanations(moment.get("explain")),
                }
            )
    return notes if [note["event"] for note in notes] == list(kinds) else []


def _records(told: Any, shape: Mapping[str, type]) -> list[Json] | None:
    fits = isinstance(told, list) and all(
        isinstance(each, dict) and all(type(each.get(key)) is kind for key, kind in shape.items())
        for each in told
    )
    return told if fits else None
