"""Where things are in a workspace."""

from dataclasses import dataclass
from pathlib import Path

RECORD_NAME = "cardwright.json"
JOURNAL_NAME = "cardwright-journal"
WORKFLOW_PATH = ".github/workflows/cardwright.yml"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def src(self) -> Path:
        return self.root / "src"

    @property
    def cards(self) -> Path:
        return self.root / "cards"

    @property
    def tests(self) -> Path:
        return self.root / "tests"

    @property
    def course(self) -> Path:
        return self.root / "course"

    @property
    def local_state(self) -> Path:
        """A folder that git ignores, and that may not exist yet."""
        return self.root / ".cardwright"


def is_inside(path: str) -> bool:
    """Whether a path that was read from a file stays in the workspace, and out of git's folder."""
    parts = set(path.lower().replace("\\", "/").split("/"))
    return not (parts & {"", ".", "..", ".git"} or "\0" in path or Path(path).anchor)


def is_workspace(folder: Path) -> bool:
    # One that has lost its record still counts, so that the learner is told how to get it back.
    return (folder / RECORD_NAME).is_file() or (
        (folder / "course" / "rulebook.md").is_file()
        and any((folder / "src" / name).is_file() for name in ("harness.py", "engine.toml"))
    )
