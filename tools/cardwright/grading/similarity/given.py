"""The fingerprints of the code that the course itself holds, or held in version 0.1.0.

A student's history could say what an earlier version supplied, but a student can write anything
there. So that version's fingerprints are shipped with the package.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent

import msgspec

from cardwright.course.layout import GAME_TEMPLATE, SOLUTION, TEMPLATE, TRACKS
from cardwright.course.modules import modules_through
from cardwright.course.stages.derive import stage_sources
from cardwright.course.stages.symbols import excerpt
from cardwright.grading.similarity.fingerprints import engine_fingerprints, fingerprints_of

FORMAT = 1
# Written by tests/compatibility/make_fixtures.py. It must change whenever fingerprinting does.
FIRST_RELEASE = Path(__file__).with_name("fingerprints-0.1.0.json")
_LISTING = re.compile(r"^ *```python\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# Stages share most of their files.
_fingerprints_once = cache(fingerprints_of)


@dataclass(frozen=True)
class _ReleaseFingerprints:
    # In these two, the item at a module's number is what that module adds.
    handed_out: list[frozenset[int]]
    stages: list[frozenset[int]]
    finished: frozenset[int]


@cache
def handed_out(module: int) -> frozenset[int]:
    """What a student may fairly have copied by then: starters, hints and the lessons' listings."""
    if not (reached := modules_through(module)):
        starters = (TEMPLATE / "src", GAME_TEMPLATE / "src", *TRACKS.glob("*/src"))
        return _first_release().handed_out[0].union(*map(engine_fingerprints, starters))
    last = reached[-1]
    texts = [excerpt(last.number, part) for stage in last.stages for part in stage.reference]
    if last.lesson.is_file():
        texts += map(dedent, _LISTING.findall(last.lesson.read_text(encoding="utf-8")))
    released = _first_release().handed_out[: last.number + 1]
    return handed_out(last.number - 1).union(*map(fingerprints_of, texts), *released)


@cache
def supplied_by_catch_up(module: int) -> frozenset[int]:
    """Every stage up to that one, since a student may have kept parts of an earlier catch-up."""
    if not (reached := modules_through(module)):
        return frozenset()
    number = reached[-1].number
    texts = (text for path, text in stage_sources(number).items() if path.endswith(".py"))
    released = _first_release().stages[: number + 1]
    return supplied_by_catch_up(number - 1).union(*map(_fingerprints_once, texts), *released)


@cache
def reference(module: int) -> frozenset[int]:
    """The finished reference, and its stages as far as the student has come."""
    return supplied_by_catch_up(module) | _finished_reference()


@cache
def _finished_reference() -> set[int]:
    return engine_fingerprints(SOLUTION / "src") | _first_release().finished


@cache
def _first_release() -> _ReleaseFingerprints:
    return msgspec.json.decode(FIRST_RELEASE.read_bytes(), type=_ReleaseFingerprints)
