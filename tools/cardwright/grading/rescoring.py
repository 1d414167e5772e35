"""Scoring a saved result by today's policy, and holding one that only a new run could settle."""

import hashlib
from dataclasses import replace

from cardwright.grading.course_pin import course_digest, course_version
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    MISNAMED,
    Basis,
    Conditions,
    DropStatus,
    Flag,
    GradeStatus,
    StudentResult,
    UnseenResult,
)
from cardwright.grading.scoring import scored
from cardwright.grading.skipped_tests import without_skipped_tests

_REMEDY = "The hand-in has to be graded again."


def conditions_of(policy: Policy) -> Conditions:
    limits = replace(policy.limits, sandbox=None)
    return Conditions(course_digest(), hashlib.sha256(repr(limits).encode()).hexdigest()[:12])


def current_unseen(saved: StudentResult, policy: Policy) -> dict[int, UnseenResult]:
    """By module, the outcomes that are for the class's seed."""
    digest = policy.exams.seed_digest if policy.exams else None
    return {each.module: each for each in saved.unseen if each.seed_digest == digest}


def rescored(saved: StudentResult, policy: Policy) -> StudentResult:
    if saved.score is None and not saved.modules:
        return replace(saved, max_score=policy.max_score)
    if (numbers := tuple(each.module for each in saved.modules)) != policy.modules:
        which = ", ".join(f"{number:02d}" for number in numbers)
        reason = f"Its result is for other modules ({which}). {_REMEDY}"
        return StudentResult(
            saved.student,
            GradeStatus.HELD,
            reason,
            max_score=policy.max_score,
            receipt=saved.receipt,
            course_version=saved.course_version,
        )
    played = {each.digest: each for each in saved.surprises}
    drops = [each.drop for each in policy.surprises]
    surprises = [replace(played[e.digest], name=e.name) for e in drops if e.digest in played]
    examined = current_unseen(saved, policy)
    unseen = [examined[number] for number in policy.unseen_modules if number in examined]
    result = replace(saved, surprises=surprises, unseen=unseen)
    result = scored(without_skipped_tests(result, policy), policy)
    if missing := [drop.name for drop in drops if drop.digest not in played]:
        return result.held(f"It has not played the surprise drop {missing[0]}. {_REMEDY}")
    if unplayed := [number for number in policy.unseen_modules if number not in examined]:
        return result.held(
            f"It has not played the class's unseen cases for module {unplayed[0]:02d}. {_REMEDY}"
        )
    failed = not all(test.passed for module in result.modules for test in module.tests)
    failed |= any(each.failed for each in unseen)
    if failed and any(flag.kind == MISNAMED for flag in result.flags):
        result = result.held("Tests may have failed for a file that this system cannot hold.")
    if doubt := _doubt(result, conditions_of(policy)):
        return result.held(f"{doubt} {_REMEDY}")
    if saved.course_version != course_version():
        message = f"This result was saved by cardwright {saved.course_version}, and not run again."
        return replace(result, flags=[*result.flags, Flag("earlier-version", message)])
    return result


def _doubt(result: StudentResult, now: Conditions) -> str:
    if result.conditions is None:
        # Version 0.1 counted what it could not verify as lost, and was harsher on these others.
        bases = {each.basis for each in result.modules} | {e.basis for e in result.surprises}
        drops = {each.status for each in result.drops}
        version = f"Cardwright {result.course_version}"
        if Basis.CANNOT_VERIFY in bases or DropStatus.CANNOT_VERIFY in drops:
            return f"{version} could not verify part of it."
        if Basis.CAUGHT_UP in bases or DropStatus.FAILED in drops:
            return f"{version} scored its failed drop or its catch-up by rules that have changed."
        if not any(test.passed for module in result.modules for test in module.tests):
            return f"{version} passed none of its tests, perhaps for want of a package or a file."
    elif result.conditions.course != now.course:
        return "The course's tests, cards or drops have changed since it was graded."
    elif result.conditions.limits != now.limits:
        return "The policy's limits, engines or packages have changed since it was graded."
    return ""
