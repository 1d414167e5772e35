"""`init`: a new workspace, with module 01 started."""

import os
import shutil
from importlib.metadata import version
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.ignored_files import is_always_ignored
from cardwright.workspace.change import Change, digest
from cardwright.workspace.handout import course_files, template_files, track_files
from cardwright.workspace.layout import JOURNAL_NAME, Workspace, is_workspace
from cardwright.workspace.record import Record
from cardwright.workspace.transaction import LOCK_NAME, locked, under_lock

# In git's folder from the first step to the last, so that a killed `init` can be run again.
_UNFINISHED = "cardwright-init"


def create_workspace(folder: Path, track: str = "python") -> Workspace:
    root = folder.resolve()
    git_folder = root / ".git"
    try:
        root.mkdir(parents=True, exist_ok=True)
        if not _is_unfinished(git_folder):
            _require_empty(root)
            git_folder.mkdir(exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {root}: {error.strerror}.", "Choose another name or place."
        ) from None
    with locked(root, git_folder):
        if not _is_unfinished(git_folder):  # Another `init` got there first.
            _require_empty(root)
        (git_folder / _UNFINISHED).touch()
        try:
            if not is_workspace(root):
                _fill(root, track)
        except BaseException:
            if not (_has_commits(git_folder) or (git_folder / JOURNAL_NAME).exists()):
                shutil.rmtree(git_folder, ignore_errors=True)
            raise
        (git_folder / _UNFINISHED).unlink()
    return Workspace(root)


def _fill(root: Path, track: str) -> None:
    handed_out = course_files(through=1)
    files = (template_files() if track == "python" else track_files(track)) | handed_out
    record = Record(
        course_version=version("cardwright"),
        handed_out={path: digest(content) for path, content in handed_out.items()},
    )
    for name in ("config.lock", "HEAD.lock"):  # A killed `git init` may have left them.
        (root / ".git" / name).unlink(missing_ok=True)
    Git(root).run("init", "-q")
    with under_lock(root, root / ".git") as begun:
        change = Change(begun, record)
        change.write(files)
        first = change.commit("Start module 01")
        if track != "python":  # Or `reset` would go back to the Python starter.
            record.module_start = change.fingerprinted(first, "src")
            change.commit_record("Record the start of module 01")
        change.write_record()


def _is_unfinished(git_folder: Path) -> bool:
    if not git_folder.is_dir():
        return False
    names = set(os.listdir(git_folder))
    return _UNFINISHED in names or names <= {LOCK_NAME}


def _has_commits(git_folder: Path) -> bool:
    return (git_folder / "logs").exists() or any((git_folder / "refs" / "heads").glob("*"))


def _require_empty(root: Path) -> None:
    """What is always ignored, such as a virtual environment, may be there already."""
    if is_workspace(root):
        raise BadInput(
            f"{root} is already a workspace, and was left as it is.",
            "Run `cardwright status` there to see where you were, or give a new folder.",
        )
    if any(name == ".git" or not is_always_ignored(name) for name in os.listdir(root)):
        raise BadInput(
            f"{root} is not empty, and was left as it is.", "Give a new or empty folder."
        )
