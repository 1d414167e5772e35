"""The zip that `submit` writes: the work, and a folder that encloses its history."""

import json
import os
import shutil
import stat
import tempfile
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.files import replacing
from cardwright.support.git import Git
from cardwright.support.gitignore import kept_files
from cardwright.support.text import visible
from cardwright.support.versioned import read_versioned

FORMAT = 1
# No name here starts with a dot, since upload services strip those.
_FOLDER = "cardwright-hand-in"
_BUNDLE = "history.bundle"
_SLIP = "hand-in.json"
BUNDLE_PATH = f"{_FOLDER}/{_BUNDLE}"


@dataclass(frozen=True)
class Submission:
    file: Path
    # The workspace's files that are in it.
    paths: list[str]
    # Why the zip has no history; empty if it has.
    no_history: str
    # What could not go in as it stands.
    warnings: list[str]


@dataclass(frozen=True)
class Enclosures:
    """What `submit` put beside the work. A hand-in made any other way has none."""

    bundle: Path | None = None
    submitted_at: datetime | None = None
    dotfiles: tuple[str, ...] = ()


def write_submission(root: Path, file: Path) -> Submission:
    """Zip what git does not ignore, committed or not. The workspace is left as it is."""
    if os.path.lexists(file) and not is_submission(file):
        raise BadInput(f"{file} exists, and `submit` did not write it.", "Name another with -o.")
    names, warnings = _names_in_zip(root)
    slip = {
        "format": FORMAT,
        "submitted_at": datetime.now().astimezone().isoformat(timespec="seconds"),
        "dotfiles": [name for name in names.values() if name.startswith(".") or "/." in name],
    }
    with (
        tempfile.TemporaryDirectory(prefix="cardwright-") as scratch,
        replacing(file, "Put that right, or name another place with -o.") as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        no_history = _write_bundle(Git(root), bundle := Path(scratch, _BUNDLE))
        for path, name in names.items():
            _add(archive, root / path, name)
        archive.writestr(f"{_FOLDER}/{_SLIP}", json.dumps(slip, indent=2) + "\n")
        if not no_history:
            archive.write(bundle, BUNDLE_PATH)
    return Submission(file, list(names), no_history, warnings)


def is_submission(file: Path) -> bool:
    if file.suffix.lower() != ".zip" or not os.path.isfile(file):
        return False
    try:
        with zipfile.ZipFile(file) as archive:
            return f"{_FOLDER}/{_SLIP}" in archive.namelist()
    except (OSError, ValueError, zipfile.BadZipFile):
        return False


def take_enclosures(root: Path, aside: Path) -> Enclosures:
    """Move the enclosures out of an unpacked hand-in, leaving the workspace as it was zipped."""
    if not (root / _FOLDER).is_dir() or (root / _FOLDER).is_symlink():
        return Enclosures()
    folder = Path(shutil.move(root / _FOLDER, aside))
    bundle = folder / _BUNDLE if (folder / _BUNDLE).is_file() else None
    try:
        slip = read_versioned(folder / _SLIP, FORMAT) or {}
    except BadInput as newer:
        raise BadInput("A newer cardwright wrote the hand-in.", newer.fix) from None
    try:
        submitted_at = datetime.fromisoformat(slip["submitted_at"]).astimezone()
        dotfiles = tuple(path for path in map(str, slip["dotfiles"]) if path.isprintable())
        return Enclosures(bundle, submitted_at, dotfiles)
    except (OSError, ValueError, KeyError, TypeError, OverflowError):
        return Enclosures(bundle)  # The slip is a convenience; the work can be graded without.


def _names_in_zip(root: Path) -> tuple[dict[str, str], list[str]]:
    """Each path that goes in -> its name there; and a warning for each that is left or renamed."""
    paths = [
        path
        for path in kept_files(root)
        if not path.startswith(f"{_FOLDER}/") and not is_submission(root / path)
    ]
    top, taken = os.path.realpath(root), set(paths)
    names, warnings = {}, []
    for path in paths:
        name = _in_unicode(path)
        if not Path(os.path.realpath(root / path)).is_relative_to(top):
            warnings.append(
                f"{visible(name)} is left out: it is a link to something outside the workspace. "
                "If it is needed, replace it with a copy."
            )
        elif name == path:
            names[path] = name
        else:
            fate = "is left out, since another file has that name"
            if name not in taken:
                names[path], fate = name, "goes in under that name"
            warnings.append(f"{visible(name)} has a name that is not UTF-8, and {fate}. Rename it.")
    return names, warnings


def _in_unicode(path: str) -> str:
    """A zip's names are UTF-8. One that is not is most likely Latin-1."""

    def decoded(part: bytes) -> str:
        try:
            return part.decode("utf-8")
        except UnicodeDecodeError:
            return part.decode("latin-1")

    return "/".join(map(decoded, os.fsencode(path).split(b"/")))


def _write_bundle(git: Git, bundle: Path) -> str:
    """Gives why there is none, if there is none. Other branches, tags and stashes are private."""
    if not git.is_own_repository() or git.resolve("HEAD") is None:
        return "this workspace is not a git repository"
    if git.is_shallow():
        return "this is a shallow clone (`git fetch --unshallow` gets the rest)"
    git.run("bundle", "create", str(bundle), "HEAD")
    return ""


def _add(archive: zipfile.ZipFile, file: Path, name: str) -> None:
    if file.is_symlink():
        link = zipfile.ZipInfo(name)
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        # An absolute link would lead nowhere on the grader's machine.
        target = os.readlink(file)
        if os.path.isabs(target) or ".." in Path(target).parts:
            target = os.path.relpath(os.path.realpath(file), os.path.realpath(file.parent))
        archive.writestr(link, _in_unicode(target))
        return
    try:
        file.open("rb").close()
    except OSError as error:
        raise BadInput(
            f"{visible(name)} cannot be read: {error.strerror}. No zip was written.",
            "Make it readable, or list it in .gitignore.",
        ) from None
    archive.write(file, name)
