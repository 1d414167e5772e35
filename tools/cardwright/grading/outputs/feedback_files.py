"""`feedback/`: a current report for each student, with nothing lost that the instructor typed."""

import re
from difflib import SequenceMatcher
from pathlib import Path

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.lms.sheet import decoded
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.store import Store, file_stem
from cardwright.support.errors import BadInput
from cardwright.support.files import replacing, unused_path, write_text
from cardwright.support.text import counted, name_some
from cardwright.support.versioned import read_versioned, write_versioned

FOLDER = "feedback"
# Each report as it was generated, which is how an edit is told.
_ORIGINALS = ".cardwright-feedback"
_FORMAT = 1
_SET_ASIDE = "earlier-feedback"
_START_OF_A_REPORT = re.compile(r"^.+: (no score, |[\d.]+ of [\d.]+)", re.MULTILINE)


def write_feedback(book: Gradebook, name: str) -> None:
    folder = _Folder(book.store, name)
    stems = set()
    for result in book:
        stems.add(stem := file_stem(result.student))
        folder.write(stem, feedback(result))
    folder.clear_all_but(stems)
    aside = book.store.folder / _SET_ASIDE
    for names, what in (
        (folder.kept, "Feedback that you edited is still current, and was left as it is"),
        (
            folder.carried,
            "Feedback that you added to has changed. Your lines now end the new report, so check "
            f"that they still hold. The old one is in {aside}",
        ),
        (folder.replaced, f"Feedback that you edited is out of date, and was moved to {aside}"),
    ):
        if names:
            book.remarks.append(f"{what}: {', '.join(names)}.")
    if folder.unknown:
        book.remarks.append(
            f"Moved {counted(len(folder.unknown), 'earlier report')} to {aside}, since there is no "
            f"telling whether you had edited them: {name_some(folder.unknown)}."
        )


def read_feedback(store: Store, student: str) -> str:
    """A student's report as it stands, with any edits."""
    return _read(store.folder / FOLDER / f"{file_stem(student)}.txt") or ""


class _Folder:
    def __init__(self, store: Store, name: str) -> None:
        self._store = store
        self._name = name
        # The files that were edited, by what became of them.
        self.kept: list[str] = []
        self.carried: list[str] = []
        self.replaced: list[str] = []
        self.unknown: list[str] = []

    def write(self, stem: str, report: str) -> None:
        file = self._store.folder / self._name / f"{stem}.txt"
        present, original = _read(file), self._original(stem)
        if present in (None, original, report):
            write_text(file, report)
        elif original == report:
            self.kept.append(file.name)
        else:
            added = _added_lines(original or "", present or "") if original else ""
            self._copy_aside(file)
            write_text(file, f"{report}\n{added}\n" if added else report)
            (self.carried if added else self.replaced if original else self.unknown).append(
                file.name
            )
        record = self._store.folder / _ORIGINALS / f"{stem}.json"
        write_versioned(record, _FORMAT, {"report": report})

    def clear_all_but(self, stems: set[str]) -> None:
        """Takes away the reports of students who are gone. Other files are the instructor's."""
        folder = self._store.folder / self._name
        # By the file itself, since a system may give a name back in another case or form.
        current = {(folder / f"{stem}.txt").stat().st_ino for stem in stems} - {0}
        for file in sorted(folder.glob("*.txt")):
            if file.stem in stems or not file.is_file() or file.stat().st_ino in current:
                continue
            present, original = _read(file) or "", self._original(file.stem)
            if original is None and not _START_OF_A_REPORT.search(present):
                continue
            if present != original:
                self._copy_aside(file)
                (self.replaced if original else self.unknown).append(file.name)
            self._store.remove(f"{self._name}/{file.name}")
            self._store.remove(f"{_ORIGINALS}/{file.stem}.json")

    def _original(self, stem: str) -> str | None:
        record = read_versioned(self._store.folder / _ORIGINALS / f"{stem}.json", _FORMAT) or {}
        return report if isinstance(report := record.get("report"), str) else None

    def _copy_aside(self, file: Path) -> None:
        with replacing(unused_path(self._store.folder / _SET_ASIDE, file.stem, ".txt")) as draft:
            draft.write_bytes(file.read_bytes())


def _added_lines(original: str, edited: str) -> str:
    """The lines that an edit added, if that is all that it did."""
    lines = edited.splitlines()
    changes = SequenceMatcher(None, original.splitlines(), lines, autojunk=False).get_opcodes()
    if any(kind in ("replace", "delete") for kind, *_ in changes):
        return ""
    added = ("\n".join(lines[start:end]) for kind, _, _, start, end in changes if kind == "insert")
    return "\n\n".join(filter(None, (each.strip("\n") for each in added)))


def _read(file: Path) -> str | None:
    try:
        data = file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.", "Make it readable.") from None
    return (decoded(data) or data.decode("utf-8", "replace")).replace("\r\n", "\n")
