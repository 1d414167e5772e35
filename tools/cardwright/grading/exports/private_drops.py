"""The instructor's surprise drops, on their way into an autograder and out of it again."""

from pathlib import Path

from cardwright.grading.policy import Policy
from cardwright.grading.surprise.drop import FILE
from cardwright.support.trees import work_files

FOLDER = "drops"


def private_drop_files(policy: Policy) -> dict[str, Path]:
    """Name in the zip -> the instructor's file."""
    return {
        f"{FOLDER}/{drop.name}/{path}": drop.folder / path
        for drop in (proved.drop for proved in policy.surprises)
        for path in (FILE, *work_files(drop.folder.resolve(), "cards"))
    }
