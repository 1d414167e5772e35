"""`put-back`: returning the engine to an open drop's base, and losing nothing in doing it."""

from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.text import name_some
from cardwright.support.trees import FileData, read_file
from cardwright.support.versioned import read_versioned
from cardwright.workspace.change import Change, changing
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.layout import Workspace, is_inside
from cardwright.workspace.report import Advice, Report
from cardwright.workspace.trees import changed_paths, commit_tree, is_ignore_file

# `--undo` finds its work by these, so it needs nothing but the history.
_PUT_BACK, _UNDO = "Put the engine back to the drop's base", "Undo put-back"
_SHELF_FORMAT = 1


def put_back(workspace: Workspace) -> Report:
    with changing(workspace) as change:
        change.report.next_step = Advice("Carry on with the drop:", "cardwright expansion-check")
        span = find_span(workspace.root, None, None)
        if span.end is not None:
            raise BadInput(
                f"Drop {span.module.label} is finished, so changing files cannot change its "
                "verdict.",
                f"Do it again with `cardwright drop {span.module.label} --restart`.",
            )
        before, after = span.trees()
        if paths := changed_paths(before, after, "src"):
            files = before.read([path for path in paths if path in before.entries])
            _swap(change, dict.fromkeys(paths) | files, _PUT_BACK, "As at the drop's base")
        else:
            change.report.done.append("The engine is already as it was at the base.")
    return change.report


def undo_put_back(workspace: Workspace) -> Report:
    """Brings back what the latest `put-back`, or `put-back --undo`, replaced."""
    with changing(workspace) as change:
        swaps = (each for each in reversed(change.git.log()) if each[2] in (_PUT_BACK, _UNDO))
        commit, parents, _ = next(swaps, ("", (), ""))
        shelves = sorted(workspace.local_state.glob("put-back/[0-9][0-9][0-9][0-9]/paths.json"))
        if parents:
            before, after = (commit_tree(change.git, each) for each in (parents[0], commit))
            paths = {*before.entries, *after.entries}
            paths = {p for p in paths if before.entries.get(p) != after.entries.get(p)}
            files = dict.fromkeys(paths) | before.read(paths & before.entries.keys())
        elif shelves:
            files = _shelved_files(shelves[-1])
        else:
            raise BadInput("There is nothing to undo: `cardwright put-back` has not been run here.")
        _swap(change, files, _UNDO, "As before", ours=bool(parents))
        if shelves:
            folder = shelves[-1].parents[1]
            change.report.done.append(f"What an earlier cardwright put aside is still in {folder}.")
    return change.report


def _swap(
    change: Change, files: dict[str, FileData | None], message: str, said: str, ours: bool = True
) -> None:
    paths = sorted(path for path in change.not_ignored(files) if not is_ignore_file(path))
    saved = change.write({path: files[path] for path in paths}, ours=ours)
    change.commit(message)
    if paths:
        change.report.done.append(f"{said}: {name_some(paths)}.")
        way_back = f"What was there is saved in commit {saved[:7]}. To swap back:"
        change.report.ways_back.append(Advice(way_back, "cardwright put-back --undo"))
    if left := sorted(files.keys() - {*paths}):
        change.report.done.append(
            f"Left alone, since git ignores it or it says what to ignore: {name_some(left)}."
        )


def _shelved_files(manifest: Path) -> dict[str, FileData | None]:
    """Version 0.1 moved files to a numbered folder, and listed them there."""
    paths = (read_versioned(manifest, _SHELF_FORMAT) or {}).get("paths")
    if not isinstance(paths, list):
        raise BadInput(
            f"{manifest} is damaged.", f"Your files are in {manifest.parent}: copy them by hand."
        )
    shelf = manifest.with_name("files")
    return {path: read_file(shelf, path) for path in map(str, paths) if is_inside(path)}
