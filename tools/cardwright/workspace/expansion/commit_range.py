"""Which drop to judge, and between which two states of the workspace."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.modules import Module, find_module
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.git import GitReader
from cardwright.workspace.audit import audited_record
from cardwright.workspace.commit_history import fingerprint, read_timeline
from cardwright.workspace.expansion.changes import Offence, offences
from cardwright.workspace.record import DropRecord, Record
from cardwright.workspace.record_file import DamagedRecord
from cardwright.workspace.recorded_commits import current_commit, redo_drop
from cardwright.workspace.trees import Tree, commit_tree, working_tree

_JUDGED = ("src", "cards", "tests")


@dataclass(frozen=True)
class Span:
    git: GitReader
    module: Module
    record: Record
    base: str
    # None while the drop is open.
    end: str | None
    # False if the caller named another commit as the base.
    is_recorded: bool

    @property
    def drop(self) -> DropRecord:
        return self.record.drops.get(self.module.number, DropRecord())

    @property
    def seed(self) -> str:
        """The twin's seed: the base's hash as it was recorded, which no rebase changes."""
        return self.drop.base if self.is_recorded and self.drop.base else self.base

    @property
    def repair(self) -> str:
        return redo_drop(self.record, self.module.number)

    def trees(self) -> tuple[Tree, Tree]:
        before = commit_tree(self.git, self.base, *_JUDGED)
        if self.end is None:
            return before, working_tree(self.git, *_JUDGED)
        return before, commit_tree(self.git, self.end, *_JUDGED)

    def engine_edits(self, before: Tree, after: Tree) -> list[Offence]:
        """What was changed in the engine during the drop, whatever a rewrite did afterwards."""
        found = offences(before, after)
        drop = self.drop
        if not (self.is_recorded and self.end and drop.end):
            return found
        if drop.engine_changed and not found:
            raise CannotVerify(
                f"The engine was changed during drop {self.module.label}, and a rewrite of the "
                "history has hidden how.",
                self.repair,
            )
        if self.end.startswith(drop.end):
            return found
        if drop.engine_changed is False:
            return []  # They came from the commits that the drop was rebased on.
        if found and drop.engine_changed is None and self._may_come_from_upstream():
            raise CannotVerify(
                f"The end of drop {self.module.label} was rebased, and the history does not say "
                "whether the engine changed during the drop or in the rebase.",
                self.repair,
            )
        return found

    def has_original_engine(self) -> bool:
        """False if a rebase is known to have changed the engine of a finished drop's base."""
        recorded = self.record.fingerprints.get(self.seed, {}).get("src")
        now = fingerprint(self.git, self.base, ["src"])["src"]
        return self.end is None or recorded in (None, now)

    def _may_come_from_upstream(self) -> bool:
        """A rebase puts other commits after a base that stayed, but never into the end itself."""
        before_end, at_end = self.git.object_ids([f"{self.end}^:src", f"{self.end}:src"])
        return self.base.startswith(self.seed) and before_end == at_end


def find_span(
    root: Path, module: int | None, base: str | None, record: Record | None = None
) -> Span:
    """A caller that has the audited `record` already can save the audit."""
    if not root.is_dir():
        raise BadInput(f"There is no folder {root}.", "Name the workspace's top folder.")
    git = read_timeline(root).git
    given = None if base is None else given_commit(git, base)
    try:
        record = record or audited_record(root)[0]
    except DamagedRecord as error:
        if module is None or given is None:
            raise CannotVerify(error.cause, error.fix) from None
        record = Record()
    number = _drop_meant(record, given) if module is None else module
    drop = record.drops.get(number, DropRecord())
    is_recorded = given is None or bool(drop.base and given.startswith(drop.base))
    if given is None or is_recorded:
        start = current_commit(root, record, _recorded_base(drop, number))
    else:
        start = given
    end = None if drop.end is None else current_commit(root, record, drop.end)
    if not git.is_ancestor(start, end or "HEAD"):
        raise CannotVerify(
            f"Commit {start[:10]} is not an ancestor of {f'commit {end[:10]}' if end else 'HEAD'}.",
            redo_drop(record, number)
            if is_recorded
            else "Switch to the branch on which the drop was done, or name no commit.",
        )
    return Span(git, find_module(number), record, start, end, is_recorded)


def given_commit(git: GitReader, name: str) -> str:
    if found := git.resolve(name):
        return found
    fix = "Look for it with `git log --oneline`, or name no commit."
    if git.is_shallow():
        fix = "This is a shallow clone. Fetch the rest with `git fetch --unshallow`."
    raise CannotVerify(f"This repository has no commit {name!r}.", fix)


def _drop_meant(record: Record, base: str | None) -> int:
    """The drop with that base, or else the open one, or else the latest."""
    with_that_base = [n for n, drop in record.drops.items() if base and drop.base == base]
    if with_that_base:
        return with_that_base[0]
    if record.open_drop is not None:
        return record.open_drop
    return record.current_module if base else max(record.drops, default=record.current_module)


def _recorded_base(drop: DropRecord, number: int) -> str:
    if drop.base is None:
        state = "was restarted and has no new base yet" if drop.restarts else "has not been opened"
        raise CannotVerify(
            f"Drop {number:02d} {state}, so there is no commit to compare with.",
            f"Take a base with `cardwright drop {number:02d}`.",
        )
    return drop.base
