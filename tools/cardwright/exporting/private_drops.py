"""The instructor's surprise drops, on their way into an autograder and out of it again."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.errors import BadInput
from cardwright.grading.policy import Policy
from cardwright.grading.surprise.drop import FILE, find_drops
from cardwright.grading.surprise.proof import prove, references
from cardwright.workspace.litter import work_files

FOLDER = "drops"


def with_private_drops(policy: Policy, paths: Sequence[Path]) -> Policy:
    """Drops for later modules are left out, so one folder can serve a whole term."""
    proved, last = [], policy.modules[-1]
    for drop in find_drops(paths):
        if drop.module <= last:
            with references(drop.module) as engines:
                proved.append(prove(drop, engines))
    if paths and not proved:
        raise BadInput(
            f"No surprise drop is for module {last:02d} or an earlier one.",
            "Raise --through, or leave out --drops.",
        )
    return replace(policy, surprises=tuple(proved))


def private_drop_files(policy: Policy) -> dict[str, Path]:
    """Name in the zip -> the instructor's file."""
    return {
        f"{FOLDER}/{drop.name}/{path}": drop.folder / path
        for drop in (proved.drop for proved in policy.surprises)
        for path in (FILE, *work_files(drop.folder.resolve(), "cards"))
    }
