"""The way back from a failed drop: return the engine to its base, and lose nothing doing it."""

import json
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.workspace.expansion.changes import changed_paths, offences
from cardwright.workspace.expansion.span import find_span
from cardwright.workspace.locate import Workspace

FORMAT = 1
_MANIFEST = "paths.json"


def put_back(workspace: Workspace) -> tuple[list[str], Path | None]:
    """Make each offending file what it was at the base. Gives them, and where they are kept."""
    span = find_span(workspace.root, None, None)
    if span.end is not None:
        raise BadInput(
            f"Drop {span.module.label} is finished, so changing files cannot change its verdict.",
            f"Do it again with `cardwright drop {span.module.label} --restart`.",
        )
    before, after = span.trees()
    found = offences(before, after, changed_paths(before, after))
    paths = sorted({path for each in found for path in (each.path, each.renamed_from) if path})
    if not paths:
        return [], None
    originals = [path for path in paths if path in before.entries]
    if odd := [path for path in originals if before.entries[path].kind != "file"]:
        raise BadInput(
            f"At the base, {odd[0]} was a {before.entries[odd[0]].kind}, which only git can make.",
            f"Move yours away, then run `git restore --source={span.base[:12]} -- {odd[0]}`.",
        )
    shelf = _shelve(workspace, paths)
    before.export(originals, workspace.root)
    return paths, shelf


def undo_put_back(workspace: Workspace) -> tuple[list[str], Path]:
    """Bring back the latest files that were put aside, and put aside what they replace."""
    if not (shelves := _shelves(workspace)):
        raise BadInput("There is nothing to undo: `cardwright put-back` has not been run here.")
    latest = shelves[-1]
    manifest = json.loads((latest / _MANIFEST).read_bytes())
    if manifest["format"] != FORMAT:
        raise BadInput(f"{latest} was made by a newer cardwright.", "Upgrade cardwright.")
    paths: list[str] = manifest["paths"]
    shelf = _shelve(workspace, paths)
    _move(paths, latest / "files", workspace.root)
    return paths, shelf


def _shelves(workspace: Workspace) -> list[Path]:
    manifests = workspace.local_state.glob(f"put-back/[0-9][0-9][0-9][0-9]/{_MANIFEST}")
    return sorted(manifest.parent for manifest in manifests)


def _shelve(workspace: Workspace, paths: list[str]) -> Path:
    # Moving keeps links, nested repositories and ignored files, where a commit would not.
    number = max((int(shelf.name) for shelf in _shelves(workspace)), default=0) + 1
    shelf = workspace.local_state / "put-back" / f"{number:04d}"
    shelf.mkdir(parents=True, exist_ok=True)
    (shelf / _MANIFEST).write_bytes(json.dumps({"format": FORMAT, "paths": paths}).encode())
    _move(paths, workspace.root, shelf / "files")
    return shelf / "files"


def _move(paths: list[str], source: Path, target: Path) -> None:
    # Parents sort first, so a link to a folder is gone before any path could lead through it.
    for path in paths:
        if not ((source / path).is_symlink() or (source / path).exists()):
            continue
        try:
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (source / path).rename(target / path)
        except OSError as error:
            raise BadInput(
                f"{source / path} cannot be moved to {target / path}: {error.strerror}.",
                "Close any program that has it open, or move it by hand.",
            ) from None
