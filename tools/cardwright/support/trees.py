"""Walking, reading and writing trees of files. Paths are relative, and written with `/`."""

import os
import stat
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from cardwright.support.errors import BadInput
from cardwright.support.ignored_files import folders_above, is_always_ignored, is_environment

_WINDOWS_JUNCTION = 0xA0000003

FileKind = Literal["file", "executable", "link"]


class FileData(NamedTuple):
    # For a link, where it points.
    content: bytes
    kind: FileKind = "file"


def walk(root: Path, under: str, leave_out: Callable[[list[str]], Collection[str]]) -> list[str]:
    """The files and links at or below `under`, sorted. A link is listed, and never followed.

    `leave_out` is given all the paths at one depth, and says which to skip. Environments are
    always skipped. Raises OSError for a folder that cannot be read.
    """
    top = os.path.join(root, "")  # Making a Path for each file would cost more than all the rest.

    def exists(path: str) -> bool:
        return os.path.lexists(top + path)

    found = []
    if any((root / folder).is_symlink() for folder in folders_above(under)):
        return []
    level = [under] if under else os.listdir(root) if root.is_dir() else []
    while level:
        skipped = set(leave_out(level))
        below: list[str] = []
        for path in (path for path in level if path not in skipped):
            with suppress(FileNotFoundError, NotADirectoryError):
                status = os.lstat(top + path)
                if _is_link(status) or stat.S_ISREG(status.st_mode):
                    found.append(path)
                elif stat.S_ISDIR(status.st_mode) and not is_environment(path, exists):
                    below += (f"{path}/{name}" for name in os.listdir(root / path))
        level = below
    return sorted(found)


def work_files(root: Path, under: str = "") -> list[str]:
    """Every file and link but those that are always ignored. git's ignore rules are not read."""
    return walk(root, under, lambda paths: list(filter(is_always_ignored, paths)))


def read_file(root: Path, path: str, limit: int = -1) -> FileData | None:
    """The file or link at `path`, or None if there is neither, or a link leads to it."""
    if any((root / folder).is_symlink() for folder in folders_above(path)):
        return None
    try:
        status = (root / path).lstat()
        if _is_link(status):
            return FileData(os.fsencode(os.readlink(root / path)), "link")
        if not stat.S_ISREG(status.st_mode):
            return None
        with (root / path).open("rb") as file:
            runs = status.st_mode & stat.S_IXUSR
            return FileData(file.read(limit), "executable" if runs else "file")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: OSError) -> BadInput:
    return BadInput(f"{error.filename} cannot be read: {error.strerror}.", "Make it readable.")


def write_files(root: Path, files: Mapping[str, bytes | FileData | None]) -> None:
    """Writes each file, or deletes it for None. Nothing is ever written through a link."""
    wanted = {
        path: FileData(data) if isinstance(data, bytes) else data
        for path, data in files.items()
        if data is not None
    }
    try:
        for path in files:
            _delete(root, path, prune=path not in wanted)
        for path in sorted(wanted, key=lambda path: wanted[path].kind == "link"):
            _create(root, path, wanted[path])
    except OSError as error:
        raise BadInput(
            f"Cannot write {error.filename or root}: {error.strerror}.",
            "Check that you may write there and that no program has it open, then try again.",
        ) from None


def _delete(root: Path, path: str, prune: bool) -> None:
    folders = [root / folder for folder in folders_above(path)]
    file = root / path
    if any(map(Path.is_symlink, folders)) or (file.is_dir() and not file.is_symlink()):
        return
    with suppress(FileNotFoundError, NotADirectoryError):
        file.unlink()
    with suppress(OSError):  # Stops at the first that is not empty. The top-level one stays.
        for folder in reversed(folders[1:] if prune else []):
            folder.rmdir()


def _create(root: Path, path: str, data: FileData) -> None:
    file = root / path
    if link := next((each for each in folders_above(path) if (root / each).is_symlink()), None):
        raise BadInput(f"{root / link} is a link, in the way of {path}.", "Move or rename it.")
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.is_dir():
        raise BadInput(f"The folder {file} is in the way of a file.", "Move or rename it.")
    if data.kind == "link":
        file.symlink_to(os.fsdecode(data.content))
        return
    mode = 0o777 if data.kind == "executable" else 0o666
    with open(file, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        stream.write(data.content)


def _is_link(status: os.stat_result) -> bool:
    is_junction = getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION
    return is_junction or stat.S_ISLNK(status.st_mode)
