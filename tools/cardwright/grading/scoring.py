"""From outcomes to points. No student code runs here, so new weights need no new tests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from cardwright.course.modules import find_module
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    GradeStatus,
    ModuleResult,
    PlayOutcome,
    StudentResult,
    SurpriseResult,
    TestOutcome,
    UnseenResult,
)

_LOST_ENGINE = "the hand-in has no history that holds the engine which `catch-up` saved."
HOW_TO_SETTLE = (
    "The student can run `cardwright submit` in their workspace, which gives any repair that is "
    "needed, and hand in its zip. Or the instructor can set `score` under `[students.NAME]` in "
    "the --config file."
)


def scored(result: StudentResult, policy: Policy) -> StudentResult:
    """Gives each part its points, and holds the result if points hang on what is unverified."""
    modules = [_score_module(each, policy) for each in result.modules]
    drops = [_score_drop(each, policy) for each in result.drops]
    surprises = [_score_surprise(each, policy) for each in result.surprises]
    unseen = [_score_unseen(each, policy) for each in result.unseen]
    result = replace(result, modules=modules, drops=drops, surprises=surprises, unseen=unseen)
    result = replace(result, max_score=policy.max_score)
    if result.status not in (GradeStatus.GRADED, GradeStatus.HELD):
        return replace(result, score=None)
    total = sum(each.points for part in (modules, drops, surprises, unseen) for each in part)
    unverified = list(_unverified(result, policy))
    return replace(
        result,
        score=round(total, 2),
        status=GradeStatus.HELD if unverified else GradeStatus.GRADED,
        reason="\n".join([*unverified, "", HOW_TO_SETTLE]) if unverified else "",
    )


def points_by_test(result: ModuleResult, policy: Policy) -> list[tuple[TestOutcome, float, float]]:
    """Each test that counts, what it earned and what it is worth.

    A stage's points are shared equally among its tests. Optional stages have none, and those
    of a stage whose tests are all skipped go to the module's other stages.
    """
    module, weight = find_module(result.module), policy.module_points(result.module)
    outcomes = result.tests or result.after_catch_up or []
    shares = zip(outcomes, _shares(result.tests, result, policy), strict=True)
    counted = [(test, share) for test, share in shares if not policy.skips(test.id)]
    tested = {test.stage for test, _ in counted}
    required = sum(s.points for s in module.stages if s.number in tested and not s.optional)
    points = []
    for stage in (stage for stage in module.stages if stage.number in tested):
        tests = [(test, share) for test, share in counted if test.stage == stage.number]
        worth = 0 if stage.optional else weight * stage.points / required / len(tests)
        points += [(test, share * worth, worth) for test, share in tests]
    return points


def _shares(
    own: Sequence[TestOutcome | PlayOutcome], result: ModuleResult | SurpriseResult, policy: Policy
) -> list[float]:
    """The share that each test or play earns: all on the student's own engine, else the credit."""
    helped: Sequence[TestOutcome | PlayOutcome] = result.after_catch_up or []
    if result.basis is Basis.CAUGHT_UP and result.after_catch_up is None:
        own, helped = [], own  # Version 0.1 ran only the engine that was handed in.
    return [
        1 if mine and mine.passed else policy.catch_up_credit * bool(other and other.passed)
        for mine, other in zip_longest(own, helped)
    ]


def _score_module(result: ModuleResult, policy: Policy) -> ModuleResult:
    points = sum(earned for _, earned, _ in points_by_test(result, policy))
    return replace(result, points=round(points, 2), max_points=policy.module_points(result.module))


def _score_surprise(result: SurpriseResult, policy: Policy) -> SurpriseResult:
    shares, weight = _shares(result.plays, result, policy), policy.surprise_points(result.name)
    share = sum(shares) / (len(shares) or 1)
    return replace(result, points=round(share * weight, 2), max_points=weight)


def _score_unseen(result: UnseenResult, policy: Policy) -> UnseenResult:
    weight = policy.unseen_points(result.module)
    earned = result.passed + policy.catch_up_credit * result.passed_after_catch_up
    points = round(weight * earned / (result.cells or 1), 2)
    if earned < result.cells:  # One cell of hundreds must not be rounded away.
        points = min(points, max(0, round(weight - 0.01, 2)))
    return replace(result, points=points, max_points=weight)


def _score_drop(result: DropResult, policy: Policy) -> DropResult:
    share = 1 if result.status is DropStatus.PASSED else result.partial_credit
    points = round(share * _within_reach(result, policy), 2)
    return replace(result, points=points, max_points=policy.drop_points(result.module))


def _within_reach(drop: DropResult, policy: Policy) -> float:
    return policy.drop_points(drop.module) * (policy.answer_credit if drop.answer_used else 1)


def _unverified(result: StudentResult, policy: Policy) -> Iterator[str]:
    """A sentence for each part that was attempted, cannot be checked, and could earn more."""

    def is_open(part: ModuleResult | SurpriseResult | UnseenResult) -> bool:
        is_short = part.points < round(part.max_points, 2)
        return part.basis is Basis.CANNOT_VERIFY and part.attempted and is_short

    parts: list[ModuleResult | UnseenResult] = [*result.modules, *result.unseen]
    lost = sorted({f"module {each.module:02d}" for each in parts if is_open(each)})
    lost += [f"the surprise drop {each.name}" for each in result.surprises if is_open(each)]
    if lost:
        yield f"Cannot verify {', '.join(lost)}: {_LOST_ENGINE}"
    by_cause: dict[str, list[str]] = {}
    for drop in result.drops:
        if drop.status is DropStatus.CANNOT_VERIFY and _within_reach(drop, policy):
            by_cause.setdefault(drop.summary, []).append(f"drop {drop.module:02d}")
    for cause, drops in by_cause.items():
        yield f"Cannot verify {', '.join(drops)}. {cause}"
