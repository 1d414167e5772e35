"""Find the students in the paths that an instructor gives."""

import os
import re
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.grading.intake.entries import (
    Entry,
    RefusedHandIn,
    is_archive,
    is_ignored_name,
    read_entries,
)
from cardwright.grading.intake.file_names import valid_file_name
from cardwright.grading.intake.hand_in import HandIn, Upload, looks_like_workspace, workspace_root
from cardwright.grading.intake.identity import recognise
from cardwright.grading.intake.lms import KnownIds, LmsName, identify
from cardwright.grading.intake.results_folder import is_results_folder
from cardwright.grading.intake.unpack import UnpackQuota, write_entries
from cardwright.grading.lms.names import compact_name
from cardwright.support.errors import BadInput

_CANVAS_DOWNLOAD = re.compile(r"submissions\W*\d*\W*\.zip")


@dataclass
class Roster:
    hand_ins: list[HandIn] = field(default_factory=list)
    # Loose files that belong to no student, listed so that none is passed over in silence.
    ignored: list[str] = field(default_factory=list)


def find_hand_ins(
    paths: Sequence[Path],
    scratch: Path,
    megabytes: float,
    out: Path | None = None,
    known: KnownIds | None = None,
) -> Roster:
    """One hand-in for each student, sorted by name. Bulk archives are split under `scratch`."""
    finder = _Finder(scratch, megabytes, out.resolve() if out else None, known or {})
    found = {}
    for path in paths:
        if not path.exists():
            raise BadInput(f"{path} does not exist.", "Give a workspace, a folder or an archive.")
        try:
            found[path.resolve()] = list(finder.in_argument(path))
        except PermissionError as error:
            raise BadInput(f"{error.filename} cannot be read.", "Make it readable.") from None
    if len(found) > 1 and all(len(each) <= 1 for each in found.values()):
        # `grade hand-ins/*`: each folder is a student's, whatever it has inside.
        for path in paths:
            if path.is_dir() and not any(each.lms for each in found[path.resolve()]):
                found[path.resolve()] = finder.as_one_student(path)
    uploads = [upload for each in found.values() for upload in each]
    hand_ins = recognise(_group_by_student(uploads), {}).hand_ins
    if not hand_ins:
        raise BadInput(
            f"There are no hand-ins in {', '.join(map(str, paths))}.",
            "Give workspaces, zip or tar archives of them, or a folder that holds those.",
        )
    return Roster(hand_ins, finder.ignored)


class _Finder:
    def __init__(self, scratch: Path, megabytes: float, out: Path | None, known: KnownIds) -> None:
        self._known = known
        self._owners: dict[Path, dict[str, LmsName]] = {}
        self._scratch = scratch
        self._out = out
        self._megabytes = megabytes
        self.ignored: list[str] = []

    def in_argument(self, path: Path) -> Iterator[Upload]:
        upload = self._upload(path.resolve(), str(path))
        if self._is_results(path):
            return
        if upload.lms or looks_like_workspace(path):
            yield upload
        elif path.is_dir():
            yield from self._in_class_folder(path, str(path))
        elif is_archive(path.name):
            yield from self._in_archive(upload, any_class=True)
        else:
            self.ignored.append(str(path))

    def as_one_student(self, folder: Path) -> list[Upload]:
        return [] if self._is_results(folder) else [self._upload(folder.resolve(), str(folder))]

    def _is_results(self, path: Path) -> bool:
        return is_results_folder(path) or path.resolve() == self._out

    def _in_class_folder(self, folder: Path, origin: str) -> Iterator[Upload]:
        children = [
            self._upload(child.absolute(), str(Path(origin, child.name)))
            for child in sorted(folder.iterdir())
            if not _is_hidden(child.name) and not self._is_results(child)
        ]
        for child in children:
            path = child.path
            if child.lms or looks_like_workspace(path):
                yield child
            elif path.is_dir() and self._holds_a_class(path, alone=len(children) == 1):
                yield from self._in_class_folder(path, child.origin)
            elif path.is_dir():
                yield child
            elif is_archive(path.name):
                yield from self._in_archive(child, any_class=len(children) == 1)
            elif path.suffix.lower() in (".rar", ".7z"):
                yield replace(child, refusal=f"{path.name} is not a zip or tar archive.")
            else:
                self.ignored.append(child.origin)

    def _in_archive(self, archive: Upload, *, any_class: bool) -> list[Upload]:
        """An archive is one student's, unless it is a bulk download or holds several hand-ins."""
        try:
            with read_entries(archive.path) as entries:
                groups = _top_level(entries)
                files = {name for name, group in groups.items() if len(group[0].parts) == 1}
                is_download = _CANVAS_DOWNLOAD.fullmatch(archive.name) is not None
                owners = identify(
                    files, groups.keys() - files, self._known, is_download=is_download
                )
                if owners or (any_class and _are_several_hand_ins(groups)):
                    return list(self._split(groups, owners, archive.origin))
        except RefusedHandIn as refusal:
            return [replace(archive, refusal=str(refusal))]
        return [archive]

    def _split(
        self, groups: dict[str, list[Entry]], owners: dict[str, LmsName], origin: str
    ) -> Iterator[Upload]:
        for name, entries in groups.items():
            is_folder, where = len(entries[0].parts) > 1, str(Path(origin, name))
            lms = owners.get(name)
            if not (lms or is_folder or is_archive(name)) or not _is_file_name(name):
                self.ignored.append(f"{origin}: {entries[0].name}")
                continue
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            upload = Upload(folder / valid_file_name(name), where, lms, name_in_archive=name)
            quota = UnpackQuota(self._megabytes)
            inside = [replace(each, parts=each.parts[1:]) for each in entries if each.parts[1:]]
            try:
                target = upload.path if is_folder else folder
                write_entries(inside or entries, target, quota)
            except RefusedHandIn as refusal:
                upload = replace(upload, refusal=str(refusal))
            yield replace(upload, misnamed=tuple(quota.misnamed) if is_folder else ())

    def _upload(self, path: Path, origin: str) -> Upload:
        """What lies beside it says whether its name is an LMS's, even if it is given alone."""
        if path.parent not in self._owners:
            try:
                beside = [each for each in path.parent.iterdir() if not _is_hidden(each.name)]
                beside = [each for each in beside if not self._is_results(each)]
            except OSError:
                beside = [path]
            names = {unicodedata.normalize("NFC", e.name): os.path.isdir(e) for e in beside}
            folders = {name for name, is_folder in names.items() if is_folder}
            self._owners[path.parent] = identify(names.keys() - folders, folders, self._known)
        upload = Upload(path, origin)
        return replace(upload, lms=self._owners[path.parent].get(upload.name))

    def _holds_a_class(self, folder: Path, *, alone: bool) -> bool:
        """Whether a folder is an unpacked download, rather than one student's wrapping."""
        try:
            inside = [self._upload(e, "") for e in folder.iterdir() if not _is_hidden(e.name)]
        except OSError:
            return False
        several = (
            sum(looks_like_workspace(each.path) or is_archive(each.name) for each in inside) > 1
        )
        return any(each.lms for each in inside) or (alone and several)


def _is_file_name(name: str) -> bool:
    return name not in ("", "..") and name[1:] != ":" and "\0" not in name


def _is_hidden(name: str) -> bool:
    return is_ignored_name(name) or (name.startswith(".") and name != "..")


def _top_level(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Entries by their first name, under any folders that wrap them all. A workspace has none."""
    while not any(workspace_root(entry.parts) == () for entry in entries):
        groups = defaultdict(list)
        for entry in entries:
            if not _is_hidden(entry.parts[0]):
                groups[entry.parts[0]].append(entry)
        if len(groups) != 1:
            return groups
        [(name, entries)] = groups.items()
        if identify([], [name], {}) or any(len(entry.parts) == 1 for entry in entries):
            return groups
        entries = [replace(entry, parts=entry.parts[1:]) for entry in entries]
    return {}


def _are_several_hand_ins(groups: dict[str, list[Entry]]) -> bool:
    def is_work(entry: Entry) -> bool:
        return not entry.escapes and (
            workspace_root(entry.parts) is not None or is_archive(entry.name)
        )

    return sum(any(map(is_work, entries)) for entries in groups.values()) > 1


def _group_by_student(uploads: Iterable[Upload]) -> list[HandIn]:
    """Only an id and a name together show that two uploads are one student's."""
    groups: dict[object, list[Upload]] = defaultdict(list)
    for upload in uploads:
        lms = upload.lms
        key = (
            (lms.service, lms.id, compact_name(lms.name)) if lms else os.path.realpath(upload.path)
        )
        groups[key].append(upload)
    for group in groups.values():
        group.sort(key=lambda each: each.lms.upload if each.lms else 0, reverse=True)
    return [HandIn(group[0].student, tuple(group)) for group in groups.values()]
