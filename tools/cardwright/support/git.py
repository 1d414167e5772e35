"""Running git in one folder, the same way whatever the user's settings are."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from cardwright.support.errors import BadInput

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "core.safecrlf=false",
    "color.ui=false",
    "commit.gpgSign=false",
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
_FALLBACK_IDENTITY = {"name": "cardwright", "email": "cardwright@localhost"}


class GitMissing(BadInput):
    def __init__(self) -> None:
        super().__init__(
            "git is not installed, or is not on the PATH. cardwright keeps your work in it.",
            "Install it from https://git-scm.com/downloads and open a new terminal.",
        )


class GitFailed(BadInput):
    """git refused a command; the cause holds its own words."""


class Git:
    """The repository whose top is `root`. A repository further up is never used."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def run(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.run_bytes(*arguments, stdin=stdin)).rstrip("\n")

    def run_bytes(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return self._checked(arguments, stdin, {})

    def paths(self, command: str, *arguments: str) -> list[str]:
        """The output of a command that lists paths, whatever characters they hold."""
        return self.run(command, "-z", *arguments).split("\0")[:-1]

    def succeeds(self, *arguments: str) -> bool:
        return self._call(arguments, b"", {}).returncode == 0

    def is_own_repository(self) -> bool:
        return (self.root / ".git").exists() and self.succeeds("rev-parse", "--git-dir")

    def head(self) -> str:
        return self.run("rev-parse", "--verify", "HEAD")

    def resolve(self, revision: str) -> str | None:
        """The full hash of a commit, or None if this repository does not have it."""
        arguments = ("rev-parse", "--verify", "-q", "--end-of-options", f"{revision}^{{commit}}")
        return self._call(arguments, b"", {}).stdout.decode().strip() or None

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.succeeds("merge-base", "--is-ancestor", older, newer)

    def read_files(self, commit: str, *under: str) -> dict[str, bytes]:
        """Path -> content for a commit's files. A link's content is where it points."""
        entries = (line.split("\t", 1) for line in self.paths("ls-tree", "-r", commit, *under))
        blobs = {path: about.split()[2] for about, path in entries if about.split()[1] == "blob"}
        request = "".join(f"{blob}\n" for blob in blobs.values()).encode()
        output = self.run_bytes("cat-file", "--batch", stdin=request)
        files, position = {}, 0
        for path in blobs:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            if not size.isdigit():
                raise GitFailed(f"The repository in {self.root} has lost its copy of {path}.")
            files[path] = output[start : start + int(size)]
            position = start + int(size) + 1
        return files

    def update_index(self, paths: Iterable[str], *options: str) -> None:
        listing = b"".join(os.fsencode(path) + b"\0" for path in paths)
        self.run("update-index", *options, "-z", "--stdin", stdin=listing)

    def has_staged_changes(self, *paths: str) -> bool:
        return not self.succeeds("diff", "--cached", "--quiet", "--no-ext-diff", "--", *paths)

    def commit(self, message: str, *only: str) -> str:
        """Commit what is staged, or `only` these files, if there is anything. Gives HEAD."""
        if self.has_staged_changes(*only):
            self._checked(("commit", "-q", "-m", message, "--", *only), b"", self._identity)
        return self.head()

    def command_line(self, *arguments: str) -> str:
        """A git command for the user to paste, which works from any folder."""
        words = ["git", "-C", str(self.root), *arguments]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def restore_command(self, commit: str, *paths: str) -> str:
        return self.command_line("restore", f"--source={commit[:12]}", "--", *paths)

    @cached_property
    def _identity(self) -> dict[str, str]:
        """The user's own name and address where git knows them, and a stand-in where not."""
        identity = {}
        for key, fallback in _FALLBACK_IDENTITY.items():
            if not self._call(("config", f"user.{key}"), b"", {}).stdout.strip():
                for role in ("AUTHOR", "COMMITTER"):
                    variable = f"GIT_{role}_{key.upper()}"
                    identity[variable] = os.environ.get(variable) or fallback
        return identity

    def _checked(self, arguments: tuple[str, ...], stdin: bytes, env: Mapping[str, str]) -> bytes:
        done = self._call(arguments, stdin, env)
        if done.returncode != 0:
            said = (done.stderr or done.stdout).decode("utf-8", "replace").strip()
            raise GitFailed(
                f"`git {arguments[0]}` failed in {self.root}:\n{said}",
                "Put that right, then run the command again.",
            )
        return done.stdout

    def _call(
        self, arguments: tuple[str, ...], stdin: bytes, env: Mapping[str, str]
    ) -> subprocess.CompletedProcess[bytes]:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith(_HARMLESS_VARIABLES)
        }
        environment.update(
            env,
            GIT_CEILING_DIRECTORIES=str(self.root.parent),
            GIT_LITERAL_PATHSPECS="1",
            GIT_NO_REPLACE_OBJECTS="1",
            GIT_OPTIONAL_LOCKS="0",
            GIT_TERMINAL_PROMPT="0",
        )
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        command = ["git", "-C", str(self.root), *settings, *arguments]
        try:
            return subprocess.run(command, input=stdin, capture_output=True, env=environment)
        except FileNotFoundError:
            raise GitMissing from None
