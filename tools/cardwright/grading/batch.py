"""Grade a class: in parallel, saving as it goes, and keeping what earlier runs found."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.course.installation import installed_digest
from cardwright.grading.adjusting import adjust_class
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.class_list import ClassList
from cardwright.grading.intake.hand_in import HandIn
from cardwright.grading.intake.identity import Recognition, receipt_of, recognise
from cardwright.grading.intake.lms import KnownIds
from cardwright.grading.intake.private_copy import continues_work
from cardwright.grading.intake.roster import Roster, find_hand_ins
from cardwright.grading.job import Job, JobResult, grader_fault, run_job
from cardwright.grading.lms.export import Export
from cardwright.grading.lms.matching import best_reading
from cardwright.grading.outputs import WRITERS
from cardwright.grading.policy import Policy
from cardwright.grading.release_results import earlier_similarity
from cardwright.grading.result import Receipt, Similarity
from cardwright.grading.similarity.comparison import SimilarityIndex
from cardwright.grading.store import Contents, Store
from cardwright.grading.unseen.answers import FOLDER as UNSEEN
from cardwright.grading.unseen.answers import StoredExams
from cardwright.support.errors import BadInput
from cardwright.support.workers import WorkerDied, run_in_workers

# Told how many students are done, of how many, and what is going on.
OnProgress = Callable[[int, int, str], None]


@contextmanager
def graded_class(
    paths: Sequence[Path],
    policy: Policy,
    out: Path,
    jobs: int,
    on_progress: OnProgress,
    on_wait: Callable[[], object],
    exports: Sequence[Export] = (),
) -> Iterator[Gradebook]:
    """Grades the hand-ins under `paths`, and writes every output for all whom `out` now holds.

    No other grader touches `out` until the block ends.
    """
    store = Store(out)
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        roster = _find(paths, Path(scratch), policy, store, exports)
        store.claim([*WRITERS, UNSEEN])
        with store.locked(on_wait):
            saved = store.contents()
            is_same_work = partial(continues_work, megabytes=policy.hand_in_mb)
            found = recognise(roster.hand_ins, saved.hand_ins, is_same_work)
            receipts = _receipts(saved, found)
            exports = [best_reading(each, receipts) for each in exports]
            # Before the slow work, since it checks the policy's [students].
            class_list = ClassList(receipts, policy.students, exports)
            for student in found.superseded:
                store.forget(student)
            private = [*paths, out, *(each.file for each in exports)]
            private += [Path(each.place) for each in saved.hand_ins.values() if each.place]
            policy = _hiding(policy, private + [each.drop.folder for each in policy.surprises])
            if policy.unseen_modules:
                policy = replace(policy, exams=StoredExams.under(out / UNSEEN, policy.seed))
            with _making_exams(policy, jobs) if found.hand_ins else nullcontext():
                reused = _grade_all(found.hand_ins, policy, store, jobs, on_progress)
            for student in set(saved.added) - class_list.students.keys():
                store.forget(student)
            adjust_class(class_list, policy, store)
            book = Gradebook(
                policy,
                store,
                students=sorted(class_list.students, key=str.casefold),
                ignored=roster.ignored,
                given=len(found.hand_ins),
                reused=reused,
                kept=sum(e.handed_in for e in class_list.students.values()) - len(found.hand_ins),
                similarity=_similarity(class_list, store, Path(scratch)),
                exports=exports,
                matchings=class_list.matchings,
                remarks=[*found.remarks, *_remarks(class_list, store, saved)],
            )
            for name, write in WRITERS.items():
                write(book, name)
            yield book


def _find(
    paths: Sequence[Path], scratch: Path, policy: Policy, store: Store, exports: Sequence[Export]
) -> Roster:
    saved = store.contents()
    if not paths:
        if saved.hand_ins:
            return Roster()
        cause = f"There is no PATH to grade, and {store.folder} has no results to rescore."
        raise BadInput(cause, "Give workspaces, archives of them, or a folder that holds those.")
    known = _canvas_ids(saved, exports)
    roster = find_hand_ins(paths, scratch, policy.hand_in_mb, store.folder, known)
    place = store.folder.resolve()
    for upload in (upload for hand_in in roster.hand_ins for upload in hand_in.uploads):
        if place.is_relative_to(upload.path.resolve()):
            raise BadInput(
                f"{store.folder} is inside the hand-in {upload.origin}, and hand-ins are never "
                "changed.",
                "Give --out a folder elsewhere.",
            )
    return roster


def _canvas_ids(saved: Contents, exports: Sequence[Export]) -> KnownIds:
    known = defaultdict(list)
    for receipt in saved.hand_ins.values():
        if receipt.lms == "canvas" and receipt.lms_id and receipt.lms_name:
            known[receipt.lms_id].append(receipt.lms_name)
    readings = (
        each for export in exports if export.service == "canvas" for each in export.readings
    )
    for row in (row for each in readings for row in each.students):
        known[row.id].append(row.name)
    return dict(known)


def _receipts(saved: Contents, found: Recognition) -> dict[str, Receipt]:
    receipts = {name: each for name, each in saved.hand_ins.items() if name not in found.superseded}
    for hand_in in found.hand_ins:
        receipts[hand_in.student] = receipt_of(hand_in.uploads[0], receipts.get(hand_in.student))
    return dict(sorted(receipts.items()))


def _making_exams(policy: Policy, jobs: int) -> AbstractContextManager[None]:
    """The first students' tests and drops run while the unseen cases are being made."""
    if policy.exams is None:
        return nullcontext()
    return policy.exams.making_meanwhile(policy.unseen_modules, max(1, jobs - 1))


def _grade_all(
    hand_ins: list[HandIn], policy: Policy, store: Store, jobs: int, on_progress: OnProgress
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
            store.save_sample(job.hand_in.student, answer.sample)
            store.save(answer.with_every_test or answer.result)
            done, reused = done + 1, reused + answer.reused
            on_progress(done, total, doing)
        if not waiting:
            break
    return reused


def _similarity(class_list: ClassList, store: Store, scratch: Path) -> dict[str, Similarity]:
    unsampled = []
    with closing(SimilarityIndex(scratch / "similarity.sqlite")) as comparison:
        for name in (name for name, each in class_list.students.items() if each.handed_in):
            if sample := store.load_sample(name):
                comparison.add(name, sample)
            elif (saved := store.load(name)) and saved.modules:
                unsampled.append(name)
        found = comparison.findings(class_list.team_of)
    earlier = earlier_similarity(store.folder) if unsampled else {}
    for name in earlier.keys() & unsampled:
        found[name] = earlier[name]
        if found[name].nearest in class_list.team_of(name):
            found[name] = replace(found[name], classmate=None, nearest=None)
    return found


def _remarks(class_list: ClassList, store: Store, before: Contents) -> Iterator[str]:
    for file in store.contents().damaged if before.damaged else ():
        yield f"{file} is damaged, so its student is left out. Grade that hand-in again."
    for name, student in class_list.students.items():
        if not student.has_own_grade:
            sources = " and ".join(class_list.graded_as(name))
            yield f"{name} has no hand-in of their own, and gets the grade of {sources}."


def _hiding(policy: Policy, private: list[Path]) -> Policy:
    if (sandbox := policy.limits.sandbox) is None:
        return policy
    return replace(policy, limits=replace(policy.limits, sandbox=sandbox.hiding(private)))


def _setting(policy: Policy) -> str:
    """A digest of everything but the student's work that can change how a test comes out."""
    versions = sys.version_info[:2], version("jsonschema")
    setting = policy.modules, policy.limits, versions, installed_digest()
    return hashlib.sha256(repr(setting).encode()).hexdigest()
