"""Read commits out of a repository that may belong to, and be configured by, someone else.

Only git's object readers are used. They open neither the index nor the working tree, so no
hook, filter, file-system monitor or diff driver has a chance to run, and nothing is written.
"""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.support.errors import CannotVerify

_SECONDS_ALLOWED = 60
_ENVIRONMENT = {
    # Replacements and grafts would let a repository lie about what a commit holds or follows.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": os.devnull,
    # A partial clone would fetch a missing object with whatever command its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
_SETTINGS = ("core.fsmonitor=false", "core.commitGraph=false", "advice.graftFileDeprecated=false")


class TreeEntry(NamedTuple):
    mode: str
    object_id: str
    path: str


class History:
    """The commits of the repository whose top folder is `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        if not (root / ".git").exists() or self._git("rev-parse", "--git-dir").returncode != 0:
            raise CannotVerify(
                f"{root} is not the top folder of a git repository of its own.",
                "Name the workspace's top folder. A copy of a workspace needs its .git folder too.",
            )

    def commit(self, name: str) -> str:
        """The full id of the commit that `name` means."""
        if found := self.find_commit(name):
            return found
        self._refuse_if_shallow(name)
        raise CannotVerify(
            f"This repository has no commit {name!r}.",
            "Look for it with `git log --oneline`. If history was rewritten, "
            "`git reflog` lists the commits from before.",
        )

    def find_commit(self, name: str) -> str | None:
        if name.startswith("-") or not name.isprintable():
            return None
        found = self._git("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
        return found.stdout.decode("ascii").strip() if found.returncode == 0 else None

    def require_ancestor(self, earlier: str, later: str) -> None:
        if self._git("merge-base", "--is-ancestor", earlier, later).returncode == 0:
            return
        self._refuse_if_shallow(earlier[:10])
        raise CannotVerify(
            f"Commit {earlier[:10]} is not an ancestor of commit {later[:10]}.",
            "Switch to the branch on which the drop was done. If history was rewritten, "
            "`git reflog` lists the commits from before.",
        )

    def tree(self, commit: str) -> list[TreeEntry]:
        listing = self._read("ls-tree", "-r", "-z", "--full-tree", commit)
        entries = []
        for line in listing.split(b"\0")[:-1]:
            details, _, path = line.partition(b"\t")
            mode, _, object_id = details.decode("ascii").split()
            entries.append(TreeEntry(mode, object_id, path.decode("utf-8", "surrogateescape")))
        return entries

    def blobs(self, object_ids: Sequence[str]) -> list[bytes]:
        """The content of each blob, exactly as stored."""
        request = "".join(f"{object_id}\n" for object_id in object_ids).encode("ascii")
        stream = self._read("cat-file", "--batch", given=request) if object_ids else b""
        contents, start = [], 0
        for object_id in object_ids:
            header_end = stream.index(b"\n", start)
            _, kind, *size = stream[start:header_end].split()
            if kind != b"blob":
                raise self._damaged(f"object {object_id[:10]} is missing")
            end = header_end + 1 + int(size[0])
            contents.append(stream[header_end + 1 : end])
            start = end + 1
        return contents

    def _refuse_if_shallow(self, name: str) -> None:
        if self._git("rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
            raise CannotVerify(
                f"This is a shallow clone, and its history does not reach commit {name!r}.",
                "Fetch the rest with `git fetch --unshallow`.",
            )

    def _damaged(self, detail: str) -> CannotVerify:
        return CannotVerify(
            f"git cannot read the history in {self.root}: {detail}.",
            "Check a complete clone of it. `git fsck` says what is missing.",
        )

    def _read(self, *arguments: str, given: bytes = b"") -> bytes:
        done = self._git(*arguments, given=given)
        if done.returncode != 0:
            raise self._damaged(done.stderr.decode("utf-8", "replace").strip())
        return done.stdout

    def _git(self, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        # Naming the git folder stops the search of parent folders, and with it the test of
        # ownership that an instructor's copy of a student's repository would fail.
        command = ["git", f"--git-dir={self.root / '.git'}", *settings, *arguments]
        try:
            return subprocess.run(
                command,
                input=given,
                capture_output=True,
                env=inherited | _ENVIRONMENT,
                timeout=_SECONDS_ALLOWED,
            )
        except FileNotFoundError:
            raise CannotVerify(
                "git is not installed, or is not on the PATH.", "Install git and try again."
            ) from None
        except subprocess.TimeoutExpired:
            raise self._damaged(f"it gave no answer in {_SECONDS_ALLOWED} seconds") from None
