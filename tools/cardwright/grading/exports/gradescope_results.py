"""A student's result, in the form of Gradescope's `results.json`."""

from collections.abc import Iterator
from typing import Any

from cardwright.course.modules import find_module
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    GradeStatus,
    ModuleResult,
    StudentResult,
    SurpriseResult,
)
from cardwright.support.text import printable

Json = dict[str, Any]

# Unless it is told otherwise, Gradescope reads the top-level output as HTML.
_PLAIN_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
_LONGEST_REPORT, _LONGEST_OUTPUT = 100_000, 10_000


def results_document(result: StudentResult, policy: Policy) -> Json:
    if result.status is GradeStatus.GRADER_FAULT:
        return without_a_score(result.reason)
    if result.status is GradeStatus.REFUSED:
        # The student can put this right, and needs a result to be shown how.
        said = f"{result.reason}\n\nUpload the zip that `cardwright submit` makes."
        test = _test("The submission can be graded", False, said, 0, policy.max_score)
        return {"score": 0, **_document(result.status, said, [test])}
    tests = []
    for module, drop in zip(result.modules, result.drops, strict=True):
        tests += [*_module_tests(module, policy), _drop_test(drop)]
    tests += map(_surprise_test, result.surprises)
    return {"score": result.score, **_document(result.status, feedback(result), tests)}


def without_a_score(reason: str) -> Json:
    """The one test has no score either, so that there is nothing to add up to zero."""
    said = f"This submission has no score yet. Please tell your instructor.\n\n{reason}"
    test = {"name": "Not graded", "status": "failed", "output": printable(said)[:_LONGEST_OUTPUT]}
    return _document(GradeStatus.GRADER_FAULT, said, [test])


def _document(status: GradeStatus, report: str, tests: list[Json]) -> Json:
    return {
        **_PLAIN_TEXT,
        "output": printable(report)[:_LONGEST_REPORT],
        "stdout_visibility": "hidden",
        "extra_data": {"status": status.value},
        "tests": tests,
    }


def _module_tests(result: ModuleResult, policy: Policy) -> Iterator[Json]:
    module = find_module(result.module)
    if result.basis is Basis.CANNOT_VERIFY:
        said = "Cannot verify: the submission has no history that holds your own engine."
        yield _test(f"Module {module.label}, {module.title}", False, said, 0, result.max_points)
        return
    caught_up = result.basis is Basis.CAUGHT_UP
    credit = policy.catch_up_credit if caught_up else 1
    note = "This module came from `catch-up`." if caught_up else ""
    total = sum(stage.points for stage in module.stages if not stage.optional)
    for stage in module.stages:
        tests = [test for test in result.tests if test.stage == stage.number]
        points = 0 if stage.optional else result.max_points * stage.points / total
        for test in tests:
            name = f"Module {module.label}, stage {stage.number}: {test.id.partition('::')[2]}"
            worth = points / len(tests)
            said = f"{note} {test.summary}".strip()
            yield _test(name, test.passed, said, worth * credit * test.passed, worth)


def _drop_test(drop: DropResult) -> Json:
    name = f"Drop {drop.module:02d}: {find_module(drop.module).drop.card}"
    passed = drop.status is DropStatus.PASSED
    return _test(name, passed, drop.explanation or drop.summary, drop.points, drop.max_points)


def _surprise_test(drop: SurpriseResult) -> Json:
    passes = [play.passed for play in drop.plays]
    said = f"Plays passed: {sum(passes)} of {len(passes)}." if passes else "Cannot verify."
    passed = bool(passes) and all(passes)
    return _test(f"Surprise drop {drop.name}", passed, said, drop.points, drop.max_points)


def _test(name: str, passed: bool, output: str, score: float, max_score: float) -> Json:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "score": round(score, 4),
        "max_score": round(max_score, 4),
        "output": printable(output)[:_LONGEST_OUTPUT],
    }
