"""Turn a hand-in into a workspace of the grader's own, which it may run and change."""

import hashlib
import os
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cardwright.grading.intake.entries import RefusedHandIn, is_archive
from cardwright.grading.intake.hand_in import HandIn, Upload, looks_like_workspace
from cardwright.grading.intake.repository import commits, last_commit_time, restore_history
from cardwright.grading.intake.unpack import UnpackQuota, unpack
from cardwright.grading.submission import take_enclosures
from cardwright.support.errors import BadInput, CardwrightError
from cardwright.support.text import name_some
from cardwright.support.trees import work_files
from cardwright.workspace.record_file import read_record

_DEEPEST_ARCHIVE = 3


@dataclass(frozen=True)
class PrivateCopy:
    root: Path
    upload: Upload
    # Equal for equal work and history, however it was packed.
    digest: str
    # When `submit` ran, or else the last commit; by the student's own clock.
    finished_at: datetime | None
    notes: tuple[str, ...]
    # The digest, the last commit, and the commits that the record names.
    work_ids: tuple[str, ...]
    # The files that could not keep their names on this system.
    misnamed: tuple[str, ...] = ()


def make_private_copy(hand_in: HandIn, scratch: Path, megabytes: float) -> PrivateCopy:
    """Unpack the latest upload that holds a workspace under `scratch`, or raise RefusedHandIn."""
    for upload in hand_in.uploads:
        if upload.refusal:
            raise RefusedHandIn(upload.refusal)
        if not (upload.path.is_dir() or is_archive(upload.path.name)):
            continue
        folder = Path(tempfile.mkdtemp(dir=scratch))
        quota = UnpackQuota(megabytes)
        unpack(upload.path, folder, quota)
        if found := _workspaces_in(folder, quota, _DEEPEST_ARCHIVE):
            copy = _prepare(hand_in, upload, folder, found, scratch)
            return _noting(copy, (*upload.misnamed, *quota.misnamed))
    raise RefusedHandIn(
        "It holds no workspace: no folder in it has cardwright.json or src/harness.py."
    )


def continues_work(hand_in: HandIn, work_ids: Collection[str], megabytes: float) -> bool:
    """Whether a hand-in is the work that had those ids, or has grown from it."""
    with tempfile.TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        try:
            copy = make_private_copy(hand_in, Path(scratch), megabytes)
        except (RefusedHandIn, CardwrightError, OSError):
            return False  # Grading it will say what is wrong.
        return not {*copy.work_ids, *commits(copy.root)}.isdisjoint(work_ids)


def _workspaces_in(folder: Path, quota: UnpackQuota, depth: int) -> list[Path]:
    """The outermost workspaces. Archives outside them are unpacked where they lie."""
    found = []
    for parent, folders, files in os.walk(folder):
        if looks_like_workspace(Path(parent)):
            found.append(Path(parent))
            folders.clear()
            continue
        for archive in (Path(parent, name) for name in files if depth and is_archive(name)):
            packed = archive.rename(Path(tempfile.mkdtemp(dir=folder.parent), archive.name))
            unpack(packed, archive, quota)
            found += _workspaces_in(archive, quota, depth - 1)
    return found


def _prepare(
    hand_in: HandIn, upload: Upload, folder: Path, found: list[Path], scratch: Path
) -> PrivateCopy:
    notes = []
    root = max(found, key=_progress)
    if len(hand_in.uploads) > 1:
        notes.append(f"Of {len(hand_in.uploads)} uploads, {upload.name} was graded.")
    if len(found) > 1:
        notes.append(
            f"Of {len(found)} workspaces, {root.relative_to(folder).as_posix()} was graded: "
            "it is the furthest along, or the last edited."
        )
    enclosures = take_enclosures(root, Path(tempfile.mkdtemp(dir=scratch)))
    if problem := restore_history(root, enclosures):
        notes.append(problem)
    finished_at = enclosures.submitted_at or last_commit_time(root)
    digest = _digest(root)
    work_ids = digest, *commits(root, "-1"), *_recorded_commits(root)
    return PrivateCopy(root, upload, digest, finished_at, tuple(notes), work_ids)


def _recorded_commits(root: Path) -> list[str]:
    try:
        return sorted(read_record(root).commits)
    except BadInput:
        return []


def _noting(copy: PrivateCopy, misnamed: tuple[str, ...]) -> PrivateCopy:
    if not misnamed:
        return copy
    names = name_some([name if len(name) < 100 else f"{name[:97]}..." for name in misnamed])
    note = f"Renamed or left out, since the grader's system cannot hold the name: {names}."
    return replace(copy, notes=(*copy.notes, note), misnamed=misnamed)


def _progress(root: Path) -> tuple[int, float, int, str]:
    try:
        module = read_record(root).current_module
    except BadInput:
        module = 0
    edited = max(((root / path).lstat().st_mtime for path in work_files(root)), default=0.0)
    return module, edited, -len(root.parts), str(root)


def _digest(root: Path) -> str:
    """Objects in git are named by their content, so their names and sizes stand for them."""
    digest = hashlib.sha256()
    for parent, folders, files in os.walk(root):
        folders.sort()
        above = Path(parent).relative_to(root).as_posix()
        for name in sorted(files + folders):
            path = Path(parent, name)
            if path.is_symlink():
                content = os.fsencode(os.readlink(path))
            elif path.is_dir() or (above, name) in ((".git", "config"), (".git", "index")):
                continue
            elif above.startswith(".git/objects"):
                content = b"%d" % path.stat().st_size
            else:
                content = path.read_bytes()
            digest.update(os.fsencode(f"{above}/{name}\0{len(content)}\0") + content)
    return digest.hexdigest()
