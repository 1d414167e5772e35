"""Known-wrong engines: each a real misconception, as a small patch on a derived stage."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.modules import Module, find_module, read_toml
from cardwright.errors import BadInput
from cardwright.stages.derive import stage_sources, write_sources


@dataclass(frozen=True)
class Patch:
    file: str
    find: str
    replace: str


@dataclass(frozen=True)
class WrongEngine:
    name: str
    title: str
    hint: str
    module: int
    path: Path
    patches: tuple[Patch, ...]


def wrong_engines(module: Module | int) -> list[WrongEngine]:
    if isinstance(module, int):
        module = find_module(module)
    return [_read(path, module.number) for path in sorted(module.folder.glob("wrong/*.toml"))]


def wrong_sources(wrong: WrongEngine) -> dict[str, str]:
    sources = stage_sources(wrong.module)
    for number, patch in enumerate(wrong.patches, start=1):
        where = f"{wrong.path}: patch {number}"
        if patch.file not in sources:
            raise BadInput(
                f"{where}: stage {wrong.module:02d} has no file {patch.file}.",
                f"Name one of: {', '.join(sources)}.",
            )
        if (matches := sources[patch.file].count(patch.find)) != 1:
            raise BadInput(
                f"{where}: `find` matches {matches} times in {patch.file}, and must match once.",
                f"Copy it from stage {wrong.module:02d}, which has no markers"
                + (", with enough around it to be unique." if matches else "."),
            )
        sources[patch.file] = sources[patch.file].replace(patch.find, patch.replace)
    return sources


def write_wrong_engine(wrong: WrongEngine, src_dir: Path) -> None:
    write_sources(wrong_sources(wrong), src_dir)


def _read(path: Path, module: int) -> WrongEngine:
    table = read_toml(path)

    def text(source: object, key: str, may_be_empty: bool = False) -> str:
        value = source.get(key) if isinstance(source, dict) else None
        if not isinstance(value, str) or not (may_be_empty or value.strip()):
            raise BadInput(f"{path}: `{key}` is missing or empty.", "Give it as a string.")
        return value

    patches = table.get("patch")
    if not isinstance(patches, list) or not patches:
        raise BadInput(f"{path}: there is no [[patch]].", "Add one, with file, find and replace.")
    return WrongEngine(
        name=path.stem,
        title=text(table, "title").strip(),
        hint=text(table, "hint").strip(),
        module=module,
        path=path,
        patches=tuple(
            Patch(text(each, "file"), text(each, "find"), text(each, "replace", may_be_empty=True))
            for each in patches
        ),
    )
