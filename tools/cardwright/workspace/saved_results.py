"""Results kept in `.cardwright/`, each under a digest of all that it depends on.

They only spare a learner the wait. No grader reads them.
"""

import hashlib
import os
import re
import shutil
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec

from cardwright.course.installation import installed_digest
from cardwright.course.layout import PRACTICE
from cardwright.course.stages.exercise import PLAYBOOK
from cardwright.engines.engine_toml import PYTHON, read_launcher
from cardwright.engines.sources import Sources
from cardwright.engines.spec import PackageImport
from cardwright.support.errors import BadInput
from cardwright.support.trees import read_file, work_files
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.layout import Workspace

FORMAT = 1

_Saved = TypeVar("_Saved")
# The variables that change what an interpreter or a compiler does.
_PYTHON_VARIABLES = re.compile(r"PYTHON(PATH|HOME|WARNINGS|UTF8)|LANG$|LC_ALL")
_TOOL_VARIABLES = re.compile(r"NODE|JAVA|JDK|CLASSPATH|CARGO|RUST|GO|DOTNET|CC$|CXX$|.*FLAGS$|LD_")
_VARIABLE_NAME = re.compile(rb"[A-Z][A-Z0-9_]+")
_IGNORE_RULES = (".gitignore", ".git/info/exclude")


class SavedResults:
    def __init__(self, workspace: Workspace, sources: Sources) -> None:
        self._workspace = workspace
        self._surroundings = installed_digest(), _toolchain(workspace), str(workspace.root), sources
        # The ignore rules say which files make up the practice engine.
        practice = [*work_files(workspace.root, PRACTICE), PLAYBOOK, *_IGNORE_RULES]
        self._files = [workspace.root / path for path in (*sources.files, *practice)]
        self._times = _times(self._files)
        self._engine = digest_of_files(workspace.root, sources.files)
        self._practice = digest_of_files(workspace.root, practice)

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

    def forget(self, name: str) -> None:
        """For a result that cannot be kept, and that an older one must not contradict."""
        with suppress(OSError):
            self._file(name).unlink()

    def _file(self, name: str) -> Path:
        return self._workspace.local_state / "results" / f"{name}.json"

    def _digest(self, uses_practice: bool) -> str:
        parts = self._surroundings, self._engine, uses_practice and self._practice
        return hashlib.sha256(ascii(parts).encode()).hexdigest()


def is_tracked(package: PackageImport) -> bool:
    """Whether the digest would change with this package. An editable one changes unseen."""
    if package.optional:  # The engine is run without it.
        return True
    spec = find_spec(package.name) if package.installed else None
    if spec is None:
        return False
    places = [spec.origin] if spec.origin else spec.submodule_search_locations or ()
    return all(any(map(Path(place).is_relative_to, _site_packages())) for place in places)


def digest_of_files(root: Path, paths: Iterable[str]) -> str:
    """A digest of the files, and of the environment variables that they name."""
    digest, names = hashlib.sha256(), set()
    for path in paths:
        content, kind = read_file(root, path) or (b"", "")
        digest.update(ascii((path, kind, len(content))).encode() + content)
        names.update(_VARIABLE_NAME.findall(content))
    digest.update(ascii([each for each in _variables() if os.fsencode(each[0]) in names]).encode())
    return digest.hexdigest()


def _toolchain(workspace: Workspace) -> list[object]:
    """What is installed. Adding, changing or removing a package changes its folder's time."""
    places: list[str | Path] = [sys.executable, *_site_packages()]
    patterns = [_PYTHON_VARIABLES]
    with suppress(BadInput):  # The engine then fails to load, with a message that says why.
        if (launcher := read_launcher(workspace.src)) != PYTHON:
            patterns.append(_TOOL_VARIABLES)
            places += os.get_exec_path()  # A script or a build tool may run any program there.
            places += filter(os.path.isabs, (*launcher.command, *launcher.build))
            for program in (*launcher.command[:1], *launcher.build[:1]):
                on_path = None if os.path.dirname(program) else shutil.which(program)
                places.append(file := Path(on_path or workspace.src / program))
                for packages in ("lib/python*/site-packages", "Lib/site-packages"):
                    places += file.parent.parent.glob(packages)
            for folder in (workspace.root, workspace.src):
                places += _files_in(folder / "node_modules")
    variables = [each for each in _variables() if any(p.match(each[0]) for p in patterns)]
    return [sys.version, _times(places), variables]


def _site_packages() -> list[str]:
    return [*site.getsitepackages(), site.getusersitepackages()]


def _variables() -> list[tuple[str, str]]:
    return sorted(os.environ.items())


def _files_in(top: Path) -> Iterator[str]:
    """Follows links, since that is how a package on the learner's own disk is installed."""
    seen = set()
    for folder, folders, files in os.walk(top, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        yield from (os.path.join(folder, name) for name in sorted(files))


def _times(places: Iterable[str | Path]) -> dict[str, tuple[int, int]]:
    """The second time also moves with a rename or `chmod`, and no program can set it back."""
    times = {}
    for place in map(str, places):
        with suppress(OSError):
            status = os.stat(place)
            times[place] = status.st_mtime_ns, status.st_ctime_ns
    return times
