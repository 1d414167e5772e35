"""Pinning the course: its version, and a digest of the tests, cards and drops that are graded.

Run as a program, this records the checkout's digest as the one that its version ships with.
"""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from cardwright.course.layout import COURSE, WORKSHOPS
from cardwright.course.modules import all_modules
from cardwright.support.errors import BadInput
from cardwright.support.trees import work_files
from cardwright.support.versioned import read_versioned, write_versioned

_FORMAT = 1
_SHIPPED = Path(__file__).with_name("shipped_course.json")


def course_version() -> str:
    return version("cardwright")


@cache
def course_digest() -> str:
    """A digest of all in the course that decides a score. Lessons, hints and workshops do not."""
    digest = hashlib.sha256()
    for module in all_modules():
        stages = [(s.points, s.optional, [f.name for f in s.card_files]) for s in module.stages]
        drop = module.drop.card, module.drop.points, module.drop.own_tests
        digest.update(repr((module.number, stages, drop)).encode())
    for path in sorted(work_files(COURSE)):
        is_reading = path.endswith((".md", "/module.toml")) or path.startswith(f"{WORKSHOPS}/")
        if not (is_reading or path.split("/")[1:2] == ["wrong"]):
            content = (COURSE / path).read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{path}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:12]


def exact_pin() -> str:
    """The `course_version` that only this very course satisfies."""
    return f"{course_version()}+{course_digest()}"


def shipped_pin() -> str | None:
    return (read_versioned(_SHIPPED, _FORMAT) or {}).get("pin")


def check_pin(pinned: str) -> None:
    """Raises BadInput unless the installed course is the pinned one."""
    pinned = pinned.strip()
    fix = f'or write `course_version = "{exact_pin()}"` to move the class to this one.'
    if pinned.partition("+")[0] != course_version():
        raise BadInput(
            f"It pins course version {pinned!r}, and {course_version()} is installed.",
            f"Install the pinned version, {fix}",
        )
    if exact_pin() != (pinned if "+" in pinned else shipped_pin()):
        raise BadInput(
            f"It pins course version {pinned!r}, and the installed course's tests, cards or drops "
            "have changed since.",
            f"Install the pinned course again, {fix}",
        )


if __name__ == "__main__":
    write_versioned(_SHIPPED, _FORMAT, {"pin": exact_pin()})
