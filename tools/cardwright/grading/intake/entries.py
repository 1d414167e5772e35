"""One view of a folder, a zip and a tar archive: a list of named entries."""

import lzma
import os
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, cast

from cardwright.support.ignored_files import in_environments, is_always_ignored
from cardwright.support.trees import walk

ARCHIVE_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
# A repository's data. Its configuration and hooks can name programs to run, so they stay behind.
_GIT_DATA = {"HEAD", "objects", "packed-refs", "refs", "reftable", "shallow"}
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)
_ZIP_ENCRYPTED, _ZIP_UTF8_NAMES = 0x1, 0x800
_LONGEST_LINK = 4096


class RefusedHandIn(Exception):
    """A hand-in that cannot be opened, or not safely. The message says why."""


@dataclass(frozen=True)
class Entry:
    """A file or a link. `parts` is its path as given, which may well be unsafe."""

    parts: tuple[str, ...]
    size: int
    modified: float
    open: Callable[[], IO[bytes]]
    link: str | None = None
    executable: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def escapes(self) -> bool:
        return ".." in self.parts or self.parts[0] == "" or self.parts[0][1:] == ":"


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVE_SUFFIXES)


def without_archive_suffix(name: str) -> str:
    suffix = next((each for each in ARCHIVE_SUFFIXES if name.lower().endswith(each)), "")
    return name.removesuffix(name[len(name) - len(suffix) :]) or name


def is_ignored_name(name: str) -> bool:
    """Whether a file or folder is a cache or the like, and so no part of a hand-in."""
    return name != ".git" and is_always_ignored(name)


@contextmanager
def read_entries(source: Path) -> Iterator[list[Entry]]:
    """What a folder or an archive holds, less caches, virtual environments and git's settings."""
    with ExitStack() as opened:
        with refusing_damage(source.name):
            if source.is_dir():
                entries = list(_folder_entries(source))
            # Go by content: students do rename one kind of archive to another.
            elif tarfile.is_tarfile(source):
                entries = list(_tar_entries(opened.enter_context(tarfile.open(source))))
            else:
                entries = list(_zip_entries(opened.enter_context(zipfile.ZipFile(source))))
        yield _wanted(entries)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """For reading only: a failure to write is the grader's, and must not become a refusal."""
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise RefusedHandIn(f"{name} cannot be read: {error.strerror}.") from None
    except _DAMAGE as error:
        raise RefusedHandIn(f"{name} is damaged ({error}).") from None


def _wanted(entries: list[Entry]) -> list[Entry]:
    unwanted = in_environments([entry.name for entry in entries])
    return [
        entry
        for entry in entries
        if entry.escapes
        or not (
            any(map(is_ignored_name, entry.parts))
            or entry.name in unwanted
            or _is_git_setting(entry)
        )
    ]


def _is_git_setting(entry: Entry) -> bool:
    parts = entry.parts
    folded = [part.lower().rstrip(". ") for part in parts]  # as Windows and macOS read names
    if ".git" not in folded:
        return False
    inside = parts[folded.index(".git") + 1 :]
    return (
        not inside
        or entry.link is not None
        or inside[0] not in _GIT_DATA
        or inside[:2] in (("objects", "info"), ("refs", "replace"))
    )


def _split(name: str) -> tuple[str, ...]:
    """Windows tools write backslashes, and macOS splits accents from their letters."""
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    return ("", *parts) if name.startswith("/") or not parts else parts


def _folder_entries(root: Path) -> Iterator[Entry]:
    def leave_out(paths: list[str]) -> list[str]:
        return [path for path in paths if is_ignored_name(path.rpartition("/")[2])]

    try:
        names = walk(root, "", leave_out)
    except OSError as error:
        raise RefusedHandIn(f"{error.filename} cannot be read: {error.strerror}.") from None
    for name in names:
        path = root / name
        status = path.lstat()
        link = os.readlink(path) if stat.S_ISLNK(status.st_mode) else None
        if link and os.path.isabs(link):
            link = os.path.relpath(os.path.realpath(link), os.path.realpath(path.parent))
        opener = cast(Callable[[], IO[bytes]], partial(path.open, "rb"))
        runs = bool(status.st_mode & stat.S_IXUSR)
        yield Entry(_split(name), status.st_size, status.st_mtime, opener, link, runs)


def _zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & _ZIP_ENCRYPTED:
            raise RefusedHandIn(f"{member.filename} is protected by a password.")
        return archive.open(member)

    for member in archive.infolist():
        if member.filename.endswith(("/", "\\")):
            continue
        mode, link = member.external_attr >> 16, None
        if stat.S_ISLNK(mode):
            with open_member(member) as stream:
                link = stream.read(_LONGEST_LINK).decode("utf-8", "replace")
        try:
            modified = datetime(*member.date_time).timestamp()
        except ValueError:
            modified = 0.0
        opener, runs = partial(open_member, member), bool(mode & stat.S_IXUSR)
        yield Entry(_split(_zip_name(member)), member.file_size, modified, opener, link, runs)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and `zipfile` then takes them for CP437."""
    if member.flag_bits & _ZIP_UTF8_NAMES:
        return member.filename
    try:
        return member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return member.filename


def _tar_entries(tar: tarfile.TarFile) -> Iterator[Entry]:
    def open_member(member: tarfile.TarInfo) -> IO[bytes]:
        try:
            stream = tar.extractfile(member)
        except KeyError:
            stream = None
        if stream is None:
            raise RefusedHandIn(
                f"{member.name} is a link to {member.linkname}, outside the hand-in."
            )
        return stream

    for member in tar:
        if member.isfile() or member.islnk() or member.issym():
            link = member.linkname if member.issym() else None
            opener, runs = partial(open_member, member), bool(member.mode & stat.S_IXUSR)
            yield Entry(_split(member.name), member.size, member.mtime, opener, link, runs)
