"""A note of every file that a command replaces, from which an unfinished command is undone.

The journal is a folder in git's own. Each entry is written before the file that it is about.
"""

import hashlib
import shutil
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardwright.support.errors import BadInput
from cardwright.support.files import unused_path
from cardwright.support.git import Git
from cardwright.support.text import name_some
from cardwright.support.trees import FileData, read_file, write_files
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.layout import JOURNAL_NAME, is_inside

FORMAT = 1
_RECOVERED = "notes/recovered"


class Journal:
    def __init__(self, root: Path, git_folder: Path) -> None:
        self._root = root
        self._real_index = git_folder / "index"
        self._folder = git_folder / JOURNAL_NAME
        self._header = self._folder / "journal.json"
        self._entries = 0
        # The command stages its commits here, so that the user's index changes only at the end.
        self.index = self._folder / "index"

    def begin(self) -> None:
        write_versioned(self._header, FORMAT, {"last_commit": None})
        if self._real_index.exists():
            shutil.copy2(self._real_index, self.index)  # git relies on the index's own time.

    def write(self, files: Mapping[str, FileData | None]) -> None:
        """Writes each file, or deletes it for None. Deletions go first, to clear the way."""
        for path, data in sorted(files.items(), key=lambda item: item[1] is not None):
            old = read_file(self._root, path)
            if old == data:
                continue
            entry = {
                "path": path,
                "old": old and [b64encode(old.content).decode(), old.kind],
                "new": data and _digest(data),
                "makes_folder": not (self._root / path.split("/")[0]).exists(),
            }
            self._entries += 1
            write_versioned(self._folder / f"{self._entries:06d}.json", FORMAT, entry, None)
            write_files(self._root, {path: data})

    def expect(self, last_commit: str) -> None:
        """From now on, the command counts as finished once the branch has this commit."""
        write_versioned(self._header, FORMAT, {"last_commit": last_commit})

    def settle(self, *, after_crash: bool = False) -> list[str]:
        """Completes a command whose commits are on the branch, and undoes any other.

        Gives what to tell the user.
        """
        said = []
        if header := read_versioned(self._header, FORMAT):
            git, last = Git(self._root), header.get("last_commit")
            if not (last and git.is_ancestor(last, "HEAD")):
                said = self._roll_back(after_crash)
            elif self.index.exists() and git.resolve("HEAD") == last:
                self.index.replace(self._real_index)
        self.discard()
        return said

    def discard(self) -> None:
        self._header.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _roll_back(self, after_crash: bool) -> list[str]:
        files = sorted(self._folder.glob("[0-9]*.json"), reverse=True)
        rescued = []
        for file in files:
            entry = read_versioned(file, FORMAT)
            if entry is None or not is_inside(entry["path"]):
                raise BadInput(
                    f"A command was interrupted, and its journal {file} is damaged.",
                    f"Look over `git status`, restore what is wrong, and delete {self._folder}.",
                )
            path = entry["path"]
            old = entry["old"] and FileData(b64decode(entry["old"][0]), entry["old"][1])
            now = read_file(self._root, path)
            if now != old:
                if after_crash and now and _was_typed(now, entry):
                    rescued.append(self._rescue(path, now))
                write_files(self._root, {path: old})
            if entry["makes_folder"]:
                with suppress(OSError):
                    (self._root / path.split("/")[0]).rmdir()
            file.unlink()
        said = ["An earlier command was interrupted, so its changes were undone."] if files else []
        if rescued:
            said.append(f"What you have written in its files since is in {name_some(rescued)}.")
        return said

    def _rescue(self, path: str, data: FileData) -> str:
        wanted = self._root / _RECOVERED / path
        copy = unused_path(wanted.parent, wanted.stem, wanted.suffix).relative_to(self._root)
        write_files(self._root, {copy.as_posix(): data})
        return copy.as_posix()


def _was_typed(now: FileData, entry: dict[str, Any]) -> bool:
    # An empty file is one that the command had only just made.
    return bool(now.content) and _digest(now) != entry["new"]


def _digest(data: FileData) -> str:
    return hashlib.sha256(data.content).hexdigest()
