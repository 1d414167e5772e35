"""Running git in one folder, the same way whatever the user's settings are.

`GitReader` is safe on a repository that someone else has configured. `Git` also writes, and is for
the user's own. Neither ever uses a repository further up.
"""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cardwright.support.errors import BadInput, CannotVerify, CardwrightError

SUBMODULE_MODE = "160000"

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "advice.graftFileDeprecated=false",
    "core.commitGraph=false",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "core.safecrlf=false",
    "color.ui=false",
    "log.showSignature=false",
    "gc.auto=0",
    "maintenance.auto=false",
)
# Other GIT_ variables, such as GIT_DIR and GIT_INDEX_FILE, could point git at another repository.
_HARMLESS_VARIABLES = (
    *("GIT_AUTHOR_", "GIT_COMMITTER_", "GIT_EXEC_PATH"),
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"),
    *("GIT_CONFIG_COUNT", "GIT_CONFIG_KEY_", "GIT_CONFIG_VALUE_"),
)
_ENVIRONMENT = {
    # Replacements and grafts would let a repository lie about what a commit holds or follows.
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": os.devnull,
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# A partial clone would fetch a missing object with whatever command its config names.
_NO_FETCHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
_SECONDS_TO_READ = 60
_FALLBACK_IDENTITY = {"name": "cardwright", "email": "cardwright@localhost"}
_GIT_MISSING = (
    "git is not installed, or is not on the PATH. cardwright keeps your work in it.",
    "Install it from https://git-scm.com/downloads and open a new terminal.",
)


class GitFailed(BadInput):
    """git refused a command; the cause holds its own words."""


class TreeEntry(NamedTuple):
    mode: str
    object_id: str


class GitReader:
    """Reads the repository whose top is `root`, and raises CannotVerify if it cannot.

    Only commands that read objects and list names are used, so no hook, filter, file-system
    monitor or diff driver has a chance to run, and nothing is written.
    """

    def __init__(self, root: Path, git_folder: Path | None = None) -> None:
        self.root = root.resolve()
        self._git_folder = git_folder or self.root / ".git"

    def is_own_repository(self) -> bool:
        return self._git_folder.exists() and self._call(["rev-parse", "--git-dir"]).returncode == 0

    def is_shallow(self) -> bool:
        return self._output(["rev-parse", "--is-shallow-repository"]).strip() == b"true"

    def resolve(self, revision: str) -> str | None:
        """The full hash of a commit, or None if this repository does not have it."""
        if revision.startswith("-") or not revision.isprintable():
            return None
        found = self._call(["rev-parse", "--verify", "-q", f"{revision}^{{commit}}"])
        return found.stdout.decode().strip() if found.returncode == 0 else None

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self._call(["merge-base", "--is-ancestor", older, newer]).returncode == 0

    def log(self) -> list[tuple[str, tuple[str, ...], str]]:
        """The hash, parents and subject of HEAD and its ancestors, parents first."""
        arguments = ["rev-list", "--topo-order", "--reverse", "--format=%x00%H %P%x00%s%x00"]
        fields = self._output([*arguments, "HEAD", "--"]).decode("utf-8", "replace").split("\0")
        return [
            (hashes.split()[0], tuple(hashes.split()[1:]), subject)
            for hashes, subject in zip(fields[1::3], fields[2::3], strict=True)
        ]

    def has_altered_commits(self, old: str, new: str, folder: str) -> bool:
        """Whether `old` has a commit in a folder whose patch is not among those of `new`."""
        only_old = ["--cherry-pick", "--left-only", "--no-merges", f"{old}...{new}"]
        return bool(self._output(["rev-list", *only_old, "--", folder]))

    def tree(self, commit: str, *under: str) -> dict[str, TreeEntry]:
        """A commit's files, links and submodules, by path."""
        listing = self._output(["ls-tree", "-r", "-z", "--full-tree", commit, "--", *under])
        entries = (line.split("\t", 1) for line in _split(listing))
        return {path: TreeEntry(about.split()[0], about.split()[2]) for about, path in entries}

    def object_ids(self, names: Sequence[str]) -> list[str]:
        """For each name, such as "COMMIT:src", the id of that object, or "" if there is none."""
        answers = self._output(["cat-file", "--batch-check=%(objectname)"], _lines(names))
        return ["" if " " in line else line for line in answers.decode().splitlines()]

    def blobs(self, object_ids: Sequence[str]) -> list[bytes]:
        """The content of each object, exactly as stored."""
        stream = self._output(["cat-file", "--batch"], _lines(object_ids)) if object_ids else b""
        contents, position = [], 0
        for object_id in object_ids:
            start = stream.index(b"\n", position) + 1
            size = stream[position:start].split()[-1]
            if not size.isdigit():
                raise self._failure("cat-file", f"object {object_id[:10]} is missing")
            contents.append(stream[start : start + int(size)])
            position = start + int(size) + 1
        return contents

    def tracked(self, *under: str) -> set[str]:
        """The paths in the index or in HEAD. A grader's copy has only the second."""
        staged = _split(self._output(["ls-files", "-z", "--", *under]))
        return {*staged, *(self.tree("HEAD", *under) if self.resolve("HEAD") else ())}

    def matching_ignore_rules(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths that an ignore rule covers, tracked or not."""
        # This command has no literal mode, so "./" keeps a leading colon from being magic.
        done = self._call(
            ["check-ignore", "--no-index", "-z", "--stdin"],
            _joined(f"./{path}" for path in paths),
            {"GIT_LITERAL_PATHSPECS": "0"},
        )
        if done.returncode not in (0, 1):
            raise self._failure("check-ignore", _said(done))
        return {path.removeprefix("./") for path in _split(done.stdout)}

    def command_line(self, *arguments: str) -> str:
        """A git command for the user to paste, which works from any folder."""
        return _command_line("-C", str(self.root), *arguments)

    def _output(
        self, arguments: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> bytes:
        done = self._call(arguments, stdin, env)
        if done.returncode != 0:
            raise self._failure(arguments[0], _said(done))
        return done.stdout

    def _failure(self, command: str, said: str) -> CardwrightError:
        return CannotVerify(
            f"git cannot read the history in {self.root}: {said}.",
            "Check a complete clone of it. `git fsck` says what is missing.",
        )

    def _call(
        self, arguments: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        # Naming the git folder stops the search of parent folders, and with it the test of
        # ownership that an instructor's copy of a student's repository would fail.
        place = [f"--git-dir={self._git_folder}", f"--work-tree={self.root}"]
        try:
            return self._start([*place, *arguments], stdin, _NO_FETCHING, env, _SECONDS_TO_READ)
        except FileNotFoundError:
            raise CannotVerify(*_GIT_MISSING) from None
        except subprocess.TimeoutExpired:
            silent = f"it gave no answer in {_SECONDS_TO_READ} seconds"
            raise self._failure(arguments[0], silent) from None

    def _start(
        self,
        arguments: Sequence[str],
        stdin: bytes,
        limits: Mapping[str, str],
        env: Mapping[str, str] | None,
        seconds: float | None = None,
    ) -> subprocess.CompletedProcess[bytes]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith(_HARMLESS_VARIABLES)
        }
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        return subprocess.run(
            ["git", "-C", str(self.root), *settings, *arguments],
            input=stdin,
            capture_output=True,
            env={**inherited, **_ENVIRONMENT, **limits, **(env or {})},
            timeout=seconds,
        )


class Git(GitReader):
    """Runs any command in the user's own repository, and raises GitFailed if git refuses."""

    def __init__(self, root: Path, index: Path | None = None) -> None:
        """With an `index`, that file is used in place of the repository's own."""
        super().__init__(root)
        self._places = {"GIT_CEILING_DIRECTORIES": str(self.root.parent)}
        if index is not None:
            self._places["GIT_INDEX_FILE"] = str(index)

    def run(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self._output(arguments, stdin)).rstrip("\n")

    def paths(self, command: str, *arguments: str) -> list[str]:
        """The output of a command that lists paths, whatever characters they hold."""
        return _split(self._output([command, "-z", *arguments]))

    def succeeds(self, *arguments: str) -> bool:
        return self._call(arguments).returncode == 0

    def update_index(self, paths: Iterable[str], *options: str) -> None:
        self.run("update-index", *options, "-z", "--stdin", stdin=_joined(paths))

    def commit_tree(self, tree: str, parent: str, message: str) -> str:
        """Makes a commit that no branch has yet. A first commit has "" for its `parent`."""
        arguments = ["commit-tree", "--no-gpg-sign", *(["-p", parent] if parent else [])]
        return self._output([*arguments, "-m", message, tree], env=self._identity).decode().strip()

    def restore_command(self, commit: str, *paths: str) -> str:
        return self.command_line("restore", f"--source={commit[:12]}", "--", *paths)

    @cached_property
    def _identity(self) -> dict[str, str]:
        """The user's own name and address where git knows them, and a stand-in where not."""
        identity = {}
        for key, fallback in _FALLBACK_IDENTITY.items():
            if not self._call(["config", f"user.{key}"]).stdout.strip():
                for role in ("AUTHOR", "COMMITTER"):
                    variable = f"GIT_{role}_{key.upper()}"
                    identity[variable] = os.environ.get(variable) or fallback
        return identity

    def _failure(self, command: str, said: str) -> CardwrightError:
        return GitFailed(
            f"`git {command}` failed in {self.root}:\n{said}",
            "Put that right, then run the command again.",
        )

    def _call(
        self, arguments: Sequence[str], stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        try:
            done = self._start(arguments, stdin, self._places, env)
        except FileNotFoundError:
            raise BadInput(*_GIT_MISSING) from None
        if done.returncode != 0 and b"--add safe.directory" in done.stderr:
            trust = ("config", "--global", "--add", "safe.directory", self.root.as_posix())
            raise BadInput(
                f"git refuses to work in {self.root}, because another user owns it and git's "
                "safe.directory setting does not list it.",
                f"If you trust the folder, run:\n  {_command_line(*trust)}",
            )
        return done


def _command_line(*arguments: str) -> str:
    words = ["git", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _said(done: subprocess.CompletedProcess[bytes]) -> str:
    return (done.stderr or done.stdout).decode("utf-8", "replace").strip()


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()


def _joined(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def _split(listing: bytes) -> list[str]:
    return os.fsdecode(listing).split("\0")[:-1]
