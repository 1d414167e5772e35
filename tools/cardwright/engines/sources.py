"""Which files make up an engine: those in `src/` that git does not ignore, and nothing else."""

import os
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.layout import PRACTICE
from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.text import name_some, visible
from cardwright.support.trees import work_files

ONLY_SRC = "The engine is src/ and nothing else"
_CODE_SUFFIXES = (
    *(".py", ".pyd", ".so", ".sh", ".json", ".toml", ".ts", ".mts", ".js", ".cjs", ".mjs"),
    *(".rs", ".go", ".java", ".kt", ".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".rb", ".hs", ".ml"),
)


@dataclass(frozen=True)
class Sources:
    """Paths from the folder that holds `src/`, written with `/`."""

    files: tuple[str, ...]
    ignored: tuple[str, ...] = ()
    # Links that lead out of `src/`, which a grader's engine could not follow.
    outward_links: tuple[str, ...] = ()

    @property
    def ignored_code(self) -> list[str]:
        return [path for path in self.ignored if path.endswith(_CODE_SUFFIXES)]

    def warnings(self) -> list[str]:
        """What is left out that the learner may be counting on."""
        warnings = []
        if code := self.ignored_code:
            warnings.append(
                f"git ignores {visible(name_some(code))}, so the engine runs, and is handed in, "
                "without that. To include a file, use `git add --force FILE`."
            )
        if links := self.outward_links:
            warnings.append(
                f"{ONLY_SRC}, so it runs without {visible(name_some(links))}: a link that leads "
                "out of src/ is not followed. Replace it with a copy."
            )
        return warnings


def find_sources(root: Path, *, use_git: bool = True) -> Sources:
    """The engine in `root/src`. A hand-in or an exported commit has nothing more to ignore."""
    paths = work_files(root, "src")
    ignored = _ignored_by_git(root) if use_git else set()
    src = Path(os.path.realpath(root), "src")
    outward = {
        path
        for path in paths
        if (root / path).is_symlink()
        and not Path(os.path.realpath(root / path)).is_relative_to(src)
    }
    return Sources(
        files=tuple(path for path in paths if path not in ignored and path not in outward),
        ignored=tuple(path for path in paths if path in ignored),
        outward_links=tuple(sorted(outward - ignored)),
    )


def _ignored_by_git(root: Path) -> set[str]:
    top, prefix = (root.parent, f"{PRACTICE}/") if root.name == PRACTICE else (root, "")
    if not (top / ".git").exists():
        return set()
    try:
        found = Git(top).paths("ls-files", "-oi", "--exclude-standard", "--", f"{prefix}src")
    except BadInput:  # Tests can be run without git. The commands that need it say what is wrong.
        return set()
    return {path.removeprefix(prefix) for path in found}
