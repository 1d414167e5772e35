"""Whether a repository can take a commit, and making git's index match the learner's files."""

from collections.abc import Collection
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.git import SUBMODULE_MODE, Git
from cardwright.support.gitignore import kept_files
from cardwright.support.ignored_files import is_always_ignored
from cardwright.support.trees import read_file

# What git leaves in its folder while it waits for the user -> the command that it waits in.
_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


def require_repository(git: Git) -> Path:
    """Gives git's own folder."""
    if not (git.root / ".git").exists():
        raise BadInput(
            f"{git.root} is not a git repository of its own, so your work cannot be saved.",
            "Use the folder that `cardwright init` made, or a clone of it. If its history is "
            f"gone for good, start a new one:\n  {git.command_line('init')}",
        )
    return git.root / git.run("rev-parse", "--git-dir")


def require_no_merge_in_progress(git: Git, git_folder: Path) -> None:
    """Refuses while the files are part-way through a merge, a rebase or the like."""
    for name, verb in _UNFINISHED.items():
        if (git_folder / name).exists():
            raise BadInput(
                f"A git {verb} is in progress in {git.root}.",
                f"Finish it, or give it up with:\n  {git.command_line(verb, '--abort')}",
            )
    if git.paths("ls-files", "--unmerged"):
        raise BadInput(
            f"Some files in {git.root} have unresolved conflicts.",
            "`git status` lists them. Resolve each one and `git add` it.",
        )


def require_ready_to_commit(git: Git, git_folder: Path) -> None:
    """Refuses unless a new commit would land on a branch, and would end nothing by accident."""
    if (git_folder / "index.lock").exists():
        raise BadInput(
            f"Another git command seems to be running: {git_folder / 'index.lock'} exists.",
            "Let it finish. If none is running, delete that file.",
        )
    require_no_merge_in_progress(git, git_folder)
    if not git.succeeds("symbolic-ref", "-q", "HEAD"):
        raise BadInput(
            f"{git.root} is not on a branch (a detached HEAD), so a commit could get lost.",
            "Go back to your branch with `git switch -`, or start one with `git switch -c NAME`.",
        )


def submodules(git: Git, *under: str) -> list[str]:
    entries = git.paths("ls-files", "--stage", "--", *under)
    return [entry.split("\t", 1)[1] for entry in entries if entry.startswith(SUBMODULE_MODE)]


def stage_work(git: Git, ours: Collection[str]) -> None:
    """Stages every change on disk. Of what git ignores, it takes only the files that are `ours`."""
    tracked, inner, hidden = set(), [], []
    for entry in git.paths("ls-files", "--stage", "-v"):
        about, path = entry.split("\t", 1)
        flag, mode = about.split()[:2]
        if mode == SUBMODULE_MODE:
            inner.append(f"{path}/")
            continue
        tracked.add(path)
        if flag != "H":
            hidden.append(path)
    if hidden:
        git.update_index(hidden, "--no-assume-unchanged")
        git.update_index(hidden, "--no-skip-worktree")

    present = set(kept_files(git.root, tracked=tracked))
    others = {*ours, *filter(is_always_ignored, tracked)} - present
    present |= {path for path in others if read_file(git.root, path, limit=0)}
    present = {path for path in present if not path.startswith(tuple(inner))}
    if gone := tracked - present:
        git.update_index(gone, "--force-remove")
    git.update_index(present, "--add", "--replace")
