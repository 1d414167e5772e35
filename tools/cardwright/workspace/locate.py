"""Finding the workspace that a command was run in."""

from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.workspace.layout import JOURNAL_NAME, RECORD_NAME, Workspace, is_workspace


def find_workspace(start: Path | None = None) -> Workspace:
    """The workspace that holds `start`, which defaults to the current folder.

    If a command was killed there, what it left half done is undone first.
    """
    try:
        start = (start or Path.cwd()).resolve()
    except FileNotFoundError:
        raise BadInput(
            "The current folder no longer exists.", "Change to your workspace and try again."
        ) from None
    for folder in (start, *start.parents):
        if (folder / ".git" / JOURNAL_NAME).exists():
            from cardwright.workspace.transaction import recover

            recover(folder)
        if is_workspace(folder):
            return Workspace(folder)
    raise BadInput(
        f"{start} is not in a workspace: there is no {RECORD_NAME} there or in a folder above.",
        "Change to your workspace, or make one with `cardwright init DIR`.",
    )
