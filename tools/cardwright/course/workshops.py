"""The workshops: short, ungraded pages, each read from its folder's `workshop.toml`."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.layout import COURSE, WORKSHOPS
from cardwright.course.modules import all_modules
from cardwright.course.stages.patches import text_at
from cardwright.support.errors import BadInput
from cardwright.support.toml import read_toml
from cardwright.support.trees import work_files
from cardwright.support.versioned import refuse_newer

FORMAT = 1
WORKSHOPS_FOLDER = COURSE / WORKSHOPS


@dataclass(frozen=True)
class Workshop:
    name: str
    title: str
    # The module with which it is handed out.
    since: int
    folder: Path

    @property
    def page(self) -> Path:
        return self.folder / "README.md"

    @property
    def page_path(self) -> str:
        """Where in a workspace the page is."""
        return self._in_workspace(self.page.name)

    @property
    def handed_out(self) -> dict[str, Path]:
        """Path in a workspace -> file, for the page and all that is in `files/`."""
        paths = [*work_files(self.folder, self.page.name), *work_files(self.folder, "files")]
        return {self._in_workspace(path): self.folder / path for path in paths}

    def _in_workspace(self, path: str) -> str:
        return f"course/{WORKSHOPS}/{self.name}/{path}"


def all_workshops() -> tuple[Workshop, ...]:
    """In the order in which they are handed out; those of one module by `order`, then by name."""
    found = [_read_workshop(file) for file in sorted(WORKSHOPS_FOLDER.glob("*/workshop.toml"))]
    return tuple(each for _, each in sorted(found, key=lambda pair: (pair[1].since, pair[0])))


def workshops_through(module: int) -> tuple[Workshop, ...]:
    return tuple(each for each in all_workshops() if each.since <= module)


def _read_workshop(file: Path) -> tuple[int, Workshop]:
    table = read_toml(file)
    refuse_newer(file, table.get("format"), FORMAT)
    if table.get("format") != FORMAT:
        raise BadInput(f"{file}: `format` is missing or wrong.", f"Write `format = {FORMAT}`.")
    since, order = table.get("since"), table.get("order", 0)
    if type(since) is not int or since not in [module.number for module in all_modules()]:
        raise BadInput(f"{file}: `since` is not a module's number.", "Write, say, `since = 12`.")
    if type(order) is not int:
        raise BadInput(f"{file}: `order` is not a whole number.", "Write, say, `order = 2`.")
    return order, Workshop(file.parent.name, text_at(table, "title", file), since, file.parent)
