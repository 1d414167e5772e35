"""Known-wrong engines: each a real misconception, as a small patch on a derived stage.

In a module with an exercise it is the exercise's answers that are patched, and the engine is sound.
"""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.modules import Module, find_module
from cardwright.course.stages.derive import stage_sources, write_sources
from cardwright.course.stages.exercise import answered_files
from cardwright.course.stages.patches import Patch, patched, read_patches, text_at
from cardwright.support.toml import read_toml

__all__ = ["Patch", "WrongEngine", "write_wrong_engine", "wrong_engines", "wrong_sources"]


@dataclass(frozen=True)
class WrongEngine:
    name: str
    title: str
    hint: str
    module: int
    path: Path
    patches: tuple[Patch, ...]


def wrong_engines(module: Module | int, pattern: str = "*") -> list[WrongEngine]:
    if isinstance(module, int):
        module = find_module(module)
    files = sorted(module.folder.glob(f"wrong/{pattern}.toml"))
    return [_read(path, module.number) for path in files]


def wrong_sources(wrong: WrongEngine) -> dict[str, str]:
    patches = () if find_module(wrong.module).exercise else wrong.patches
    return patched(stage_sources(wrong.module), patches, wrong.path, wrong.module)


def write_wrong_engine(wrong: WrongEngine, src_dir: Path) -> None:
    """A wrong answer to an exercise goes beside `src_dir`, as in a workspace."""
    write_sources(wrong_sources(wrong), src_dir)
    if answers := answered_files(find_module(wrong.module)):
        write_sources(patched(answers, wrong.patches, wrong.path, wrong.module), src_dir.parent)


def _read(path: Path, module: int) -> WrongEngine:
    table = read_toml(path)
    return WrongEngine(
        name=path.stem,
        patches=read_patches(table, path),
        title=text_at(table, "title", path).strip(),
        hint=text_at(table, "hint", path).strip(),
        module=module,
        path=path,
    )
