"""How the engine differs between two trees. Any such difference fails a drop."""

import difflib
from dataclasses import dataclass
from typing import Literal

from cardwright.support.trees import FileData
from cardwright.workspace.trees import Tree, changed_paths, same_content, with_plain_line_ends

_LARGEST_DIFFED = 200_000


@dataclass(frozen=True)
class Offence:
    path: str
    how: Literal["added", "edited", "deleted", "renamed"]
    diff: str
    renamed_from: str | None = None


def offences(before: Tree, after: Tree) -> list[Offence]:
    changed = changed_paths(before, after, "src")
    old, new = (
        tree.read([path for path in changed if path in tree.entries], _LARGEST_DIFFED + 1)
        for tree in (before, after)
    )
    gone = [path for path in old if path not in new]
    found = []
    for path, data in new.items():
        if path in old:
            found.append(Offence(path, "edited", _diff(path, old[path], data)))
        elif source := next((each for each in gone if same_content(old[each], data)), None):
            gone.remove(source)
            found.append(Offence(path, "renamed", f"--- a/{source}\n+++ b/{path}", source))
        else:
            found.append(Offence(path, "added", _diff(path, None, data)))
    found += [Offence(path, "deleted", _diff(path, old[path], None)) for path in gone]
    return sorted(found, key=lambda offence: offence.path)


def _diff(path: str, before: FileData | None, after: FileData | None) -> str:
    old, new = _lines(before), _lines(after)
    lines = list(difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm=""))
    return "\n".join(lines or new)


def _lines(data: FileData | None) -> list[str]:
    """What to show of a file in a diff: its text, or else what it is."""
    if data is None:
        return []
    if data.kind == "link":
        return [f"(a link to {data.content.decode('utf-8', 'replace')})"]
    if len(data.content) > _LARGEST_DIFFED or b"\0" in data.content:
        return ["(a binary or very large file)"]
    if not data.content:
        return ["(an empty file)"]
    *lines, last = with_plain_line_ends(data.content).decode("utf-8", "replace").split("\n")
    return [*lines, last, "(no newline at the end)"] if last else lines
