"""What may change during a drop, and what is no change at all. Everything else is the engine."""

from collections.abc import Collection
from pathlib import PurePosixPath

from cardwright.course.layout import PRACTICE
from cardwright.support.trees import is_litter
from cardwright.workspace.locate import RECORD_NAME, WORKFLOW_PATH

ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta/history", "CACHEDIR.TAG")

# Tools write these too. Unlike litter they may be worth keeping, so they can be in a commit.
_TOOL_FOLDERS = {".cache", ".nox", ".ropeproject", ".vscode"}
_TOOL_SUFFIXES = {".bak", ".code-workspace", ".iml", ".kate-swp", ".orig", ".tmp"}
_CODE_SUFFIXES = {".py", ".pyc", ".pyd", ".pyw", ".so"}
_PROSE_SUFFIXES = {".md", ".rst", ".txt"}


def in_engine(path: str) -> bool:
    return path == "src" or path.startswith("src/")


def is_card(path: str) -> bool:
    return path.startswith("cards/") and path.lower().endswith(".json")


def may_change(path: str) -> bool:
    """Whether this is a card, one of the learner's own tests or notes, or a file of ours."""
    file = PurePosixPath(path)
    if (
        path in (RECORD_NAME, WORKFLOW_PATH)
        or is_card(path)
        or path.startswith(("tests/", "notes/", f"{PRACTICE}/"))
    ):
        return True
    if path.startswith("cards/"):
        return file.suffix in _PROSE_SUFFIXES or file.name == ".gitkeep"
    return len(file.parts) == 1 and (file.suffix == ".md" or path.lower() == "notes.txt")


def paths_that_count(paths: Collection[str]) -> list[str]:
    """Leave out litter and virtual environments, but never anything the engine could import."""
    environments = tuple(
        path.removesuffix(marker)
        for path in paths
        for marker in ENVIRONMENT_MARKERS
        if path.endswith(f"/{marker}")
    )
    return [
        path
        for path in paths
        if not (_left_by_a_tool(path) or path.startswith(environments)) or _is_importable(path)
    ]


def _left_by_a_tool(path: str) -> bool:
    if path.endswith("/.git") and not is_litter(path.removesuffix("/.git")):
        return False
    file = PurePosixPath(path)
    if len(file.parts) == 1 and file.suffix == ".zip":  # as from `cardwright submit -o work.zip`
        return True
    return is_litter(path) or file.suffix in _TOOL_SUFFIXES or bool(_TOOL_FOLDERS & {*file.parts})


def _is_importable(path: str) -> bool:
    file = PurePosixPath(path)
    names = (*file.parent.parts, file.stem)
    return in_engine(path) and file.suffix in _CODE_SUFFIXES and all(map(str.isidentifier, names))
