"""The output folder, where each student's result is saved as soon as it is known."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import msgspec
from filelock import FileLock, Timeout

from cardwright.grading.intake.file_names import WINDOWS_DEVICES
from cardwright.grading.intake.results_folder import RESULTS_MARKER, is_results_folder
from cardwright.grading.release_results import upgraded
from cardwright.grading.result import FORMAT, Receipt, StudentResult
from cardwright.grading.similarity.comparison import Sample
from cardwright.support.errors import BadInput
from cardwright.support.files import replacing
from cardwright.support.versioned import read_versioned, write_versioned

# What a killed grader was in the middle of writing.
_DRAFT = re.compile(r".+\.(csv|html|json|txt|xml)\.\d+~")
_LOCK = ".cardwright-lock"
# Beside a student's entry of grades.json, their file has the result before any adjustment under
# this key, if the two differ. It is null for a student who handed in nothing.
_UNADJUSTED = "unadjusted"
# Raise it whenever the same code would get other fingerprints.
_FINGERPRINTS_FORMAT = 1


def file_stem(student: str) -> str:
    """A file name that every system accepts, and that no other student's name gives."""
    kept = (c if c in "_ .,()'+@-" or unicodedata.category(c)[0] in "LMN" else "_" for c in student)
    stem = "".join(kept).strip(" .").encode("utf-8")[:120].decode("utf-8", "ignore")
    if stem == student and not WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


@dataclass
class Contents:
    # Each student who handed something in, with the oldest result first.
    hand_ins: dict[str, Receipt] = field(default_factory=dict)
    # Those who have a result only because a policy gave them one.
    added: list[str] = field(default_factory=list)
    damaged: list[Path] = field(default_factory=list)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Results that are not under the name that `file_stem` now gives.
        self._elsewhere: dict[str, Path] = {}

    def claim(self, names: list[str]) -> None:
        """Make the folder ours, unless that would overwrite files that someone else put there."""
        clashes = [n for n in ("results", "fingerprints", *names) if (self.folder / n).exists()]
        if is_results_folder(self.folder):
            return
        if clashes:
            raise BadInput(
                f"{self.folder / clashes[0]} exists, and `grade` did not write it.",
                "Give --out a new folder, or move that out of the way.",
            )
        with self.writing(RESULTS_MARKER) as file:
            file.write("`cardwright grade` writes this folder, and never takes it for a hand-in.\n")

    @contextmanager
    def locked(self, on_wait: Callable[[], object]) -> Iterator[None]:
        """Waits until no other grader is using the folder."""
        lock = FileLock(self.folder / _LOCK)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            on_wait()
            lock.acquire()
        except OSError as error:
            cause = f"{self.folder} cannot be written: {error.strerror}."
            raise BadInput(cause, "Give --out another folder.") from None
        try:
            for draft in (*self.folder.glob("*.*.*~"), *self.folder.glob("*/*.*.*~")):
                if _DRAFT.fullmatch(draft.name):
                    self._unlink(draft)
            yield
        finally:
            lock.release()

    def contents(self) -> Contents:
        found = Contents()
        files = self.folder.glob("results/*.json") if is_results_folder(self.folder) else ()
        for file in sorted(files, key=_age):
            document = read_versioned(file, FORMAT) or {}
            if (shown := _decoded(document)) is None:
                found.damaged.append(file)
                continue
            if file != (usual := self._file("results", shown.student)):
                if usual.exists():
                    continue
                self._elsewhere[shown.student] = file
            if (unadjusted := _unadjusted(document)) is None:
                found.added.append(shown.student)
            else:
                found.hand_ins[shown.student] = unadjusted.receipt
        return found

    def save(self, result: StudentResult) -> None:
        self.save_adjusted(result, result)

    def save_adjusted(self, result: StudentResult, unadjusted: StudentResult | None) -> None:
        document = result.to_json()
        if unadjusted != result:
            document[_UNADJUSTED] = unadjusted and unadjusted.to_json()
        write_versioned(self._file("results", result.student), FORMAT, document, indent=1)
        if old := self._elsewhere.pop(result.student, None):
            self._unlink(old)

    def load(self, student: str) -> StudentResult | None:
        """What grading found, before any adjustment. None if there is no sound result."""
        return _unadjusted(self._document(student))

    def load_adjusted(self, student: str) -> StudentResult | None:
        return _decoded(self._document(student))

    def save_sample(self, student: str, sample: Sample | None) -> None:
        file = self._file("fingerprints", student)
        if sample is None:
            self._unlink(file)
        else:
            content = msgspec.to_builtins(sample, order="deterministic")
            write_versioned(file, _FINGERPRINTS_FORMAT, content, indent=None)

    def load_sample(self, student: str) -> Sample | None:
        document = read_versioned(self._file("fingerprints", student), _FINGERPRINTS_FORMAT)
        try:
            return msgspec.convert(document, Sample)
        except msgspec.ValidationError:
            return None

    def forget(self, student: str) -> None:
        self._unlink(self._elsewhere.pop(student, self._file("results", student)))
        self.save_sample(student, None)

    def remove(self, name: str) -> None:
        self._unlink(self.folder / name)

    @contextmanager
    def writing(self, name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
        """A file that takes its name only once it is whole, so a kill never leaves half of one."""
        fix = "Close it if a spreadsheet has it open, or give --out another folder."
        with (
            replacing(self.folder / name, fix) as draft,
            draft.open("w", encoding=encoding, errors="replace", newline="") as file,
        ):
            yield file

    def _file(self, kind: str, student: str) -> Path:
        return self.folder / kind / f"{file_stem(student)}.json"

    def _document(self, student: str) -> dict[str, Any]:
        file = self._elsewhere.get(student, self._file("results", student))
        return read_versioned(file, FORMAT) or {}

    def _unlink(self, file: Path) -> None:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(
                f"{file} is out of date, and cannot be removed: {error.strerror}.",
                "Close it if a spreadsheet has it open.",
            ) from None


def _age(file: Path) -> tuple[float, str]:
    try:
        return file.stat().st_mtime, file.name
    except OSError:
        return 0, file.name


def _unadjusted(document: dict[str, Any]) -> StudentResult | None:
    result = _decoded(document.get(_UNADJUSTED, document))
    return upgraded(result) if result and not result.receipt.name else result


def _decoded(document: Any) -> StudentResult | None:
    try:
        return StudentResult.from_json(document)
    except msgspec.ValidationError:
        return None
