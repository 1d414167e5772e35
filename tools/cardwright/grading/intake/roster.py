"""Find the students in the paths that an instructor gives."""

import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.grading.intake.entries import (
    Entry,
    Refused,
    is_archive,
    is_litter,
    read_entries,
    without_archive_suffix,
)
from cardwright.grading.intake.hand_in import HandIn, Upload, is_workspace, workspace_root
from cardwright.grading.intake.lms import LmsName, parse_lms_name
from cardwright.grading.intake.unpack import Allowance, write_entries
from cardwright.grading.store import is_results_folder
from cardwright.support.errors import BadInput


@dataclass
class Roster:
    hand_ins: list[HandIn] = field(default_factory=list)
    # Loose files that belong to no student, listed so that none is passed over in silence.
    ignored: list[str] = field(default_factory=list)


def find_hand_ins(
    paths: Sequence[Path], scratch: Path, megabytes: float, out: Path | None = None
) -> Roster:
    """One hand-in for each student, sorted by name. Bulk archives are split under `scratch`."""
    finder = _Finder(scratch, megabytes, out.resolve() if out else None)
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
    hand_ins = _name_apart(_group_by_student(uploads))
    if not hand_ins:
        raise BadInput(
            f"There are no hand-ins in {', '.join(map(str, paths))}.",
            "Give workspaces, zip or tar archives of them, or a folder that holds those.",
        )
    return Roster(sorted(hand_ins, key=lambda each: each.student.casefold()), finder.ignored)


class _Finder:
    def __init__(self, scratch: Path, megabytes: float, out: Path | None) -> None:
        self._scratch = scratch
        self._out = out
        self._megabytes = megabytes
        self.ignored: list[str] = []

    def in_argument(self, path: Path) -> Iterator[Upload]:
        upload = _upload(path.resolve(), str(path))
        if self._is_results(path):
            return
        if upload.lms or is_workspace(path):
            yield upload
        elif path.is_dir():
            yield from self._in_class_folder(path, str(path))
        elif is_archive(path.name):
            yield from self._in_archive(upload, any_class=True)
        else:
            self.ignored.append(str(path))

    def as_one_student(self, folder: Path) -> list[Upload]:
        return [] if self._is_results(folder) else [_upload(folder.resolve(), str(folder))]

    def _is_results(self, path: Path) -> bool:
        return is_results_folder(path) or path.resolve() == self._out

    def _in_class_folder(self, folder: Path, origin: str) -> Iterator[Upload]:
        children = [
            _upload(child.absolute(), str(Path(origin, child.name)))
            for child in sorted(folder.iterdir())
            if not _is_hidden(child.name) and not self._is_results(child)
        ]
        for child in children:
            path = child.path
            if child.lms or is_workspace(path):
                yield child
            elif path.is_dir() and _holds_a_class(path, alone=len(children) == 1):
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
                named = any(_lms_name_of(name, group) for name, group in groups.items())
                if named or (any_class and _are_several_hand_ins(groups)):
                    return list(self._split(groups, archive.origin))
        except Refused as refusal:
            return [replace(archive, refusal=str(refusal))]
        return [archive]

    def _split(self, groups: dict[str, list[Entry]], origin: str) -> Iterator[Upload]:
        for name, entries in groups.items():
            is_folder, where = len(entries[0].parts) > 1, str(Path(origin, name))
            lms = _lms_name_of(name, entries)
            if not (lms or is_folder or is_archive(name)) or not _is_file_name(name):
                self.ignored.append(f"{origin}: {entries[0].name}")
                continue
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            upload = Upload(folder / name, where, lms)
            inside = [replace(each, parts=each.parts[1:]) for each in entries if each.parts[1:]]
            try:
                target = upload.path if is_folder else folder
                write_entries(inside or entries, target, Allowance(self._megabytes))
            except Refused as refusal:
                upload = replace(upload, refusal=str(refusal))
            yield upload


def _upload(path: Path, origin: str) -> Upload:
    name = unicodedata.normalize("NFC", path.name)
    return Upload(path, origin, parse_lms_name(name, is_folder=path.is_dir()))


def _lms_name_of(name: str, entries: list[Entry]) -> LmsName | None:
    return parse_lms_name(name, is_folder=len(entries[0].parts) > 1)


def _is_file_name(name: str) -> bool:
    return name not in ("", "..") and name[1:2] != ":" and "\0" not in name


def _is_hidden(name: str) -> bool:
    return is_litter(name) or (name.startswith(".") and name != "..")


def _holds_a_class(folder: Path, *, alone: bool) -> bool:
    """Whether a folder is an unpacked download, rather than one student's wrapping."""
    try:
        inside = [_upload(child, "") for child in folder.iterdir() if not _is_hidden(child.name)]
    except OSError:
        return False
    several = sum(is_workspace(each.path) or is_archive(each.path.name) for each in inside) > 1
    return any(each.lms for each in inside) or (alone and several)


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
        if _lms_name_of(name, entries) or any(len(entry.parts) == 1 for entry in entries):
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
    """Only an id can show that two uploads are one student's. A shared name cannot."""
    groups = defaultdict(list)
    for upload in uploads:
        lms = upload.lms
        groups[(lms.service, lms.id) if lms else ("", str(upload.path.resolve()))].append(upload)
    hand_ins = []
    for group in groups.values():
        group.sort(key=lambda each: each.lms.upload if each.lms else 0, reverse=True)
        latest = group[0]
        name = latest.lms.name if latest.lms else without_archive_suffix(latest.path.name)
        hand_ins.append(HandIn(unicodedata.normalize("NFC", name), tuple(group)))
    return hand_ins


def _name_apart(hand_ins: list[HandIn]) -> list[HandIn]:
    """Students who share a name each get their id, or else where their work was, after it."""
    uses = Counter(each.student.casefold() for each in hand_ins)
    taken: set[str] = set()
    named = []
    for hand_in in hand_ins:
        name, latest = hand_in.student, hand_in.uploads[0]
        if uses[name.casefold()] > 1:
            name += f" ({latest.lms.id if latest.lms else Path(latest.origin).as_posix()})"
        name = name.encode("utf-8", "replace").decode("utf-8")  # A file's name need not be text.
        while name.casefold() in taken:
            name += "+"
        taken.add(name.casefold())
        named.append(replace(hand_in, student=name))
    return named
