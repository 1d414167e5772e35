"""Making git's index match the files on disk, whatever git was told to ignore or assume."""

from collections.abc import Callable

from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.trees import is_litter, work_files

_SUBMODULE_MODE = "160000"
# What git leaves in its folder while it waits for the user -> the command that it waits in.
_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


def require_ready_to_commit(git: Git) -> None:
    """Refuses unless a new commit would land on a branch, and would end nothing by accident."""
    if not (git.root / ".git").exists():
        raise BadInput(
            f"{git.root} is not a git repository of its own, so your work cannot be saved.",
            "Use the folder that `cardwright init` made, or a clone of it. If its history is "
            f"gone for good, start a new one:\n  {git.command_line('init')}",
        )
    git_folder = git.root / git.run("rev-parse", "--git-dir")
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
    if not git.succeeds("symbolic-ref", "-q", "HEAD"):
        raise BadInput(
            f"{git.root} is not on a branch (a detached HEAD), so a commit could get lost.",
            "Go back to your branch with `git switch -`, or start one with `git switch -c NAME`.",
        )


def stage_work(git: Git, even_if_ignored: Callable[[str], bool]) -> list[str]:
    """Stages every change on disk. Gives the ignored files that were taken in."""
    tracked, submodules, hidden = set(), [], []
    for entry in git.paths("ls-files", "--stage", "-v"):
        about, path = entry.split("\t", 1)
        flag, mode = about.split()[:2]
        if mode == _SUBMODULE_MODE:
            submodules.append(f"{path}/")
            continue
        tracked.add(path)
        if flag != "H":
            hidden.append(path)
    if hidden:
        git.update_index(hidden, "--no-assume-unchanged")
        git.update_index(hidden, "--no-skip-worktree")

    present = {path for path in work_files(git.root) if not path.startswith(tuple(submodules))}
    present |= {path for path in tracked if is_litter(path) and (git.root / path).is_file()}
    ignored = present - tracked - set(git.paths("ls-files", "--others", "--exclude-standard"))
    taken_in = set(filter(even_if_ignored, ignored))
    if gone := tracked - present:
        git.update_index(gone, "--force-remove")
    git.update_index(present - ignored | taken_in, "--add", "--replace")
    return sorted(taken_in)
