"""Telling one installed course from another."""

import hashlib
from functools import cache
from pathlib import Path

from cardwright.course.layout import COURSE, SOLUTION, WORKSHOPS
from cardwright.support.trees import work_files


@cache
def installed_digest() -> str:
    """A digest of the course, the reference and the tools, which any saved result depends on."""
    digest = hashlib.sha256()
    for folder in (COURSE, SOLUTION, Path(__file__).parents[1]):
        for path in work_files(folder):
            if not path.startswith(("_bundle/", f"{WORKSHOPS}/")):
                with open(f"{folder}/{path}", "rb", buffering=0) as file:
                    digest.update(path.encode() + b"\0" + file.read())
    return digest.hexdigest()
