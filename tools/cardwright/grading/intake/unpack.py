"""Copy entries into a folder, refusing whatever would leave it or fill the disk."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from cardwright.grading.intake.entries import Entry, RefusedHandIn, read_entries, refusing_damage
from cardwright.grading.intake.file_names import valid_file_name

MOST_FILES = 20_000
_MEGABYTE = 1024 * 1024
# Errors that a hand-in's own names cause. Any other, such as a full disk, is the grader's.
_CLASH = {errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.EACCES}
# Windows says of a path that is too long that it does not exist.
_BAD_NAME = {errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ, errno.ENOENT}


class UnpackQuota:
    """How much more one hand-in may unpack, across all the archives inside it."""

    def __init__(self, megabytes: float) -> None:
        self._megabytes = megabytes
        self._bytes_left = megabytes * _MEGABYTE
        self._files_left = MOST_FILES
        # The files that were renamed or left out, since this system cannot hold their names.
        self.misnamed: list[str] = []

    def spend(self, size: int, files: int = 0) -> None:
        self._bytes_left -= size
        self._files_left -= files
        if self._bytes_left < 0:
            raise RefusedHandIn(f"It unpacks to more than the limit of {self._megabytes:g} MB.")
        if self._files_left < 0:
            raise RefusedHandIn(f"It holds more than the limit of {MOST_FILES:,} files.")


def unpack(source: Path, target: Path, quota: UnpackQuota) -> None:
    """Copy a folder, or extract an archive, to `target`."""
    target.mkdir(parents=True, exist_ok=True)
    with read_entries(source) as entries:
        write_entries(entries, target, quota)


def write_entries(entries: Sequence[Entry], target: Path, quota: UnpackQuota) -> None:
    links = []
    for entry in entries:
        if entry.escapes:
            raise RefusedHandIn(f"The entry {entry.name} escapes its folder.")
        if "\0" in entry.name + (entry.link or ""):
            raise RefusedHandIn(f"The entry {entry.name!r} is damaged.")
        quota.spend(0, files=1)
        parts = tuple(map(valid_file_name, entry.parts))
        keeps_its_name = parts == entry.parts
        if entry.link is not None:
            links.append((replace(entry, parts=parts), entry.link))
        else:
            try:
                _write_file(entry, target.joinpath(*parts), quota)
            except UnicodeEncodeError:
                keeps_its_name = False
            except OSError as error:
                if error.errno not in _BAD_NAME | _CLASH:
                    raise
                if error.errno in _CLASH and not _clashes_in_case_alone(entry, entries):
                    raise RefusedHandIn(
                        f"{entry.name} cannot be copied: {error.strerror}."
                    ) from None
                keeps_its_name = False
        if not keeps_its_name:
            quota.misnamed.append(entry.name)
    # Links come last, so that no file is ever written through one.
    _write_links(links, target)


def _clashes_in_case_alone(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether a file and a folder, such as `Notes` and `notes/`, are one to Windows and macOS."""
    for other in entries:
        shared = min(len(entry.parts), len(other.parts))
        ours, theirs = "/".join(entry.parts[:shared]), "/".join(other.parts[:shared])
        if ours != theirs and ours.casefold() == theirs.casefold():
            return True
    return False


def _write_file(entry: Entry, path: Path, quota: UnpackQuota) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as copy:
        # Count what arrives: an archive's own account of its sizes may be wrong.
        for chunk in _chunks(entry):
            quota.spend(len(chunk))
            copy.write(chunk)
    if entry.executable:
        path.chmod(0o755)
    with suppress(OSError, OverflowError, ValueError):
        os.utime(path, (entry.modified, entry.modified))


def _chunks(entry: Entry) -> Iterator[bytes]:
    with refusing_damage(entry.name), entry.open() as source:
        while chunk := source.read(_MEGABYTE):
            yield chunk


def _write_links(links: list[tuple[Entry, str]], target: Path) -> None:
    root = os.path.realpath(target)

    def check(entry: Entry, path: Path) -> None:
        if not Path(os.path.realpath(path)).is_relative_to(root):
            raise RefusedHandIn(f"{entry.name} is a link to {entry.link}, outside the hand-in.")

    for entry, link in links:
        path = target.joinpath(*entry.parts)
        check(entry, path.parent)
        check(entry, Path(root).parent if PureWindowsPath(link).anchor else path.parent / link)
        with suppress(OSError):  # Windows may not allow links; the file is then just missing
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(link)
    for entry, _ in links:  # a later link can change where an earlier one leads
        check(entry, target.joinpath(*entry.parts))
