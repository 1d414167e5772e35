"""Results kept in `.cardwright/`, each under a digest of all that it depends on.

They only spare a learner the wait. No grader reads them.
"""

import hashlib
import os
import shutil
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from cardwright.course.installation import installed_digest
from cardwright.course.layout import PRACTICE
from cardwright.engines.launchers import read_launcher
from cardwright.engines.sources import Sources
from cardwright.support.errors import BadInput
from cardwright.support.trees import read_file, work_files
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.layout import Workspace

FORMAT = 1

_Saved = TypeVar("_Saved")
# The variables that change which code an interpreter runs.
_VARIABLES = ("PYTHONPATH", "NODE_PATH", "NODE_OPTIONS")


class SavedResults:
    def __init__(self, workspace: Workspace, sources: Sources) -> None:
        self._workspace = workspace
        self._surroundings = installed_digest(), _toolchain(workspace), str(workspace.root), sources
        practice = work_files(workspace.root, PRACTICE)
        self._files = [workspace.root / path for path in (*sources.files, *practice)]
        self._times = _times(self._files)
        self._engine = _content(workspace.root, sources.files)
        self._practice = _content(workspace.root, practice)

    def read(self, name: str, kind: type[_Saved], uses_practice: bool = False) -> _Saved | None:
        """None for anything that cannot be used, even a newer format: it is worked out again."""
        with suppress(BadInput, KeyError, msgspec.ValidationError):
            saved = read_versioned(self._file(name), FORMAT) or {}
            if saved["digest"] == self._digest(uses_practice):
                return msgspec.convert(saved["value"], kind)
        return None

    def write(self, name: str, value: object, uses_practice: bool = False) -> None:
        """Keeps nothing if a file was saved meanwhile, since either version may have run."""
        with suppress(BadInput):
            if _times(self._files) == self._times:
                saved = {"digest": self._digest(uses_practice), "value": msgspec.to_builtins(value)}
                write_versioned(self._file(name), FORMAT, saved, indent=None)

    def _file(self, name: str) -> Path:
        return self._workspace.local_state / "results" / f"{name}.json"

    def _digest(self, uses_practice: bool) -> str:
        parts = self._surroundings, self._engine, uses_practice and self._practice
        return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _content(root: Path, paths: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        content, kind = read_file(root, path) or (b"", "")
        digest.update(ascii((path, kind, len(content))).encode() + content)
    return digest.hexdigest()


def _toolchain(workspace: Workspace) -> list[object]:
    """What is installed. Adding, changing or removing a package changes its folder's time."""
    places: list[str | Path] = [sys.executable, *site.getsitepackages(), site.getusersitepackages()]
    for folder in (workspace.root, workspace.src):
        places += [folder / "node_modules", folder / "node_modules" / ".package-lock.json"]
    with suppress(BadInput):  # The engine then fails to load, with a message that says why.
        launcher = read_launcher(workspace.src)
        programs = (*launcher.command[:1], *launcher.build[:1])
        places += [shutil.which(program) or workspace.src / program for program in programs]
    return [sys.version, _times(places), *map(os.environ.get, _VARIABLES)]


def _times(places: Iterable[str | Path]) -> dict[str, int]:
    times = {}
    for place in map(str, places):
        with suppress(OSError):
            times[place] = os.stat(place).st_mtime_ns
    return times
