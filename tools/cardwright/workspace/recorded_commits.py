"""Finding the commits that the record names, in a history that may have been rewritten.

A rebase gives commits new hashes, but leaves the old ones in the record's text. cardwright writes
each hash in the commit right after the one that it names, so the first commit to hold a hash still
marks the place. After a squash only the content can tell, and the record keeps its fingerprint.
"""

from collections.abc import Iterator
from pathlib import Path

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import all_modules
from cardwright.support.errors import CannotVerify
from cardwright.support.git import GitReader
from cardwright.workspace.commit_history import Commit, Timeline, read_timeline
from cardwright.workspace.layout import RECORD_NAME
from cardwright.workspace.record import CatchUp, Record


def current_commit(root: Path, record: Record, recorded: str) -> str:
    """The ancestor of HEAD that holds the work which a hash in the record stands for.

    `recorded` is a drop's base or end, a catch-up's `own_engine` or `previous_start`, or
    `module_start`. If that work is gone, raises CannotVerify, whose `fix` is the repair.
    """
    timeline = read_timeline(root)
    if found := locate(timeline, record, recorded):
        return found.id
    raise lost_commit(timeline.git, record, recorded)


def lost_engines(root: Path, record: Record) -> list[CannotVerify]:
    """One error, with its repair, for each catch-up whose saved engine a grader would not find."""
    if not (saved := [catch_up.own_engine for catch_up in record.caught_up]):
        return []
    try:
        timeline = read_timeline(root)
        lost = [each for each in saved if locate(timeline, record, each) is None]
        return [lost_commit(timeline.git, record, each) for each in lost]
    except CannotVerify as error:
        return [error]


def locate(timeline: Timeline, record: Record, recorded: str) -> Commit | None:
    if itself := timeline.find(recorded):
        return itself
    marker = _first_to_name(timeline, recorded)
    wanted = record.fingerprints.get(recorded, {})
    before = timeline.parent(marker) if marker else None
    for commit in (before, marker):
        if commit and _holds(commit, wanted):
            return commit
    if marker and before and (found := _by_place(timeline, record, recorded, marker, before)):
        return found
    return next((each for each in _nearest_first(timeline, marker) if _holds(each, wanted)), None)


def lost_commit(git: GitReader, record: Record, recorded: str) -> CannotVerify:
    """Says which work the history lacks, and how to mend that."""
    catch_up = _catch_up_saving(record, recorded)
    number = next((n for n, drop in record.drops.items() if recorded in (drop.base, drop.end)), 0)
    if number:
        state = "base" if recorded == record.drops[number].base else "end"
        work = f"the {state} of drop {number:02d}"
    elif catch_up:
        work = f"your own engine from before `catch-up {catch_up.module:02d}`"
    else:
        work = "your engine at the start of the module"
    if git.is_shallow():
        return CannotVerify(
            f"This is a shallow clone, and its history does not reach {work}.",
            f"Fetch the rest with:\n  {git.command_line('fetch', '--unshallow')}",
        )
    cause = (
        f"This branch's history no longer holds {work} (commit {recorded[:10]}), as happens "
        "after a squash."
    )
    if number:
        return CannotVerify(cause, redo_drop(record, number))
    merge = ("merge", "-s", "ours", "--allow-unrelated-histories", "-m", "Keep my own engine")
    if git.resolve(recorded):
        return CannotVerify(
            cause,
            "To bring that commit, and those before it, back into the history without changing "
            f"a file:\n  {git.command_line(*merge, recorded[:12])}",
        )
    return CannotVerify(
        cause,
        "This copy does not have that commit. Pull into the copy in which you rewrote the history, "
        "and run `cardwright status` there for the repair. If no copy has it, tell your "
        "instructor.",
    )


def redo_drop(record: Record, number: int) -> str:
    drop = f"cardwright drop {number:02d}"
    steps = [f"{drop} --restart", drop]
    if record.drops[number].end is not None:
        steps.append(f"{drop} --finish")
    return "\n  ".join(["Take the drop again, which keeps your card and costs no points:", *steps])


def _first_to_name(timeline: Timeline, recorded: str) -> Commit | None:
    seen = set()
    for commit in timeline.commits.values():
        if commit.record and (text := commit.contents[RECORD_NAME]) not in seen:
            if recorded in commit.record.commits:
                return commit
            seen.add(text)
    return None


def _holds(commit: Commit, wanted: dict[str, str]) -> bool:
    return "src" in wanted and wanted.items() <= commit.contents.items()


def _nearest_first(timeline: Timeline, marker: Commit | None) -> Iterator[Commit]:
    earlier = timeline.ancestors(marker) if marker else timeline.commits.keys()
    yield from (each for each in reversed(timeline.commits.values()) if each.id in earlier)
    yield from (each for each in timeline.commits.values() if each.id not in earlier)


def _by_place(
    timeline: Timeline, record: Record, recorded: str, marker: Commit, before: Commit
) -> Commit | None:
    """The commit before the `marker`, unless a squash has blurred which work came first."""
    catch_up = _catch_up_saving(record, recorded)
    if catch_up and marker.record and _catch_up_saving(marker.record, recorded):
        if recorded in marker.record.fingerprints:
            return None  # Its own marker was squashed into the catch-up.
        return _before_catch_up(timeline, catch_up, marker, before)
    if marker.differs(before, "src"):
        return None
    if drop := next((each for each in record.drops.values() if each.base == recorded), None):
        is_hiding = _has_absorbed_an_edit(timeline, before) or (
            drop.is_open and _follows_a_fixup(timeline.git, recorded, before)
        )
        return None if is_hiding else before
    if any(drop.end == recorded for drop in record.drops.values()):
        return _end_of_drop(timeline.git, marker, before)
    return before


def _has_absorbed_an_edit(timeline: Timeline, base: Commit) -> bool:
    """Whether the commit that opened a drop changes `src/`, which cardwright's never does."""
    earlier = timeline.parent(base)
    if earlier is None:
        return True
    is_ours = base.differs(earlier, RECORD_NAME) or base.subject.startswith("Open drop")
    return is_ours and base.differs(earlier, "src")


def _follows_a_fixup(git: GitReader, recorded: str, base: Commit) -> bool:
    """Whether a base's engine was changed by editing earlier commits, and not by a mere rebase.

    Only the copy that did the rewrite can tell, since it still has the old commits.
    """
    [old_engine] = git.object_ids([f"{recorded}:src"])
    if old_engine in ("", base.contents["src"]):
        return False
    return git.has_altered_commits(recorded, base.id, "src")


def _end_of_drop(git: GitReader, marker: Commit, before: Commit) -> Commit | None:
    if not marker.differs(before, "cards", "tests"):
        return before
    # Squashed with the card, or with later work. If it only adds files, it serves for both.
    old, new = (git.tree(commit.id, "cards", "tests") for commit in (before, marker))
    return marker if old.items() <= new.items() else None


def _before_catch_up(
    timeline: Timeline, catch_up: CatchUp, marker: Commit, before: Commit
) -> Commit | None:
    """For version 0.1, which first named the saved engine in the commit that replaced it."""
    if catch_up.previous_module < catch_up.module:
        is_whole = before.record is not None and before.record.current_module == catch_up.module
    else:
        is_whole = f"Catch up to module {catch_up.module:02d}" in marker.subject
    if not is_whole:
        return None
    # An exercise's answers went into a commit of their own, just ahead of the engine.
    earlier = timeline.parent(before)
    has_answers = any(each.exercise for each in all_modules() if each.number <= catch_up.module)
    if has_answers and earlier and not before.differs(earlier, "src"):
        return before if before.differs(marker, PRACTICE) else earlier
    return before


def _catch_up_saving(record: Record, recorded: str) -> CatchUp | None:
    catch_ups = [*record.caught_up, *record.undone_catch_ups]
    return next((each for each in catch_ups if each.own_engine == recorded), None)
