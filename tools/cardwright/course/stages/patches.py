"""Small, exact edits to derived files, kept as `[[patch]]` tables in a TOML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.support.errors import BadInput


@dataclass(frozen=True)
class Patch:
    file: str
    find: str
    replace: str


def read_patches(table: Mapping[str, Any], path: Path) -> tuple[Patch, ...]:
    patches = table.get("patch")
    if not isinstance(patches, list) or not patches:
        raise BadInput(f"{path}: there is no [[patch]].", "Add one, with file, find and replace.")
    return tuple(
        Patch(
            text_at(each, "file", path),
            text_at(each, "find", path),
            text_at(each, "replace", path, may_be_empty=True),
        )
        for each in patches
    )


def patched(
    files: Mapping[str, str], patches: Sequence[Patch], path: Path, stage: int
) -> dict[str, str]:
    """`path` is where the patches were read from, and `stage` what the files were derived for."""
    files = dict(files)
    for number, patch in enumerate(patches, start=1):
        where = f"{path}: patch {number}"
        if patch.file not in files:
            raise BadInput(
                f"{where}: stage {stage:02d} has no file {patch.file}.",
                f"Name one of: {', '.join(files)}.",
            )
        if (matches := files[patch.file].count(patch.find)) != 1:
            raise BadInput(
                f"{where}: `find` matches {matches} times in {patch.file}, and must match once.",
                f"Copy it from stage {stage:02d}, which has no markers"
                + (", with enough around it to be unique." if matches else "."),
            )
        files[patch.file] = files[patch.file].replace(patch.find, patch.replace)
    return files


def text_at(table: object, key: str, path: Path, may_be_empty: bool = False) -> str:
    value = table.get(key) if isinstance(table, dict) else None
    if not isinstance(value, str) or not (may_be_empty or value.strip()):
        raise BadInput(f"{path}: `{key}` is missing or empty.", "Give it as a string.")
    return value
