"""Reading the record from a workspace, and saying how to get a damaged one back."""

from pathlib import Path

from cardwright.support.errors import BadInput, CardwrightError
from cardwright.workspace.commit_history import read_timeline
from cardwright.workspace.layout import RECORD_NAME
from cardwright.workspace.record import Record, parse_record


class DamagedRecord(BadInput):
    """The record is missing, or is not what cardwright wrote."""


def read_record(root: Path) -> Record:
    file = root / RECORD_NAME
    try:
        return parse_record(file.read_bytes())
    except FileNotFoundError:
        cause = "is missing"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except ValueError as error:
        cause = f"is damaged: {error}"
    raise DamagedRecord(f"{file} {cause}.", _way_back(root))


def _way_back(root: Path) -> str:
    try:
        timeline = read_timeline(root)
        for commit in reversed(timeline.commits.values()):
            if commit.record is not None:
                command = timeline.git.command_line("checkout", commit.id[:12], "--", RECORD_NAME)
                return (
                    f"Only cardwright should write it. To get the last good copy back:\n  {command}"
                )
    except CardwrightError:
        pass  # No history to look in, which the advice below allows for.
    return (
        "There is no good copy in this folder's history. Make a new workspace with "
        "`cardwright init DIR`, and copy src/, cards/, tests/ and notes/ into it."
    )
