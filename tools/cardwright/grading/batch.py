"""Grade a class: in parallel, saving as it goes, and reusing what an earlier run found."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.grading.gradebook import Gradebook
from cardwright.grading.intake.hand_in import HandIn
from cardwright.grading.intake.roster import find_hand_ins
from cardwright.grading.job import Job, JobResult, grader_fault, run_job
from cardwright.grading.lms.export import Export
from cardwright.grading.outputs import WRITERS
from cardwright.grading.policy import Policy
from cardwright.grading.similarity.comparison import Comparison
from cardwright.grading.store import Store
from cardwright.grading.workers import WorkerDied, run_in_workers
from cardwright.support.errors import BadInput
from cardwright.workspace.installation import installed_digest

# Told how many students are done, of how many, and what is going on.
OnProgress = Callable[[int, int, str], None]


def grade_class(
    paths: Sequence[Path],
    policy: Policy,
    out: Path,
    jobs: int = 1,
    on_progress: OnProgress = lambda done, total, doing: None,
    exports: Sequence[Export] = (),
) -> Gradebook:
    """Grade every hand-in under `paths`, and write each of the outputs to `out`."""
    store = Store(out)
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        roster = find_hand_ins(paths, Path(scratch), policy.hand_in_mb, out)
        _refuse_to_write_among(roster.hand_ins, out)
        store.claim(list(WRITERS))
        private = [*paths, out, *(each.file for each in exports)]
        policy = _hiding(policy, private + [each.drop.folder for each in policy.surprises])
        with closing(Comparison(Path(scratch, "similarity.sqlite"))) as comparison:
            reused = _grade_all(roster.hand_ins, policy, store, comparison, jobs, on_progress)
            similarity = comparison.findings()
    students = [hand_in.student for hand_in in roster.hand_ins]
    book = Gradebook(policy, store, students, roster.ignored, reused, similarity, exports)
    for name, write in WRITERS.items():
        write(book, name)
    return book


def _grade_all(
    hand_ins: list[HandIn],
    policy: Policy,
    store: Store,
    comparison: Comparison,
    jobs: int,
    on_progress: OnProgress,
) -> int:
    """Gives the number of results that were reused."""
    setting, total = _setting(policy), len(hand_ins)
    done = reused = 0
    waiting = hand_ins
    for alone, doing in ((False, "Grading"), (True, "Retrying time-outs alone")):
        tasks = (Job(each, policy, setting, store.load(each.student), alone) for each in waiting)
        on_progress(done, total, doing)
        waiting = []
        for job, answer in run_in_workers(run_job, tasks, 1 if alone else jobs):
            if isinstance(answer, WorkerDied):
                # Most likely the machine ran out of memory, which grading alone may avoid.
                answer = JobResult(grader_fault(job, str(answer)) if alone else None)
            if answer.result is None:
                waiting.append(job.hand_in)
                continue
            store.save(answer.result)
            if answer.sample is not None:
                comparison.add(job.hand_in.student, answer.sample)
            done, reused = done + 1, reused + answer.reused
            on_progress(done, total, doing)
        if not waiting:
            break
    return reused


def _hiding(policy: Policy, private: list[Path]) -> Policy:
    if (sandbox := policy.limits.sandbox) is None:
        return policy
    return replace(policy, limits=replace(policy.limits, sandbox=sandbox.hiding(private)))


def _setting(policy: Policy) -> str:
    """A digest of everything but the student's work that can change how a test comes out."""
    versions = sys.version_info[:2], version("jsonschema")
    setting = policy.modules, policy.limits, versions, installed_digest()
    return hashlib.sha256(repr(setting).encode()).hexdigest()


def _refuse_to_write_among(hand_ins: list[HandIn], out: Path) -> None:
    place = out.resolve()
    for upload in (upload for hand_in in hand_ins for upload in hand_in.uploads):
        if place.is_relative_to(upload.path.resolve()):
            raise BadInput(
                f"{out} is inside the hand-in {upload.origin}, and hand-ins are never changed.",
                "Give --out a folder elsewhere.",
            )
