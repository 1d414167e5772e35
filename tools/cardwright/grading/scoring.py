"""From outcomes to points. No student code runs here, so new weights need no new tests."""

from dataclasses import replace

from cardwright.course.modules import find_module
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


def scored(result: StudentResult, policy: Policy) -> StudentResult:
    modules = [_score_module(each, policy) for each in result.modules]
    drops = [_score_drop(each, policy) for each in result.drops]
    points = {each.drop.name: policy.surprise_points(each.drop.name) for each in policy.surprises}
    surprises = [_score_surprise(each, points[each.name], policy) for each in result.surprises]
    total = sum(each.points for part in (modules, drops, surprises) for each in part)
    return replace(
        result,
        modules=modules,
        drops=drops,
        surprises=surprises,
        score=round(total, 2) if result.status is GradeStatus.GRADED else None,
        max_score=policy.max_score,
    )


def _score_module(result: ModuleResult, policy: Policy) -> ModuleResult:
    """A stage's points are shared equally among its tests. Optional stages have none."""
    stages = [stage for stage in find_module(result.module).stages if not stage.optional]
    earned = 0.0
    for stage in stages:
        if passes := [test.passed for test in result.tests if test.stage == stage.number]:
            earned += stage.points * sum(passes) / len(passes)
    share = earned / sum(stage.points for stage in stages)
    if result.basis is Basis.CAUGHT_UP:
        share *= policy.catch_up_credit
    weight = policy.module_points(result.module)
    return replace(result, points=round(share * weight, 2), max_points=weight)


def _score_surprise(result: SurpriseResult, weight: float, policy: Policy) -> SurpriseResult:
    share = sum(play.passed for play in result.plays) / (len(result.plays) or 1)
    if result.basis is Basis.CAUGHT_UP:
        share *= policy.catch_up_credit
    return replace(result, points=round(share * weight, 2), max_points=weight)


def _score_drop(result: DropResult, policy: Policy) -> DropResult:
    share = policy.answer_credit if result.answer_used else 1
    weight = policy.drop_points(result.module)
    share *= 1 if result.status is DropStatus.PASSED else result.partial_credit
    return replace(result, points=round(share * weight, 2), max_points=weight)
