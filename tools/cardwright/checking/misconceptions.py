"""Recognising a known misconception by the tests that it fails, and how it fails them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.checking.failure import Status
from cardwright.checking.results import TestResult
from cardwright.course.modules import Module
from cardwright.support.errors import BadInput
from cardwright.support.versioned import read_versioned

if TYPE_CHECKING:
    from cardwright.course.stages.wrong import WrongEngine

FORMAT = 1

# test id -> the digest of its wrong answer, or its status if it gave no answer
Signature = dict[str, str]
_NO_ANSWER = frozenset(status.value for status in Status)


def signature(results: Iterable[TestResult]) -> Signature:
    """Which tests failed, and how."""
    return {
        result.id: result.failure.digest or result.status.value
        for result in results
        if result.failure is not None
    }


def signatures_file(module: Module) -> Path:
    return module.folder / "wrong" / "signatures.json"


def signatures_text(signatures: Mapping[str, Signature]) -> str:
    """What `signatures_file` should hold, given each wrong engine's signature by name."""
    return json.dumps({"format": FORMAT, "engines": signatures}, indent=2, sort_keys=True) + "\n"


def read_signatures(module: Module) -> dict[str, Signature]:
    file = signatures_file(module)
    if not file.is_file():
        return {}
    if not isinstance(engines := (read_versioned(file, FORMAT) or {}).get("engines"), dict):
        fix = f"Write it again with `cardwright verify-course {module.label} --write`."
        raise BadInput(f"{file} is damaged.", fix)
    return engines


def diagnose(module: Module, results: Sequence[TestResult]) -> "WrongEngine | None":
    """The known-wrong engine that these results look like, if there is exactly one."""
    name = best_match(module, results, read_signatures(module))
    if name is None:
        return None
    from cardwright.course.stages.wrong import wrong_engines

    return next((wrong for wrong in wrong_engines(module) if wrong.name == name), None)


def best_match(
    module: Module, results: Sequence[TestResult], signatures: Mapping[str, Signature]
) -> str | None:
    """The name of the one signature that fits the first failing stage."""
    best = best_matches(module, results, signatures)
    return best[0] if len(best) == 1 else None


def best_matches(
    module: Module, results: Sequence[TestResult], signatures: Mapping[str, Signature]
) -> list[str]:
    """Later stages may be unwritten, so they can break a tie but cannot rule anything out."""
    stages = [
        [each for each in results if (each.module, each.stage) == (module.number, stage.number)]
        for stage in sorted(module.stages, key=lambda stage: stage.optional)
    ]
    failing = next((at for at, stage in enumerate(stages) if signature(stage)), None)
    if failing is None:
        return []
    so_far = [result for stage in stages[: failing + 1] for result in stage]
    likeness = {
        name: [_likeness(part, known) for part in (so_far, *stages[failing + 1 :])]
        for name, known in signatures.items()
        if _likeness(so_far, known)
    }
    return [name for name, score in likeness.items() if score == max(likeness.values())]


def _likeness(results: Sequence[TestResult], known: Signature) -> int:
    """How many wrong answers are the very same; 0 unless the same tests are wrong.

    A test that either side crashed in, or has not started, says nothing about beliefs.
    """
    answered = [
        result
        for result in results
        if result.status in (Status.PASSED, Status.WRONG) and known.get(result.id) not in _NO_ANSWER
    ]
    if any(result.passed == (result.id in known) for result in answered):
        return 0
    same = sum(known[test] == digest for test, digest in signature(answered).items())
    # Another design may get some of the same tests wrong differently, but hardly most of them.
    return same if 2 * same >= len(signature(answered)) else 0
