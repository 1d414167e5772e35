"""Which files make up an engine: those in `src/` that git does not ignore, and nothing else."""

import os
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.layout import PRACTICE
from cardwright.support.errors import CannotVerify
from cardwright.support.gitignore import describe_ignored_code, kept_and_ignored
from cardwright.support.text import name_some, visible
from cardwright.support.trees import unreadable, work_files

ONLY_SRC = "The engine is src/ and nothing else"


@dataclass(frozen=True)
class Sources:
    """Paths from the folder that holds `src/`, written with `/`."""

    files: tuple[str, ...]
    # A whole folder is one path, which ends in `/`.
    ignored: tuple[str, ...] = ()
    # Links that lead out of `src/`, which a grader's engine could not follow.
    outward_links: tuple[str, ...] = ()

    def warnings(self) -> list[str]:
        """What is left out that the learner may be counting on."""
        warnings = [ignored] if (ignored := describe_ignored_code(self.ignored)) else []
        if links := self.outward_links:
            warnings.append(
                f"{ONLY_SRC}, so it runs without {visible(name_some(links))}: a link that leads "
                "out of src/ is not followed. Replace it with a copy."
            )
        return warnings


def find_sources(root: Path, *, use_git: bool = True) -> Sources:
    """The engine in `root/src`. A hand-in or an exported commit has nothing more to ignore."""
    paths, ignored = _split_by_git(root) if use_git else (_all_files(root), [])
    src = Path(os.path.realpath(root), "src")
    outward = [
        path
        for path in paths
        if (root / path).is_symlink()
        and not Path(os.path.realpath(root / path)).is_relative_to(src)
    ]
    files = tuple(path for path in paths if path not in outward)
    return Sources(files, tuple(ignored), tuple(outward))


def _split_by_git(root: Path) -> tuple[list[str], list[str]]:
    top, prefix = (root.parent, f"{PRACTICE}/") if root.name == PRACTICE else (root, "")
    try:
        kept, ignored = kept_and_ignored(top, f"{prefix}src")
    except CannotVerify:  # Tests can be run without git. The commands that need it say so.
        return _all_files(root), []
    return [p.removeprefix(prefix) for p in kept], [p.removeprefix(prefix) for p in ignored]


def _all_files(root: Path) -> list[str]:
    try:
        return work_files(root, "src")
    except OSError as error:
        raise unreadable(error) from None
