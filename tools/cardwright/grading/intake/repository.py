"""Give a private copy a repository with the student's commits and none of their settings."""

import os
import re
import shutil
from datetime import datetime, timezone
from pathlib import Path

from cardwright.grading.submission import Enclosures
from cardwright.support.git import Git, GitFailed

# The instructor's own excludes file must not decide which of a student's files count.
_CONFIG = (
    "[core]\n\trepositoryformatversion = 1\n\tbare = false\n"
    f"\texcludesFile = {os.devnull}\n[extensions]\n"
)
_HEAD = re.compile(rb"ref: refs/|[0-9a-f]{40}")


def restore_history(root: Path, enclosures: Enclosures) -> str:
    """Make `root` a repository if there is history to do it with. Gives what went wrong, if any."""
    folder = root / ".git"
    if folder.exists() and _complete_git_folder(folder):
        return ""
    had_folder = folder.exists()
    shutil.rmtree(folder, ignore_errors=True)
    if enclosures.bundle is None:
        return "Its .git folder is incomplete, so there is no history." if had_folder else ""
    try:
        _unbundle(root, enclosures.bundle, enclosures.dotfiles)
    except GitFailed:
        shutil.rmtree(folder, ignore_errors=True)
        return "Its git bundle is damaged, so there is no history."
    return ""


def last_commit_time(root: Path) -> datetime | None:
    if not (root / ".git").exists():
        return None
    try:
        seconds = int(Git(root).run("log", "-1", "--format=%ct"))
        return datetime.fromtimestamp(seconds, timezone.utc)
    except (GitFailed, ValueError, OverflowError, OSError):
        return None


def commits(root: Path, *options: str) -> list[str]:
    """The history's hashes, the latest first. `options` are those of `git rev-list`."""
    if not (root / ".git").exists():
        return []
    try:
        return Git(root).run("rev-list", *options, "HEAD", "--").split()
    except GitFailed:
        return []


def _complete_git_folder(folder: Path) -> bool:
    """Complete a copied .git folder, which has data but no configuration."""
    head = folder / "HEAD"
    if not head.is_file() or not (folder / "objects").is_dir() or (folder / "refs").is_file():
        return False
    # Given a .git that it cannot read, git would look for a repository in the student's files.
    if not _HEAD.match(head.read_bytes()):
        return False
    names = "\n".join(path.name for path in (folder / "objects").glob("*/*"))
    _configure(folder, sha256=re.search(r"[0-9a-f]{62}", names) is not None)
    return Git(folder.parent).resolve("HEAD") is not None


def _unbundle(root: Path, bundle: Path, dotfiles: tuple[str, ...]) -> None:
    git, folder = Git(root), root / ".git"
    with bundle.open("rb") as file:
        _configure(folder, sha256=b"@object-format=sha256" in file.read(100))
    (folder / "HEAD").write_bytes(b"ref: refs/heads/main\n")
    refs = git.run("bundle", "unbundle", str(bundle.resolve())).splitlines()
    head = next((line.split()[0] for line in refs if line.endswith(" HEAD")), "")
    if git.resolve(head) is None:
        raise GitFailed("The bundle has no HEAD.")
    (folder / "HEAD").write_text(f"{head}\n", encoding="ascii")
    # A service that strips .git may strip .gitignore too, and that is not the student's edit.
    for path in dotfiles:
        if not (root / path).exists():
            git.succeeds("checkout", "HEAD", "--", path)


def _configure(folder: Path, *, sha256: bool) -> None:
    for name in ("objects", "refs"):  # archives drop empty folders
        (folder / name).mkdir(parents=True, exist_ok=True)
    config = _CONFIG + ("\tobjectformat = sha256\n" if sha256 else "")
    if (folder / "reftable").is_dir():
        config += "\trefstorage = reftable\n"
    (folder / "config").write_text(config, encoding="ascii")
