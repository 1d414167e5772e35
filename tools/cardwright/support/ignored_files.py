"""Caches, virtual environments and what editors leave behind, which are always ignored.

They are never committed or handed in, and never count as a change.
"""

import fnmatch
import posixpath
import re
from collections.abc import Callable, Collection
from functools import cache

_FOLDERS = frozenset(
    {
        ".cache",
        ".cardwright",
        ".git",
        ".history",
        ".hypothesis",
        ".idea",
        ".ipynb_checkpoints",
        ".mypy_cache",
        ".nox",
        ".pytest_cache",
        ".ropeproject",
        ".ruff_cache",
        ".tox",
        ".venv",
        ".vs",
        "__MACOSX",
        "__pycache__",
        "htmlcov",
        "node_modules",
    }
)
_FILES = (
    *("*.pyc", "*.pyo", ".coverage", ".env"),
    *("*.sw[nop]", "*~", ".#*", "#*#", "*.kate-swp"),
    *("*.bak", "*.orig", "*.tmp", "*.iml", "*.code-workspace"),
    *(".DS_Store", "._*", "Thumbs.db", "desktop.ini"),
)
_FILE_PATTERN = re.compile("|".join(map(fnmatch.translate, _FILES)))
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_WORK_MARKERS = ("harness.py", "engine.toml", "src/harness.py", "src/engine.toml")
_PARTS_OF_A_VENV = ("bin", "lib", "lib64", "Lib", "Scripts")


def is_always_ignored(path: str) -> bool:
    """Whether the path's name alone marks it as a cache or an editor's leftover."""
    parts = path.split("/")
    return not _FOLDERS.isdisjoint(parts) or _FILE_PATTERN.match(parts[-1]) is not None


def is_environment(folder: str, exists: Callable[[str], bool]) -> bool:
    """Whether a folder is a virtual environment, or is tagged as a cache like Cargo's `target`."""
    parent, name = posixpath.split(folder)
    # `python -m venv .` makes the workspace itself an environment, and only these parts may go.
    if name in _PARTS_OF_A_VENV and exists(posixpath.join(parent, "pyvenv.cfg")):
        return True
    return any(exists(f"{folder}/{marker}") for marker in _ENVIRONMENT_MARKERS) and not any(
        exists(f"{folder}/{marker}") for marker in _WORK_MARKERS
    )


def in_environments(paths: Collection[str]) -> set[str]:
    """Those of a listing's paths, as of a commit or an archive, that lie in an environment."""
    known = {*paths, *(folder for path in paths for folder in folders_above(path))}
    is_one = cache(lambda folder: is_environment(folder, known.__contains__))
    return {path for path in paths if any(map(is_one, folders_above(path)))}


def folders_above(path: str) -> list[str]:
    """For "a/b/c", "a" and "a/b"."""
    return [path[:at] for at, character in enumerate(path) if character == "/"]
