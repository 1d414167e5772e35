"""The zip that `submit` writes: the work, and a folder that encloses its history."""

import json
import shutil
import stat
import tempfile
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cardwright.grading.intake.entries import Refused
from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.trees import work_files

FORMAT = 1
# No name here starts with a dot, since upload services strip those.
_FOLDER = "cardwright-hand-in"
_BUNDLE = "history.bundle"
_SLIP = "hand-in.json"


@dataclass(frozen=True)
class Submission:
    file: Path
    files: int
    # Why the zip has no history; empty if it has.
    no_history: str


@dataclass(frozen=True)
class Enclosures:
    """What `submit` put beside the work. A hand-in made any other way has none."""

    bundle: Path | None = None
    submitted_at: datetime | None = None
    dotfiles: tuple[str, ...] = ()


def write_submission(root: Path, file: Path) -> Submission:
    """Zip the workspace as it stands, committed or not. The workspace is left as it is."""
    if file.exists() and not is_submission(file):
        raise BadInput(f"{file} exists, and `submit` did not write it.", "Name another with -o.")
    paths = [
        path
        for path in work_files(root)
        if not path.startswith(f"{_FOLDER}/") and not is_submission(root / path)
    ]
    for path in paths:
        if not (root / path).resolve().is_relative_to(root.resolve()):
            raise BadInput(
                f"{path} is a link to something outside the workspace, which `grade` refuses.",
                "Replace the link with a copy, or remove it.",
            )
    slip = {
        "format": FORMAT,
        "submitted_at": datetime.now().astimezone().isoformat(timespec="seconds"),
        "dotfiles": [path for path in paths if path.startswith(".") or "/." in path],
    }
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Built aside and then moved, so that an interruption cannot leave half a hand-in.
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft, bundle = Path(scratch, "draft.zip"), Path(scratch, _BUNDLE).resolve()
            no_history = _write_bundle(Git(root), bundle)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as out:
                for path in paths:
                    _add(out, root, path)
                out.writestr(f"{_FOLDER}/{_SLIP}", json.dumps(slip, indent=2) + "\n")
                if not no_history:
                    out.write(bundle, f"{_FOLDER}/{_BUNDLE}")
            draft.replace(file)
    except OSError as error:
        raise BadInput(
            f"{file} cannot be written: {error.strerror} ({error.filename}).",
            "Put that right, or name another place with -o.",
        ) from None
    return Submission(file, len(paths), no_history)


def is_submission(file: Path) -> bool:
    if file.suffix.lower() != ".zip":
        return False
    try:
        with zipfile.ZipFile(file) as archive:
            return f"{_FOLDER}/{_SLIP}" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def take_enclosures(root: Path, aside: Path) -> Enclosures:
    """Move the enclosures out of an unpacked hand-in, leaving the workspace as it was zipped."""
    if not (root / _FOLDER).is_dir() or (root / _FOLDER).is_symlink():
        return Enclosures()
    folder = Path(shutil.move(root / _FOLDER, aside))
    bundle = folder / _BUNDLE if (folder / _BUNDLE).is_file() else None
    try:
        slip = json.loads((folder / _SLIP).read_bytes())
        if slip["format"] > FORMAT:
            raise Refused("A newer cardwright wrote it. Upgrade cardwright to grade it.")
        submitted_at = datetime.fromisoformat(slip["submitted_at"]).astimezone()
        dotfiles = tuple(path for path in map(str, slip["dotfiles"]) if path.isprintable())
        return Enclosures(bundle, submitted_at, dotfiles)
    except (OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return Enclosures(bundle)  # The slip is a convenience; the work can be graded without.


def _write_bundle(git: Git, bundle: Path) -> str:
    if not git.is_own_repository() or git.resolve("HEAD") is None:
        return "this workspace is not a git repository"
    if git.run("rev-parse", "--is-shallow-repository") == "true":
        return "this is a shallow clone (`git fetch --unshallow` gets the rest)"
    git.run("bundle", "create", str(bundle), "HEAD", "--branches", "--tags")
    return ""


def _add(archive: zipfile.ZipFile, root: Path, path: str) -> None:
    if (root / path).is_symlink():
        link = zipfile.ZipInfo(path)
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str((root / path).readlink()))
    else:
        archive.write(root / path, path)
