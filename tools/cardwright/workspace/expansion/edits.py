"""Noticing, while a drop is open, that the engine has been edited."""

from pathlib import Path

from cardwright.support.errors import CannotVerify
from cardwright.workspace.expansion.changes import changed_paths, offences
from cardwright.workspace.expansion.span import find_span


def engine_has_changed(root: Path, module: int) -> bool:
    """It runs no test. False if there is no telling."""
    try:
        before, after = find_span(root.absolute(), module, None).trees()
        return bool(offences(before, after, changed_paths(before, after)))
    except CannotVerify:
        return False
