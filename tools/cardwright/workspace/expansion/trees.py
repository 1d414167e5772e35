"""The files of a commit or of the working tree, in one form, so that the two can be compared."""

import os
import stat
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cardwright.support.errors import CannotVerify
from cardwright.support.trees import is_litter
from cardwright.workspace.expansion.allowed import ENVIRONMENT_MARKERS, in_engine, paths_that_count
from cardwright.workspace.expansion.history import History

Kind = Literal["file", "link", "repository", "device"]

_KINDS_BY_MODE: dict[str, Kind] = {"120000": "link", "160000": "repository"}
_WINDOWS_JUNCTION = 0xA0000003


@dataclass(frozen=True)
class Entry:
    kind: Kind
    # An entry is either stored in git or lies on the disk.
    object_id: str = ""
    location: Path | None = None


@dataclass
class Tree:
    """Entries by their path from the top of the workspace, without litter or environments."""

    history: History
    entries: dict[str, Entry]
    _blobs: dict[str, bytes] = field(default_factory=dict)

    def preload(self, paths: list[str]) -> None:
        """Fetch many files' content with one git process."""
        entries = (self.entries[path] for path in paths)
        stored = {entry.object_id for entry in entries if entry.kind != "repository"}
        wanted = sorted(stored - {"", *self._blobs})
        self._blobs.update(zip(wanted, self.history.blobs(wanted), strict=True))

    def read(self, path: str, limit: int = -1) -> bytes:
        """A file's bytes, or where a link points. A link is never followed."""
        entry = self.entries[path]
        if entry.kind in ("repository", "device"):
            return entry.object_id.encode("ascii")
        if entry.location is None:
            self.preload([path])
            return self._blobs[entry.object_id][: None if limit < 0 else limit]
        try:
            if entry.kind == "link":
                return os.fsencode(os.readlink(entry.location))
            with entry.location.open("rb") as file:
                return file.read(limit)
        except OSError as error:
            raise _unreadable(entry.location, error) from None

    def export(self, paths: list[str], folder: Path, limit: int = -1) -> None:
        self.preload(paths)
        for path in paths:
            copy = folder / path
            if not copy.resolve().is_relative_to(folder.resolve()):
                raise CannotVerify(f"A commit holds the path {path!r}, which leaves the workspace.")
            try:
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(self.read(path, limit))
            except OSError as error:
                raise CannotVerify(
                    f"{path} cannot be copied to {folder}: {error.strerror}."
                ) from None


def commit_tree(history: History, commit: str) -> Tree:
    entries = {
        _composed(stored.path): Entry(_KINDS_BY_MODE.get(stored.mode, "file"), stored.object_id)
        for stored in history.tree(commit)
    }
    return Tree(history, {path: entries[path] for path in paths_that_count(entries)})


def working_tree(history: History, base: Tree) -> Tree:
    """What is on the disk, whatever git has been told to ignore or assume."""
    submodules = {path: e for path, e in base.entries.items() if e.kind == "repository"}
    entries = dict(_walk(history.root, submodules))
    return Tree(history, {path: entries[path] for path in paths_that_count(entries)})


def _walk(root: Path, submodules: dict[str, Entry]) -> Iterator[tuple[str, Entry]]:
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        try:
            children = [(child, child.lstat()) for child in folder.iterdir()]
        except OSError as error:
            raise _unreadable(folder, error) from None
        for child, status in children:
            path = _composed(child.relative_to(root).as_posix())
            if child.name == ".git":
                if folder != root:
                    yield path, Entry("repository", location=child)
            elif not in_engine(path) and (is_litter(path) or _is_environment(child)):
                continue
            elif stat.S_ISLNK(status.st_mode) or _is_junction(status):
                yield path, Entry("link", location=child)
            elif not stat.S_ISDIR(status.st_mode):
                yield path, Entry("file" if stat.S_ISREG(status.st_mode) else "device", "", child)
            elif path in submodules:
                # The base holds no content to compare, and none is ever run from here.
                yield path, submodules[path]
            else:
                waiting.append(child)


def _is_environment(folder: Path) -> bool:
    markers = (folder / marker for marker in ENVIRONMENT_MARKERS)
    return not folder.is_symlink() and any(map(os.path.isfile, markers))


def _is_junction(status: os.stat_result) -> bool:
    return getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION


def _composed(path: str) -> str:
    # macOS may list "é" as "e" and an accent, though git stored it as one character.
    return unicodedata.normalize("NFC", path) if sys.platform == "darwin" else path


def _unreadable(path: Path, error: OSError) -> CannotVerify:
    return CannotVerify(f"{path} cannot be read: {error.strerror}.", "Make it readable.")
