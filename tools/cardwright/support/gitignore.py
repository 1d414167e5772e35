"""Which files are the learner's work: those that neither git nor cardwright ignores."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.support.errors import BadInput
from cardwright.support.git import GitReader
from cardwright.support.ignored_files import folders_above, is_always_ignored, is_environment
from cardwright.support.text import name_some, visible
from cardwright.support.trees import unreadable, walk, write_files

_ENTRY_POINTS = ("src/harness.py", "src/engine.toml")
# Just enough for git to read .gitignore files. A user's own excludes are left out, because a
# folder with no repository is most often a hand-in, on somebody else's machine.
_SCRATCH_REPOSITORY = {
    "HEAD": b"ref: refs/heads/main\n",
    "config": f"[core]\nexcludesFile = {os.devnull}\n".encode(),
    "objects/.keep": b"",
    "refs/.keep": b"",
}


def kept_files(root: Path, under: str = "", *, tracked: Iterable[str] | None = None) -> list[str]:
    """The files and links at or below `under` that are not ignored, as sorted paths from `root`.

    A file that git tracks is kept whatever the ignore rules say. A caller that has an index of its
    own says which those are.
    """
    return kept_and_ignored(root, under, tracked)[0]


def ignored_files(root: Path, under: str = "") -> list[str]:
    """What git's ignore rules keep out of `kept_files`. A whole folder is one path, ending in /."""
    return kept_and_ignored(root, under)[1]


def ignored_code_warning(root: Path) -> str:
    """A sentence that names what git ignores in `src/`, or "" if the engine lacks nothing.

    Raises BadInput if that would leave no engine at all.
    """
    ignored = ignored_files(root, "src")
    if vital := sorted({"src", "src/", *_ENTRY_POINTS} & {*ignored}):
        git = GitReader(root)
        raise BadInput(
            f"git ignores {vital[0]}, so there is no engine to run, save or hand in.",
            "Remove the rule that ignores it, which may be in your global excludes file. "
            f"This shows the rule:\n  {git.command_line('check-ignore', '-v', vital[0])}",
        )
    return describe_ignored_code(ignored)


def describe_ignored_code(ignored: Iterable[str]) -> str:
    """A sentence that names these paths of `src/`, or "" if none is more than a log."""
    if not (ignored := [path for path in ignored if not path.endswith(".log")]):
        return ""
    return (
        f"Left out of your engine, because git ignores it: {visible(name_some(ignored))}. If the "
        "engine needs it, remove the rule that `git check-ignore -v PATH` shows."
    )


def kept_and_ignored(
    root: Path, under: str, known: Iterable[str] | None = None
) -> tuple[list[str], list[str]]:
    """Both `kept_files` and `ignored_files`, from one walk."""
    if not root.is_dir():
        return [], []
    ignored = []
    # Whoever has an index has a repository, so git need not be asked.
    with _repository(root) if known is None else nullcontext(GitReader(root)) as git:
        tracked = git.tracked(under or ".") if known is None else set(known)
        tracked |= {folder for path in tracked for folder in folders_above(path)}

        def leave_out(paths: list[str]) -> set[str]:
            always = set(filter(is_always_ignored, paths))
            untracked = set(paths) - always - tracked
            by_rule = git.matching_ignore_rules(untracked) if untracked else set()
            for path in by_rule:
                if (root / path).is_symlink() or not (root / path).is_dir():
                    ignored.append(path)
                elif not is_environment(path, lambda each: os.path.lexists(root / each)):
                    ignored.append(f"{path}/")
            return always | by_rule

        try:
            return walk(root, under, leave_out), sorted(ignored)
        except OSError as error:
            raise unreadable(error) from None


@contextmanager
def _repository(root: Path) -> Iterator[GitReader]:
    if (git := GitReader(root)).is_own_repository():
        yield git
        return
    with TemporaryDirectory(prefix="cardwright-") as scratch:
        write_files(Path(scratch), _SCRATCH_REPOSITORY)
        yield GitReader(root, Path(scratch))
