"""What differs between two trees, and which of those differences a drop forbids."""

import difflib
from dataclasses import dataclass
from typing import Literal

from cardwright.workspace.expansion.allowed import may_change
from cardwright.workspace.expansion.trees import Tree

How = Literal["added", "edited", "deleted", "renamed"]

_LARGEST_DIFFED = 200_000
_KIND_NAMES = {
    "repository": "a git repository inside the workspace",
    "device": "neither a file nor a folder",
}


@dataclass(frozen=True)
class Offence:
    path: str
    how: How
    diff: str
    renamed_from: str | None = None


def changed_paths(before: Tree, after: Tree) -> list[str]:
    shared = [
        path for path, entry in before.entries.items() if after.entries.get(path, entry) != entry
    ]
    before.preload(shared)
    after.preload(shared)
    edited = {path for path in shared if not _same(before, path, after, path)}
    return sorted(edited | (before.entries.keys() ^ after.entries.keys()))


def offences(before: Tree, after: Tree, changed: list[str]) -> list[Offence]:
    forbidden = [path for path in changed if not _is_allowed(after, path)]
    before.preload([path for path in forbidden if path in before.entries])
    after.preload([path for path in forbidden if path in after.entries])
    gone = [path for path in forbidden if path not in after.entries]
    found = []
    for path in forbidden:
        if path not in after.entries:
            continue
        if path in before.entries:
            found.append(Offence(path, "edited", _diff(before, after, path)))
        elif source := next((old for old in gone if _same(before, old, after, path)), None):
            gone.remove(source)
            found.append(Offence(path, "renamed", f"--- a/{source}\n+++ b/{path}", source))
        else:
            found.append(Offence(path, "added", _diff(before, after, path)))
    found += [Offence(path, "deleted", _diff(before, after, path)) for path in gone]
    return sorted(found, key=lambda offence: offence.path)


def _is_allowed(after: Tree, path: str) -> bool:
    # A link could stand for anything, so it is not a card, a test or a note wherever it is.
    entry = after.entries.get(path)
    if entry is not None and entry.kind == "repository":
        return path.startswith(("tests/", "notes/"))
    return may_change(path) and (entry is None or entry.kind == "file")


def _same(before: Tree, old_path: str, after: Tree, new_path: str) -> bool:
    if before.entries[old_path].kind != after.entries[new_path].kind:
        return False
    old = before.read(old_path)
    # CRLF at most doubles a file, so this much settles it however large the new one is.
    new = after.read(new_path, limit=2 * len(old) + 1)
    return _with_plain_line_ends(old) == _with_plain_line_ends(new)


def _with_plain_line_ends(content: bytes) -> bytes:
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def _diff(before: Tree, after: Tree, path: str) -> str:
    old, new = _lines(before, path), _lines(after, path)
    lines = list(difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm=""))
    return "\n".join(lines or new)


def _lines(tree: Tree, path: str) -> list[str]:
    """What to show of a path in a diff: its text, or else what it is."""
    entry = tree.entries.get(path)
    if entry is None:
        return []
    content = tree.read(path, limit=_LARGEST_DIFFED + 1)
    if entry.kind == "link":
        return [f"(a link to {content.decode('utf-8', 'replace')})"]
    if entry.kind != "file":
        return [f"({_KIND_NAMES[entry.kind]})"]
    if len(content) > _LARGEST_DIFFED or b"\0" in content:
        return ["(a binary or very large file)"]
    if not content:
        return ["(an empty file)"]
    *lines, last = _with_plain_line_ends(content).decode("utf-8", "replace").split("\n")
    return [*lines, last, "(no newline at the end)"] if last else lines
