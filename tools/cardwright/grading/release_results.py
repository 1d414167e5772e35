"""Opening the results that cardwright 0.1 saved, which say less than today's do."""

from dataclasses import replace
from pathlib import Path

import msgspec

from cardwright.grading.intake.entries import without_archive_suffix
from cardwright.grading.intake.lms import could_be_from_canvas
from cardwright.grading.result import FORMAT, Similarity, StudentResult
from cardwright.support.versioned import read_versioned

# Lateness is now judged afresh at each run.
_NOTES_ON_LATENESS = ("Canvas marked it late", "It was finished at", "Nothing in it says whether")


def upgraded(result: StudentResult) -> StudentResult:
    receipt, file = result.receipt, Path(result.receipt.source).name
    name = receipt.lms_name or without_archive_suffix(file) or result.student
    if receipt.lms == "canvas" and not could_be_from_canvas(file):
        receipt = replace(receipt, lms=None, lms_id=None, lms_name=None)  # It was a date.
        name = without_archive_suffix(file) or name
    receipt = replace(
        receipt,
        name=name,
        marked_late=receipt.late if receipt.lms == "canvas" else None,
        late=False,
        notes=[note for note in receipt.notes if not note.startswith(_NOTES_ON_LATENESS)],
    )
    return replace(result, receipt=receipt)


def earlier_similarity(out: Path) -> dict[str, Similarity]:
    """What the last run found. With no fingerprints, nothing else is known of those students."""
    try:
        students = (read_versioned(out / "grades.json", FORMAT) or {})["students"]
        found = {each["student"]: each["similarity"] for each in students if each["similarity"]}
        return msgspec.convert(found, dict[str, Similarity])
    except (KeyError, TypeError, msgspec.ValidationError):
        return {}
