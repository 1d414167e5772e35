"""An exercise's files, before and after it is done. Paths start at a workspace's root.

Its engine is the module's own stage with a fault patched in. A module without one has no files.
"""

import os
from pathlib import Path
from typing import Any

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import Module
from cardwright.course.stages.derive import source_paths, stage_sources
from cardwright.course.stages.patches import patched, read_patches
from cardwright.support.toml import read_toml

WRITE_UP = f"{PRACTICE}/write-up.md"
PLAYBOOK = "notes/playbook.md"
_ENGINE = f"{PRACTICE}/src/"


def exercise_table(module: Module) -> dict[str, Any]:
    """The fault, and the answers that are not files. Never handed out."""
    return read_toml(_table_file(module))


def starting_files(module: Module) -> dict[str, str]:
    if module.exercise is None:
        return {}
    file = _table_file(module)
    fault = read_patches(read_toml(file), file)
    engine = patched(stage_sources(module.number), fault, file, module.number)
    return _files_in(module.exercise / "start") | _as_practice_engine(engine)


def missing_starting_files(module: Module, root: Path) -> dict[str, str]:
    """The starting files that a workspace lacks.

    A practice engine from another version of the course has other files, and is left as it is:
    this version's would not work with them. It is known by most of its files being different.
    """
    files = starting_files(module)
    missing = {path: text for path, text in files.items() if not os.path.lexists(root / path)}
    present = [path for path in files if path.startswith(_ENGINE) and (root / path).is_file()]
    same = sum(_lines(root / path) == files[path].encode().splitlines() for path in present)
    if 2 * same < len(present):
        return {path: text for path, text in missing.items() if not path.startswith(_ENGINE)}
    return missing


def answered_files(module: Module) -> dict[str, str]:
    """The practice folder and the playbook, as a learner who had done every stage might."""
    if module.exercise is None:
        return {}
    files = _files_in(module.exercise / "start") | _files_in(module.exercise / "answer")
    return files | _as_practice_engine(stage_sources(module.number))


def _table_file(module: Module) -> Path:
    return module.folder / "exercise" / "exercise.toml"


def _as_practice_engine(sources: dict[str, str]) -> dict[str, str]:
    return {_ENGINE + path: text for path, text in sources.items()}


def _lines(file: Path) -> list[bytes]:
    return file.read_bytes().splitlines()


def _files_in(folder: Path) -> dict[str, str]:
    return {path: (folder / path).read_text(encoding="utf-8") for path in source_paths(folder)}
