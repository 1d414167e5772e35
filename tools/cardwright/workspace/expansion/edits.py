"""Noticing, while a drop is open, that the engine has been edited or the base lost."""

from pathlib import Path

from cardwright.support.errors import CannotVerify
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.record import Record
from cardwright.workspace.trees import changed_paths


def engine_has_changed(root: Path, module: int) -> bool:
    """Whether `src/` differs from the drop's base. False if the base cannot be found."""
    try:
        return bool(changed_paths(*find_span(root.absolute(), module, None).trees(), "src"))
    except CannotVerify:
        return False


def open_drop_obstacle(root: Path, record: Record) -> CannotVerify | None:
    """Why the open drop, if there is one, could not be judged."""
    try:
        if record.open_drop is not None:
            find_span(root, record.open_drop, None, record)
    except CannotVerify as error:
        return error
    return None
