"""The options with which census, support and ratchet choose an engine and its cards."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cardwright.course.modules import FULL_SET
from cardwright.errors import BadInput
from cardwright.queries.project import Project, folder_project, reference_project, workspace_project
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record import read_record


def aiming_options(command: Callable[..., Any]) -> Callable[..., Any]:
    folder = click.option(
        "--in",
        "folder",
        type=Path,
        metavar="FOLDER",
        help="Use the src/, cards/ and tests/ of this folder, and not the workspace's.",
    )
    reference = click.option(
        "--reference", is_flag=True, help="Use the reference engine, with every card."
    )
    return folder(reference(command))


def aim(folder: Path | None, reference: bool) -> Project:
    if folder and reference:
        raise BadInput("--in and --reference each choose an engine.", "Give only one of them.")
    if reference:
        return reference_project()
    try:
        root = find_workspace(folder).root
    except BadInput as error:
        if folder:
            return folder_project(folder, FULL_SET)
        raise BadInput(error.cause, "Change to your workspace, or add --reference.") from None
    module = read_record(root).vocabulary
    if folder and folder.resolve() != root:
        return folder_project(folder, module)
    return workspace_project(root, module)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
