"""The files of a commit or of the working tree, in one form, so that the two can be compared."""

import sys
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.git import SUBMODULE_MODE, GitReader, TreeEntry
from cardwright.support.gitignore import kept_files
from cardwright.support.ignored_files import in_environments, is_always_ignored
from cardwright.support.trees import FileData, FileKind, read_file, write_files

_KINDS: dict[str, FileKind] = {"120000": "link", "100755": "executable"}


@dataclass
class Tree:
    """Files and links by their path from the top of the workspace, without ignored ones."""

    git: GitReader
    # None for a file that lies on the disk.
    entries: dict[str, TreeEntry | None]
    submodules: list[str] = field(default_factory=list)
    _blobs: dict[str, bytes] = field(default_factory=dict)

    def under(self, folder: str) -> list[str]:
        return [path for path in self.entries if f"{path}/".startswith(f"{folder}/")]

    def read(self, paths: Collection[str], limit: int = -1) -> dict[str, FileData]:
        """Each file's content, up to `limit` bytes. A link is never followed."""
        stored = {entry.object_id for path in paths if (entry := self.entries[path])}
        wanted = sorted(stored - self._blobs.keys())
        self._blobs.update(zip(wanted, self.git.blobs(wanted), strict=True))
        files = {}
        for path in paths:
            if entry := self.entries[path]:
                content = self._blobs[entry.object_id][: None if limit < 0 else limit]
                files[path] = FileData(content, _KINDS.get(entry.mode, "file"))
            else:
                files[path] = read_file(self.git.root, path, limit) or FileData(b"")
        return files

    def export(self, paths: Collection[str], folder: Path, limit: int = -1) -> None:
        """Writes files under `folder` with their executable bits. No link may lead out of it."""
        for path in paths:
            if not (folder / path).resolve().is_relative_to(folder.resolve()):
                raise CannotVerify(f"A commit holds the path {path!r}, which leaves the workspace.")
        files = self.read(paths, limit)
        try:
            write_files(folder, files)
        except BadInput as error:
            raise CannotVerify(error.cause, error.fix) from None
        for path in (path for path, data in files.items() if data.kind == "link"):
            if not _leads_into(folder / path, folder):
                (folder / path).unlink()


def commit_tree(git: GitReader, commit: str, *under: str) -> Tree:
    stored = {_composed(path): entry for path, entry in git.tree(commit, *under).items()}
    submodules = [path for path, entry in stored.items() if entry.mode == SUBMODULE_MODE]
    left_out = {*submodules, *in_environments(stored), *filter(is_always_ignored, stored)}
    return Tree(git, {path: stored[path] for path in stored if path not in left_out}, submodules)


def working_tree(git: GitReader, *under: str) -> Tree:
    """What is on the disk, whatever git has been told to assume."""
    paths = (path for folder in under for path in kept_files(git.root, folder))
    return Tree(git, dict.fromkeys(map(_composed, paths)))


def export_commit(root: Path, commit: str, folder: Path, *under: str) -> None:
    """Writes some folders of a commit, such as "src", into `folder`. Raises CannotVerify."""
    tree = commit_tree(GitReader(root), commit, *under)
    if tree.submodules:
        raise CannotVerify(
            f"In commit {commit[:10]}, {tree.submodules[0]} is a submodule, so that commit does "
            "not hold the engine.",
            "Replace it with ordinary files.",
        )
    tree.export(tree.entries, folder)
    if not (folder / "src").exists():
        (folder / "src").mkdir(parents=True)


def changed_paths(before: Tree, after: Tree, folder: str) -> list[str]:
    """The paths in a folder that differ in more than line endings and executable bits."""
    # A commit holds nothing of a submodule to compare the disk with.
    unknown = tuple(f"{path}/" for path in before.submodules)
    old, new = (
        {p for p in tree.under(folder) if not (p.startswith(unknown) or _is_setting(p))}
        for tree in (before, after)
    )
    shared = [
        path
        for path in old & new
        if after.entries[path] is None or after.entries[path] != before.entries[path]
    ]
    was = before.read(shared)
    # CRLF at most doubles a file, so this much settles it however large the new one is.
    now = after.read(shared, 2 * _longest(was.values()) + 1)
    return sorted(old ^ new | {path for path in shared if not same_content(was[path], now[path])})


def is_ignore_file(path: str) -> bool:
    """Whether this is a `.gitignore`, which says what the work is, but is no part of an engine."""
    return path.rpartition("/")[2] == ".gitignore"


def same_content(one: FileData, other: FileData) -> bool:
    if (one.kind == "link") != (other.kind == "link"):
        return False
    return with_plain_line_ends(one.content) == with_plain_line_ends(other.content)


def with_plain_line_ends(content: bytes) -> bytes:
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def _is_setting(path: str) -> bool:
    return is_ignore_file(path) or "/.vscode/" in path


def _longest(files: Iterable[FileData]) -> int:
    return max((len(data.content) for data in files), default=0)


def _leads_into(link: Path, folder: Path) -> bool:
    try:
        return link.resolve(strict=True).is_relative_to(folder.resolve())
    except (OSError, RuntimeError):  # It dangles or loops.
        return False


def _composed(path: str) -> str:
    # macOS may list "é" as "e" and an accent, though git stored it as one character.
    return unicodedata.normalize("NFC", path) if sys.platform == "darwin" else path
