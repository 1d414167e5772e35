"""A workspace's history as a grader gets it: HEAD and its ancestors, each with its record."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardwright.course.layout import PRACTICE
from cardwright.support.errors import CannotVerify
from cardwright.support.git import GitReader
from cardwright.support.versioned import NewerFormat
from cardwright.workspace.layout import RECORD_NAME
from cardwright.workspace.record import Record, parse_record

_WATCHED = (RECORD_NAME, "src", "cards", "tests", PRACTICE, "course")


@dataclass(frozen=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    subject: str
    # git's id for the content of the record and of each top-level folder; "" if it is absent.
    contents: dict[str, str]
    # None if it is missing or damaged. Commits share records, so copy one before changing it.
    record: Record | None

    def differs(self, other: "Commit", *names: str) -> bool:
        return any(self.contents[name] != other.contents[name] for name in names)


@dataclass(frozen=True)
class Timeline:
    git: GitReader
    # Parents come before their children, so the last is HEAD.
    commits: dict[str, Commit]

    def find(self, name: str) -> Commit | None:
        """The commit with this hash, which may be cut short."""
        matches = (commit for each, commit in self.commits.items() if each.startswith(name))
        return self.commits.get(name) or next(matches, None)

    def parent(self, commit: Commit) -> Commit | None:
        return self.commits[commit.parents[0]] if commit.parents else None

    def ancestors(self, commit: Commit) -> set[str]:
        found: set[str] = set()
        waiting = list(commit.parents)
        while waiting:
            if (each := waiting.pop()) not in found:
                found.add(each)
                waiting += self.commits[each].parents
        return found


def read_timeline(root: Path) -> Timeline:
    """Raises CannotVerify if `root` has no repository of its own, or git cannot read it."""
    git = GitReader(root)
    try:
        log = git.log()
    except CannotVerify:  # Only now is it worth two more runs of git to find out why.
        if not git.is_own_repository():
            raise CannotVerify(
                f"{root} is not the top folder of a git repository of its own.",
                "Name the workspace's top folder. A copy of a workspace needs its .git folder too.",
            ) from None
        if git.resolve("HEAD"):
            raise
        log = []
    return _read_commits(git.root, tuple(log))


def fingerprint(git: GitReader, commit: str, folders: Sequence[str]) -> dict[str, str]:
    ids = git.object_ids([f"{commit}:{folder}" for folder in folders])
    return dict(zip(folders, ids, strict=True))


@lru_cache(maxsize=2)
def _read_commits(root: Path, log: tuple[tuple[str, tuple[str, ...], str], ...]) -> Timeline:
    """Remembered, because each drop of a workspace asks for the same history."""
    git = GitReader(root)
    ids = iter(git.object_ids([f"{entry[0]}:{name}" for entry in log for name in _WATCHED]))
    contents = [{name: next(ids) for name in _WATCHED} for _ in log]
    stored = sorted({each[RECORD_NAME] for each in contents} - {""})
    records = dict(zip(stored, map(_sound_record, git.blobs(stored)), strict=True))
    commits = (
        Commit(*entry, each, records.get(each[RECORD_NAME]))
        for entry, each in zip(log, contents, strict=True)
    )
    return Timeline(git, {commit.id: commit for commit in commits})


def _sound_record(content: bytes) -> Record | None:
    try:
        return parse_record(content)
    except (ValueError, NewerFormat):
        return None
