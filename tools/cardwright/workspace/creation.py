"""`init`: a new workspace, with module 01 started."""

import shutil
from importlib.metadata import version
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.trees import is_litter
from cardwright.workspace.change import write_files
from cardwright.workspace.handout import course_files, digest, template_files, track_files
from cardwright.workspace.locate import RECORD_NAME, Workspace, is_workspace
from cardwright.workspace.record import Record, write_record


def create_workspace(folder: Path, track: str = "python") -> Workspace:
    handed_out = course_files(through=1)
    files = (template_files() if track == "python" else track_files(track)) | handed_out
    record = Record(
        course_version=version("cardwright"),
        handed_out={path: digest(content) for path, content in handed_out.items()},
    )
    root = folder.resolve()
    already_there = _make_empty_folder(root)
    git = Git(root)
    try:
        git.run("init", "-q")
        write_files(root, files)
        write_record(root, record)
        git.update_index([*files, RECORD_NAME], "--add")
        first = git.commit("Start module 01")
        if track != "python":  # Or `reset` would go back to the Python starter.
            record.module_start = first
            write_record(root, record)
            git.update_index([RECORD_NAME])
            git.commit("Record the start of module 01")
    except BaseException:
        # Half a workspace would make the next `init` refuse the folder.
        for entry in set(root.iterdir()) - already_there:
            if entry.is_dir():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink()
        raise
    return Workspace(root)


def _make_empty_folder(root: Path) -> set[Path]:
    """Gives the litter that the folder already holds, such as a virtual environment."""
    try:
        root.mkdir(parents=True, exist_ok=True)
        entries = set(root.iterdir())
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {root}: {error.strerror}.", "Choose another name or place."
        ) from None
    if is_workspace(root):
        raise BadInput(
            f"{root} is already a workspace, and was left as it is.",
            "Run `cardwright status` there to see where you were, or give a new folder.",
        )
    if any(entry.name == ".git" or not is_litter(entry.name) for entry in entries):
        raise BadInput(
            f"{root} is not empty, and was left as it is.", "Give a new or empty folder."
        )
    return entries
