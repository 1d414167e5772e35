"""One student, from hand-in to result. This is what a worker process runs."""

import hashlib
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.engines.spec import NotAllowed
from cardwright.grading.course_pin import course_version
from cardwright.grading.intake.entries import RefusedHandIn
from cardwright.grading.intake.hand_in import HandIn
from cardwright.grading.intake.identity import receipt_of
from cardwright.grading.intake.private_copy import PrivateCopy, make_private_copy
from cardwright.grading.policy import Policy
from cardwright.grading.rescoring import conditions_of, current_unseen, rescored
from cardwright.grading.result import (
    MISNAMED,
    NOT_ALLOWED,
    Flag,
    GradeStatus,
    Receipt,
    RetryAlone,
    StudentResult,
)
from cardwright.grading.scoring import scored
from cardwright.grading.similarity.comparison import Sample, take_sample
from cardwright.support.errors import CardwrightError
from cardwright.support.text import name_some

_PART_OF_AN_ENGINE = re.compile(r"(^|/)src/(?!.*\.(md|txt|pdf|png|jpe?g|log)$)", re.IGNORECASE)


@dataclass(frozen=True)
class Job:
    hand_in: HandIn
    policy: Policy
    # A digest of the course, the grader and the limits.
    setting: str
    earlier: StudentResult | None
    alone: bool
    # A rehearsal is told of each step, and leaves it to `fuzz` to shrink a case.
    on_step: Callable[[str], object] | None = None
    shows_cases: bool = True


@dataclass(frozen=True)
class JobResult:
    # None if the student must be graded again, alone.
    result: StudentResult | None
    reused: bool = False
    sample: Sample | None = None
    # The result with the policy's `skip_tests` still in it, which is the one to save.
    with_every_test: StudentResult | None = None


def run_job(job: Job) -> JobResult:
    try:
        with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
            return _grade(job, make_private_copy(job.hand_in, Path(scratch), job.policy.hand_in_mb))
    except NotAllowed as refusal:
        result = _unscored(job, GradeStatus.REFUSED, str(refusal))
        return JobResult(replace(result, flags=[Flag(NOT_ALLOWED, refusal.cause)]))
    except RefusedHandIn as refusal:
        return JobResult(_unscored(job, GradeStatus.REFUSED, str(refusal)))
    except CardwrightError as error:
        return JobResult(grader_fault(job, str(error)))
    except Exception as error:
        return JobResult(grader_fault(job, f"{error!r}\n\n{traceback.format_exc()}"))


def grader_fault(job: Job, reason: str) -> StudentResult:
    return _unscored(job, GradeStatus.GRADER_FAULT, reason)


def _grade(job: Job, copy: PrivateCopy) -> JobResult:
    fingerprint = hashlib.sha256(f"{job.setting} {copy.digest}".encode()).hexdigest()
    receipt = _receipt(job, copy)
    # Taken before the engine runs, since it could rewrite its own files.
    sample = take_sample(copy.root, max(job.policy.modules))
    try:
        if job.earlier is not None and job.earlier.fingerprint == fingerprint:
            result, reused = _with_what_is_new(job, job.earlier, copy.root)
        else:
            # Only here is pytest needed, so neither the main process nor a resume waits for it.
            from cardwright.grading.student import grade_workspace

            result = grade_workspace(
                copy.root,
                job.policy,
                job.hand_in.student,
                alone=job.alone,
                on_step=job.on_step,
                shows_cases=job.shows_cases,
            )
            reused = False
    except RetryAlone:
        return JobResult(None)
    result = replace(result, student=job.hand_in.student, receipt=receipt, fingerprint=fingerprint)
    result = scored(replace(result, conditions=conditions_of(job.policy)), job.policy)
    lost = [name for name in copy.misnamed if _PART_OF_AN_ENGINE.search(name)]
    if lost and not any(flag.kind == MISNAMED for flag in result.flags):
        flag = Flag(MISNAMED, f"The engine ran without {name_some(lost)}.")
        result = replace(result, flags=[*result.flags, flag])
    return JobResult(rescored(result, job.policy), reused, sample, with_every_test=result)


def _with_what_is_new(job: Job, earlier: StudentResult, root: Path) -> tuple[StudentResult, bool]:
    """Plays only the unseen cases and surprise drops that it lacks. Also gives whether none was."""
    policy = job.policy
    unseen, known = current_unseen(earlier, policy), {e.digest: e for e in earlier.surprises}
    numbers = [number for number in policy.unseen_modules if number not in unseen]
    new = [each for each in policy.surprises if each.drop.digest not in known]
    if numbers or new:
        from cardwright.grading.student import grade_private_parts

        modules = [each for each in earlier.modules if each.module in numbers]
        examined, played = grade_private_parts(root, policy, modules, new, alone=job.alone)
        unseen |= {each.module: each for each in examined}
        known |= {each.digest: each for each in played}
    drops = [each.drop for each in policy.surprises]
    surprises = [replace(known[drop.digest], name=drop.name) for drop in drops]
    # Under a weight of 0 the outcomes are kept, for when it is raised again.
    kept = [unseen[number] for number in sorted(unseen)] if policy.exams else earlier.unseen
    return replace(earlier, surprises=surprises, unseen=kept), not (numbers or new)


def _unscored(job: Job, status: GradeStatus, reason: str) -> StudentResult:
    """It has no fingerprint, so the next run tries again."""
    return StudentResult(
        job.hand_in.student,
        status,
        reason,
        max_score=job.policy.max_score,
        receipt=_receipt(job, None),
        course_version=course_version(),
    )


def _receipt(job: Job, copy: PrivateCopy | None) -> Receipt:
    earlier = job.earlier.receipt if job.earlier else None
    if copy is None:
        return receipt_of(job.hand_in.uploads[0], earlier)
    finished_at = copy.finished_at.isoformat() if copy.finished_at else None
    receipt = receipt_of(copy.upload, earlier)
    if earlier and (earlier.finished_at, earlier.lms_id) == (finished_at, receipt.lms_id):
        # It is the same upload, so Moodle's times for it still hold.
        receipt = replace(receipt, uploaded_at=earlier.uploaded_at, extended_to=earlier.extended_to)
    return replace(
        receipt, finished_at=finished_at, notes=list(copy.notes), work_ids=list(copy.work_ids)
    )
