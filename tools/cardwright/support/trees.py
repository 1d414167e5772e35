"""Telling work from litter: caches, environments and what editors leave behind.

Litter is never committed, and never counts as a change.
"""

import fnmatch
import os
import re
from pathlib import Path

_FOLDERS = frozenset(
    {
        ".cardwright",
        ".git",
        ".history",
        ".hypothesis",
        ".idea",
        ".ipynb_checkpoints",
        ".mypy_cache",
        ".pytest_cache",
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
    *("*.sw[nop]", "*~", ".#*", "#*#"),
    *(".DS_Store", "._*", "Thumbs.db", "desktop.ini"),
)
_FILE_PATTERN = re.compile("|".join(map(fnmatch.translate, _FILES)))


def is_litter(path: str) -> bool:
    """Whether a path, written with `/` from the workspace's root, is litter."""
    parts = path.split("/")
    return not _FOLDERS.isdisjoint(parts) or _FILE_PATTERN.match(parts[-1]) is not None


def work_files(root: Path, under: str = "") -> list[str]:
    """Every file and link in a folder of `root` that is not litter, whatever git ignores.

    Links are listed and never followed. A virtual environment is litter under any name, and so is
    a folder that its maker has tagged as a cache, such as Cargo's `target`.
    """
    found = []
    pending = [under]
    while pending:
        path = pending.pop()
        place = root / path
        if path and (place.is_symlink() or place.is_file()):
            found.append(path)
        elif place.is_dir() and not (path and _is_generated(place)):
            children = (f"{path}/{name}" if path else name for name in os.listdir(place))
            pending.extend(child for child in children if not is_litter(child))
    return sorted(found)


def _is_generated(folder: Path) -> bool:
    marked = any((folder / name).exists() for name in ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"))
    return marked and not (folder / "harness.py").exists()
