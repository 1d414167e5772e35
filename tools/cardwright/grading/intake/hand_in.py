"""What a student handed in, and how to tell a workspace in it."""

import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cardwright.grading.intake.entries import without_archive_suffix
from cardwright.grading.intake.lms import LmsName
from cardwright.workspace.layout import RECORD_NAME

# The harness alone will do, so that a student who zipped only src/ still has modules scored.
_MARKER_FILES = ((RECORD_NAME,), ("src", "harness.py"), ("src", "engine.toml"))


@dataclass(frozen=True)
class Upload:
    """One file or folder of a student's."""

    path: Path
    # Where the instructor will find it, since `path` may be a temporary copy.
    origin: str
    lms: LmsName | None = None
    refusal: str = ""
    # For one that was taken out of a bulk archive: its name there, and the files in it that
    # could not keep theirs.
    name_in_archive: str = ""
    misnamed: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return unicodedata.normalize("NFC", self.name_in_archive or self.path.name)

    @property
    def student(self) -> str:
        return self.lms.name if self.lms else without_archive_suffix(self.name)


@dataclass(frozen=True)
class HandIn:
    student: str
    uploads: tuple[Upload, ...]  # the latest first


def looks_like_workspace(folder: Path) -> bool:
    return any(os.path.isfile(folder.joinpath(*sign)) for sign in _MARKER_FILES)


def workspace_root(file: tuple[str, ...]) -> tuple[str, ...] | None:
    """The folder that this file shows to be a workspace, if it is such a file."""
    return next((file[: -len(sign)] for sign in _MARKER_FILES if file[-len(sign) :] == sign), None)
