"""A student's result, in the form of Gradescope's `results.json`."""

from collections.abc import Iterator

from cardwright.course.modules import find_module
from cardwright.grading.outputs.feedback import feedback, unseen_report
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    NOT_ALLOWED,
    Basis,
    DropResult,
    DropStatus,
    GradeStatus,
    ModuleResult,
    StudentResult,
    SurpriseResult,
    UnseenResult,
)
from cardwright.grading.scoring import points_by_test
from cardwright.support.json_values import Json
from cardwright.support.text import printable

# Unless it is told otherwise, Gradescope reads the top-level output as HTML.
_PLAIN_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
_LONGEST_REPORT, _LONGEST_OUTPUT = 100_000, 10_000


def results_document(result: StudentResult, policy: Policy) -> Json:
    is_not_allowed = result.score is None and any(flag.kind == NOT_ALLOWED for flag in result.flags)
    if result.status is GradeStatus.GRADER_FAULT or is_not_allowed:
        return without_a_score(result.reason, result.status)
    if result.status is GradeStatus.HELD:
        return without_a_score(feedback(result), result.status)
    if result.status is GradeStatus.REFUSED:
        # The student can put this right, and needs a result to be shown how.
        said = f"{result.reason}\n\nUpload the zip that `cardwright submit` makes."
        test = _test("The submission can be graded", False, said, 0, policy.max_score)
        return {"score": 0, **_document(result.status, said, [test])}
    tests = []
    for module, drop in zip(result.modules, result.drops, strict=True):
        unseen = (_unseen_test(each) for each in result.unseen if each.module == module.module)
        tests += [*_module_tests(module, policy), *unseen, _drop_test(drop)]
    tests += map(_surprise_test, result.surprises)
    return {"score": result.score, **_document(result.status, feedback(result), tests)}


def without_a_score(reason: str, status: GradeStatus = GradeStatus.GRADER_FAULT) -> Json:
    """The one test has no score either, so that there is nothing to add up to zero."""
    said = f"This submission has no score yet. Please tell your instructor.\n\n{reason}"
    test = {"name": "Not graded", "status": "failed", "output": printable(said)[:_LONGEST_OUTPUT]}
    return _document(status, said, [test])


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
        name = f"Module {module.label}, {module.title}"
        yield _test(name, False, said, result.points, result.max_points)
        return
    own = result.basis is not Basis.HANDED_IN
    note = "Tested on your own engine, as `catch-up` saved it." if own else ""
    for test, earned, worth in points_by_test(result, policy):
        name = f"Module {module.label}, stage {test.stage}: {test.id.partition('::')[2]}"
        yield _test(name, test.passed, f"{note} {test.summary}".strip(), earned, worth)


def _unseen_test(result: UnseenResult) -> Json:
    _, *paragraphs = unseen_report(result)
    name, passed = f"Module {result.module:02d}, unseen cases", 0 < result.passed == result.cells
    return _test(name, passed, "\n\n".join(paragraphs), result.points, result.max_points)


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
