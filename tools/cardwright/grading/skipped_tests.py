"""Taking the policy's `skip_tests` out of a result, as if they had never run."""

from collections.abc import Sequence
from dataclasses import replace

from cardwright.course.modules import find_module
from cardwright.grading.flags import flags_from_running
from cardwright.grading.policy import Policy
from cardwright.grading.result import ModuleResult, StudentResult, TestOutcome


def without_skipped_tests(result: StudentResult, policy: Policy) -> StudentResult:
    """The points are as they were, until it is scored again."""
    if not policy.skip_tests:
        return result
    modules = [_module(each, policy) for each in result.modules]
    accidents = {flag.kind for flag in flags_from_running(result.modules, [])}
    flags = [flag for flag in result.flags if flag.kind not in accidents]
    return replace(result, modules=modules, flags=[*flags, *flags_from_running(modules, [])])


def counted_tests(module: int, tests: Sequence[TestOutcome], policy: Policy) -> list[TestOutcome]:
    """Those that are neither optional nor skipped."""
    optional = {stage.number for stage in find_module(module).stages if stage.optional}
    return [test for test in tests if test.stage not in optional and not policy.skips(test.id)]


def first_failure(result: ModuleResult) -> TestOutcome | None:
    """The test that `explanation` is about."""
    optional = {stage.number for stage in find_module(result.module).stages if stage.optional}
    return next((t for t in result.tests if not t.passed and t.stage not in optional), None)


def _module(result: ModuleResult, policy: Policy) -> ModuleResult:
    skipped = [test for test in result.tests if policy.skips(test.id)]
    helped = result.after_catch_up
    kept = replace(
        result,
        tests=[test for test in result.tests if test not in skipped],
        after_catch_up=helped and [test for test in helped if not policy.skips(test.id)],
        skipped=[test.id for test in skipped],
    )
    if first_failure(result) in skipped:
        kept = replace(kept, explanation="")
    if result.misconception and not all(test.passed for test in skipped):
        from cardwright.checking.misconceptions import read_signatures  # It imports much.

        signs = read_signatures(find_module(result.module)).get(result.misconception.name, {})
        if not any(test.id in signs and not test.passed for test in kept.tests):
            kept = replace(kept, misconception=None)
    return kept
