"""Derive the reference as it stands at the end of a module."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from cardwright.course.layout import SOLUTION, TEMPLATE
from cardwright.course.levels import FULL_SET
from cardwright.course.modules import Module, all_modules
from cardwright.course.stages.earlier import with_earlier_versions
from cardwright.course.stages.imports import tidy_imports
from cardwright.course.stages.markers import MARKER_LIKE, drop_later
from cardwright.course.stages.source import Source
from cardwright.support.errors import BadInput

_MODULE_NUMBER = re.compile(r"module (\d\d)")


def stage_sources(stage: int) -> dict[str, str]:
    """Path under `src/` -> text. Stage 0 is the workspace template."""
    return _stage_files(stage, stage_paths(stage))


def stage_file(stage: int, path: str) -> str:
    return _stage_files(stage, [path])[path]


def stage_paths(stage: int) -> list[str]:
    if stage == 0:
        return source_paths(TEMPLATE / "src")
    return [path for path, module in _owners().items() if module <= stage]


@cache
def untidied_file(stage: int, path: str) -> str:
    """A file of a stage with its unused imports still in. That is enough to quote from it."""
    text, earlier_text = _originals(stage == 0, path)
    if stage == 0:
        return text
    # A file changes only at the modules that it mentions, so most stages share one derivation.
    changes = [_owners().get(path, stage), FULL_SET]
    changes += map(int, _MODULE_NUMBER.findall(f"{text}\n{earlier_text}"))
    since = max((module for module in changes if 0 < module <= stage), default=stage)
    if since < stage:
        return untidied_file(since, path)
    return derive_text(text, stage, path, earlier_text)


def _stage_files(stage: int, paths: list[str]) -> dict[str, str]:
    files = {path: untidied_file(stage, path) for path in paths}
    cut = {path: text for path, text in files.items() if text != _originals(stage == 0, path)[0]}
    return files | tidy_imports(cut)


@cache
def _originals(of_template: bool, path: str) -> tuple[str, str | None]:
    """A file's final text, and that of its earlier versions if it has any."""
    if of_template:
        return _read(TEMPLATE / "src" / path), None
    earlier = SOLUTION / "earlier" / path
    return _read(SOLUTION / "src" / path), _read(earlier) if earlier.is_file() else None


def write_stage(stage: int, src_dir: Path) -> None:
    write_sources(stage_sources(stage), src_dir)


def write_sources(sources: Mapping[str, str], src_dir: Path) -> None:
    for path, text in sources.items():
        file = src_dir / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8", newline="\n")


def derive_text(text: str, stage: int, path: str, earlier_text: str | None = None) -> str:
    """One file at `stage`, from its final text and its earlier versions. Imports are not pruned."""
    if not path.endswith(".py") or (earlier_text is None and not MARKER_LIKE.search(text)):
        return text
    name = f"solution/src/{path}"
    if earlier_text is not None:
        earlier = Source(earlier_text, f"solution/earlier/{path}")
        text = with_earlier_versions(Source(text, name), earlier, stage)
    text = drop_later(Source(text, name), stage)
    # ruff passes over a file that it cannot parse, so a marker that breaks one is caught here.
    _ = Source(text, f"{name} (as derived for stage {stage:02d})").tree
    return text


def source_paths(folder: Path) -> list[str]:
    """The files below a folder, without the caches that Python, pip and editors leave there."""
    paths = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return sorted(
        path.as_posix()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    )


def file_owners(solution: Path, modules: Iterable[Module]) -> dict[str, int]:
    """Each file of the reference, with the number of the one module that introduces it."""
    paths = source_paths(solution / "src")
    owners = {path: FULL_SET for path in paths if "/full_set/" in path}
    for module in modules:
        where = f"course/{module.folder.name}/module.toml"
        for path in module.reference_files:
            if path not in paths:
                raise BadInput(
                    f"{where}: `reference` lists {path}, which is not in solution/src.",
                    "Correct the path, or remove it.",
                )
            if owners.setdefault(path, module.number) != module.number:
                raise BadInput(
                    f"{where}: {path} already belongs to module {owners[path]:02d}.",
                    "List a file once, and mark later additions to it with `# module NN`.",
                )
    if unowned := [f"solution/src/{path}" for path in paths if path not in owners]:
        raise BadInput(
            f"No module owns {', '.join(unowned)}.",
            "Add each to `reference` in the module.toml of the module that introduces it.",
        )
    if strays := [path for path in source_paths(solution / "earlier") if path not in owners]:
        raise BadInput(
            f"solution/earlier/{strays[0]} has no file of the same path in solution/src.",
            "Move it to match the file whose functions it replaces.",
        )
    return {path: owners[path] for path in paths}


@cache
def _owners() -> dict[str, int]:
    return file_owners(SOLUTION, all_modules())


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig")
