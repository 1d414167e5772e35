"""Checking the record against the history, in which cardwright commits each change to it.

The history is replayed a commit at a time, with the working tree last. A change that a command, a
merge or a revert could have made is accepted. Any other is left out of the audited record.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.support.errors import CannotVerify
from cardwright.workspace.commit_history import Commit, Timeline, read_timeline
from cardwright.workspace.layout import RECORD_NAME
from cardwright.workspace.record import CatchUp, DropRecord, Record
from cardwright.workspace.record_file import DamagedRecord, read_record
from cardwright.workspace.recorded_commits import locate
from cardwright.workspace.trees import changed_paths, commit_tree, working_tree

# The subject of the commit in which a command undoes an edit that had been committed.
CORRECTION = "Put the record right"


@dataclass(frozen=True)
class _Version:
    """The record at one commit, as it was written and as the history bears it out."""

    commit: Commit
    written: Record
    audited: Record


def audited_record(root: Path) -> tuple[Record, list[str]]:
    """The record as the history bears it out, and a sentence for each way the file differs.

    With no history to go by, it is the file's. Raises DamagedRecord if neither has a sound record.
    """
    written, damage = None, None
    try:
        written = read_record(root)
    except DamagedRecord as error:
        damage = error
    try:
        timeline = read_timeline(root)
        latest = _replay(timeline, written)
    except CannotVerify:
        latest = None
    if latest is None:
        if written is None:
            raise damage or AssertionError
        return written, []

    record = deepcopy(latest.audited)
    if written is None:
        found = [f"{RECORD_NAME} is missing or damaged, so the copy in the history was used."]
    else:
        found = list(_discrepancies(written, record))
    # Reverting the commit that says so is no edit, but the answer has been seen all the same.
    for commit in timeline.commits.values():
        for number, drop in commit.record.drops.items() if commit.record else ():
            if drop.answer_used and number in record.drops:
                record.drops[number].answer_used = True
    return record, found


def corrected_edits(root: Path) -> list[str]:
    """A sentence for each committed edit of the record that a command has since undone."""
    try:
        commits = read_timeline(root).commits.values()
    except CannotVerify:
        return []
    return [
        f"{RECORD_NAME} contradicted the history, until commit {each.id[:10]} put it right."
        for each in commits
        if each.subject == CORRECTION
    ]


def _replay(timeline: Timeline, written: Record | None) -> _Version | None:
    commits = list(timeline.commits.values())
    if not commits:
        return None
    on_disk = Commit("", (commits[-1].id,), "", commits[-1].contents, written)
    versions: dict[str, _Version] = {}
    for commit in (*commits, on_disk):
        parents = [versions[each] for each in commit.parents if each in versions]
        if commit.record is None:
            if parents:
                versions[commit.id] = parents[0]
        elif not parents:
            versions[commit.id] = _Version(commit, commit.record, commit.record)
        elif len(parents) == 1 and parents[0].written == commit.record:
            versions[commit.id] = replace(parents[0], commit=commit)
        else:
            audited = _Step(timeline, commit, commit.record, parents).audited()
            versions[commit.id] = _Version(commit, commit.record, audited)
    return versions.get(on_disk.id)


@dataclass(frozen=True)
class _Step:
    """One commit's change to the record."""

    timeline: Timeline
    commit: Commit
    written: Record
    parents: list[_Version]

    def audited(self) -> Record:
        written, old = self.written, self.parents[0].audited
        drops = {number: self._drop(number) for number in sorted({*old.drops, *written.drops})}
        caught_up = self._catch_ups()
        record = replace(
            written,
            drops={number: drop for number, drop in drops.items() if drop is not None},
            caught_up=caught_up,
            undone_catch_ups=[
                each
                for each in written.undone_catch_ups
                if each.own_engine not in {kept.own_engine for kept in caught_up}
            ],
        )
        has_undone = any(each not in caught_up for each in old.caught_up)
        if written.current_module < old.current_module and not (has_undone or self._goes_back):
            record.current_module, record.module_start = old.current_module, old.module_start
            record.handed_out = old.handed_out
        named = record.commits
        known = {each: ids for each, ids in old.fingerprints.items() if each in named}
        record.fingerprints = written.fingerprints | known
        return record

    @property
    def _goes_back(self) -> bool:
        """Whether this is a merge or a revert, or takes the course's files back as well."""
        parent = self.parents[0]
        withdraws = parent.written.handed_out.keys() - self.written.handed_out.keys()
        return (
            len(self.parents) > 1
            or self.commit.subject.lower().startswith(("revert", "reapply"))
            or (bool(withdraws) and self.commit.differs(parent.commit, "course"))
        )

    def _drop(self, number: int) -> DropRecord | None:
        new = self.written.drops.get(number)
        for parent in self.parents:
            if parent.written.drops.get(number) == new:
                return parent.audited.drops.get(number)
        old = self.parents[0].audited.drops.get(number)
        if new == old or (self._goes_back and (new is None or self._was_once(number, new))):
            return new
        if new is None:
            return old
        old = old or DropRecord()
        drop = replace(
            new,
            answer_used=old.answer_used or new.answer_used,
            restarts=max(old.restarts, new.restarts),
        )
        if not self._may_change_base(number, old, new):
            drop.base = old.base
        is_same_try = drop.base == old.base or self._is_renamed(old.base, drop.base)
        old_end = old.end if is_same_try else None
        if drop.base is None or not self._may_change_end(number, old_end, new):
            drop.end = old_end
        if old_end is not None:
            drop.engine_changed = old.engine_changed
        return drop

    def _was_once(self, number: int, drop: DropRecord) -> bool:
        earlier = (self.timeline.commits[each] for each in self.timeline.ancestors(self.commit))
        return any(each.record and each.record.drops.get(number) == drop for each in earlier)

    def _may_change_base(self, number: int, old: DropRecord, new: DropRecord) -> bool:
        if new.base == old.base or self._is_renamed(old.base, new.base):
            return True
        is_reopened = old.end not in (None, new.end) and not self._has_a_card(old)
        is_new_try = is_reopened or new.restarts > old.restarts
        if new.base is None:
            return is_new_try
        if (base := self._ancestor(new.base)) is None:  # Rewritten, and perhaps squashed.
            return old.base is None or is_new_try
        then = base.record.drops.get(number) if base.record else None
        return old.base is None and then is not None and then.base is None

    def _has_a_card(self, drop: DropRecord) -> bool:
        """Whether a finished drop is known to have one, so that only a restart opens it again."""
        base, end = (self._ancestor(each) if each else None for each in (drop.base, drop.end))
        if base is None or end is None:
            return False
        before, after = (commit_tree(self.timeline.git, each.id, "cards") for each in (base, end))
        return bool(after.entries.keys() - before.entries.keys())

    def _may_change_end(self, number: int, old: str | None, new: DropRecord) -> bool:
        if new.end == old or self._is_renamed(old, new.end):
            return True
        if old is not None or new.end is None:
            return False
        if new.base in self.written.fingerprints and new.end not in self.written.fingerprints:
            return False
        if (end := self._ancestor(new.end)) is None:
            return True
        then = end.record.drops.get(number) if end.record else None
        return then is not None and then.is_open

    def _is_renamed(self, old: str | None, new: str | None) -> bool:
        """Whether `new` is only the hash that a rebase gave to `old`."""
        if old is None or new is None:
            return False
        found = locate(self.timeline, self.parents[0].audited, old)
        return found is not None and found.id.startswith(new)

    def _ancestor(self, recorded: str) -> Commit | None:
        found = self.timeline.find(recorded)
        return found if found and found.id in self.timeline.ancestors(self.commit) else None

    def _catch_ups(self) -> list[CatchUp]:
        listed = [each.own_engine for each in self.written.caught_up]
        kept: dict[str, CatchUp] = {}
        for parent in self.parents:
            gone = []
            for each in parent.audited.caught_up:
                if each.own_engine not in listed:
                    gone.append(each)
                    if self._is_undone(gone, parent):
                        continue
                kept.setdefault(each.own_engine, each)

        before = {each.own_engine for p in self.parents for each in p.written.caught_up}
        # A new one goes last, and takes no other's place.
        if not before & kept.keys() - set(listed):
            known = [at for at, each in enumerate(listed) if each in kept]
            for each in self.written.caught_up[max(known, default=-1) + 1 :]:
                if each.own_engine not in before:
                    kept[each.own_engine] = each
        return list(kept.values())

    def _is_undone(self, gone: list[CatchUp], parent: _Version) -> bool:
        """Whether the engine went back from the last of these, or from an earlier one with it."""
        catch_up = gone[-1]
        if any(catch_up in each.audited.undone_catch_ups for each in self.parents):
            return True
        # A squash may hold later work beside an undo, and a merge may hold anything.
        may_hold_more = catch_up in parent.written.caught_up and (
            catch_up in self.written.undone_catch_ups or len(self.parents) > 1
        )
        git = self.timeline.git
        before = commit_tree(git, parent.commit.id, "src")
        now = self.commit.id
        after = commit_tree(git, now, "src") if now else working_tree(git, "src")
        changed = set(changed_paths(before, after, "src"))
        for each in gone:
            if (saved := locate(self.timeline, parent.audited, each.own_engine)) is None:
                # With no saved engine to compare, the reference's own page must have gone.
                if "src/TOUR.md" in changed and (may_hold_more or self._goes_back):
                    return True
                continue
            own = commit_tree(git, saved.id, "src")
            not_own = set(changed_paths(own, before, "src"))
            back = not_own & changed
            if not may_hold_more:
                back -= set(changed_paths(own, after, "src"))
            if not not_own or len(back) > len(not_own) / 2:
                return True
        return False


def _discrepancies(written: Record, audited: Record) -> Iterator[str]:
    for each in audited.caught_up:
        if each not in written.caught_up:
            yield (
                f"The history shows a catch-up to module {each.module:02d} that was not undone, "
                f"and {RECORD_NAME} leaves it out or has changed it."
            )
    if len(written.caught_up) > len(audited.caught_up):
        yield f"{RECORD_NAME} lists a catch-up that the history does not show."
    elif written.caught_up != audited.caught_up and all(
        each in written.caught_up for each in audited.caught_up
    ):
        yield f"{RECORD_NAME} lists the catch-ups in another order than the history."
    for number, drop in audited.drops.items():
        name, said = f"drop {number:02d}", written.drops.get(number)
        if said is None:
            yield f"The history shows {name}, and {RECORD_NAME} leaves it out."
            continue
        if said.base != drop.base:
            yield f"The base of {name} in {RECORD_NAME} is not the one that the history shows."
        if said.end != drop.end or said.engine_changed not in (None, drop.engine_changed):
            yield f"The end of {name} in {RECORD_NAME} is not the one that the history shows."
        if drop.answer_used and not said.answer_used:
            yield f"The history shows that {name} used the answer, and {RECORD_NAME} does not."
        if said.restarts < drop.restarts:
            yield f"The history shows more restarts of {name} than {RECORD_NAME} does."
    if written.current_module != audited.current_module:
        yield (
            f"The history has reached module {audited.current_module:02d}, and {RECORD_NAME} "
            f"says {written.current_module:02d}."
        )
