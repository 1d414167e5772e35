"""Changing a workspace completely or not at all, one command at a time.

Commits are built beside the branch, on a private index. The branch moves once, at the very end.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.text import printable
from cardwright.workspace.git_index import require_ready_to_commit, require_repository
from cardwright.workspace.journal import Journal

LOCK_NAME = "cardwright.lock"
_SECONDS_TO_WAIT = 120


class Transaction:
    def __init__(self, root: Path, journal: Journal) -> None:
        self.journal = journal
        self.git = Git(root, index=journal.index)
        self._head = self.git.resolve("HEAD")
        # The latest commit, which is not on the branch yet. Empty before a repository's first.
        self.tip = self._head or ""
        self._tree = self.git.object_ids([f"{self.tip}^{{tree}}"])[0]
        self._subject = ""

    def commit(self, message: str) -> str:
        """Commits what is staged, if it differs from the last commit. Gives the latest commit."""
        tree = self.git.run("write-tree")
        if tree != self._tree and (self.tip or self.git.paths("ls-files")):
            self.tip = self.git.commit_tree(tree, self.tip, message)
            self._tree, self._subject = tree, message
        return self.tip

    def finish(self) -> None:
        if not self._subject:
            self.journal.discard()
            return
        self.journal.expect(self.tip)
        why = f"cardwright: {self._subject}"
        self.git.run("update-ref", "-m", why, "HEAD", self.tip, self._head or "")
        self.journal.settle()


@contextmanager
def locked(root: Path, git_folder: Path) -> Iterator[None]:
    """Waits for any other command, and clears up after one that was killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(git_folder / LOCK_NAME, timeout=_SECONDS_TO_WAIT)
    try:
        with lock:
            for sentence in Journal(root, git_folder).settle(after_crash=True):
                print(printable(sentence), file=sys.stderr)
            yield
    except Timeout:
        raise BadInput(
            f"Another cardwright command is still changing {root}.",
            "Let it finish, or stop it, then run this one again.",
        ) from None
    except OSError as error:
        raise BadInput(
            f"{error.filename or root} cannot be used: {error.strerror}.",
            "Check that you may write there and that the disk has room, then try again.",
        ) from None


@contextmanager
def transaction(root: Path) -> Iterator[Transaction]:
    git_folder = require_repository(Git(root))
    with locked(root, git_folder), under_lock(root, git_folder) as begun:
        yield begun


@contextmanager
def under_lock(root: Path, git_folder: Path) -> Iterator[Transaction]:
    """A transaction for a caller that already holds the lock."""
    require_ready_to_commit(Git(root), git_folder)
    journal = Journal(root, git_folder)
    try:
        journal.begin()
        begun = Transaction(root, journal)
        yield begun
        begun.finish()
    except BaseException:
        journal.settle()
        raise


def recover(root: Path) -> None:
    """Undoes what a killed command left half done."""
    with locked(root, require_repository(Git(root))):
        pass
