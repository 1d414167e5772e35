"""The output folder, where each student's result is saved as soon as it is known."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import msgspec

from cardwright.grading.result import FORMAT, StudentResult
from cardwright.support.errors import BadInput

_MARKER = ".cardwright-results"
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def is_results_folder(folder: Path) -> bool:
    try:
        return (folder / _MARKER).is_file()
    except OSError:
        return False


def file_stem(student: str) -> str:
    """A file name that every system accepts, and that no other student's name gives."""
    stem = re.sub(r"[^\w .,()'+@-]", "_", student).strip(" .")
    stem = stem.encode("utf-8")[:120].decode("utf-8", "ignore")
    if stem == student and not _WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def claim(self, names: list[str]) -> None:
        """Make the folder ours, unless that would overwrite files that someone else put there."""
        if is_results_folder(self.folder):
            return
        if clashes := [name for name in ("results", *names) if (self.folder / name).exists()]:
            raise BadInput(
                f"{self.folder / clashes[0]} exists, and `grade` did not write it.",
                "Give --out a new folder, or move that out of the way.",
            )
        with self.writing(_MARKER) as file:
            file.write("`cardwright grade` writes this folder, and never takes it for a hand-in.\n")

    def save(self, result: StudentResult) -> None:
        with self.writing(_result_name(result.student)) as file:
            file.write(json.dumps(result.to_json(), indent=1) + "\n")

    def load(self, student: str) -> StudentResult | None:
        """None if there is no sound result, which only means grading the student again."""
        file = self.folder / _result_name(student)
        try:
            document = json.loads(file.read_bytes())
            if document["format"] > FORMAT:
                raise BadInput(
                    f"{file} has format {document['format']}; this cardwright reads {FORMAT}.",
                    "Upgrade cardwright, or give --out a new folder.",
                )
            return StudentResult.from_json(document)
        except (OSError, ValueError, KeyError, TypeError, msgspec.ValidationError):
            return None

    def remove(self, name: str) -> None:
        try:
            (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(
                f"{self.folder / name} is out of date, and cannot be removed: {error.strerror}.",
                "Close it if a spreadsheet has it open.",
            ) from None

    @contextmanager
    def writing(self, name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
        """A file that takes its name only once it is whole, so a kill never leaves half of one."""
        path = self.folder / name
        draft = path.with_name(f"{path.name}~")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
                yield file
            draft.replace(path)
        except OSError as error:
            raise BadInput(
                f"{path} cannot be written: {error.strerror}.",
                "Close it if a spreadsheet has it open, or give --out another folder.",
            ) from None


def _result_name(student: str) -> str:
    return f"results/{file_stem(student)}.json"
