"""What `submit` tells a learner about their zip: what may be amiss, and what a grader will say."""

import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from textwrap import fill, indent

from cardwright.course.modules import all_modules, find_module
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.engines.sources import find_sources
from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.intake.unpack import MOST_FILES
from cardwright.grading.job import Job, run_job
from cardwright.grading.lateness import with_lateness
from cardwright.grading.outputs.text import cells_passed, failed_cell_lines, number
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    GradeStatus,
    ModuleResult,
    StudentResult,
    UnseenResult,
)
from cardwright.grading.scoring import HOW_TO_SETTLE
from cardwright.grading.skipped_tests import first_failure
from cardwright.grading.submission import BUNDLE_PATH, Submission
from cardwright.grading.unseen.answers import FOLDER as UNSEEN
from cardwright.grading.unseen.answers import StoredExams
from cardwright.support.git import Git
from cardwright.support.text import name_some, one_line, printable, visible
from cardwright.workspace.drop_cards import named_like_answer
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record
from cardwright.workspace.recorded_commits import lost_engines

OnStep = Callable[[str], object]

_MAKING = "Making the unseen cases, which are kept for next time"
_MEGABYTE = 1024 * 1024
# The share of a limit from which a learner is warned.
_NEAR = 0.8
_LARGEST_SHOWN = 3
_HOW_TO_REPAIR = "Make the repairs given above, and submit again. Or ask your instructor."
_BASES = {
    Basis.SAVED: "on your saved engine",
    Basis.CAUGHT_UP: "on your saved engine",
    Basis.CANNOT_VERIFY: "cannot verify",
}


def warnings_about(made: Submission, root: Path, record: Record, policy: Policy) -> Iterator[str]:
    """Those that need no test to be run."""
    yield from made.warnings
    yield from find_sources(root).warnings()
    if made.no_history:
        yield (
            f"The zip has no history, because {made.no_history}. Your drops, and any engine that "
            "`catch-up` saved, cannot be verified."
        )
    else:
        yield from map(str, lost_engines(root, record))
        if committed := sorted(Git(root).matching_ignore_rules(made.paths)):
            yield (
                f"The zip holds {visible(name_some(committed))}, which git tracks in spite of an "
                "ignore rule. Its history holds whatever was committed, secrets too."
            )
    yield from _near_the_limits(made, root, policy)
    yield from _cards_without_a_drop(root, record)


def with_own_exams(policy: Policy, root: Path, jobs: int, on_step: OnStep) -> Policy:
    """The unseen cases of the policy's seed or else the workspace's, which it keeps once made."""
    if not policy.unseen_modules:
        return policy
    exams = StoredExams.under(Workspace(root).local_state / UNSEEN, policy.seed)
    if orders := exams.missing(policy.unseen_modules):
        on_step(_MAKING)
    for done, _ in enumerate(exams.make(orders, jobs), start=1):
        on_step(f"{_MAKING}: {done / len(orders):.0%}")
    return replace(policy, exams=exams)


def rehearse(file: Path, root: Path, policy: Policy, on_step: OnStep) -> StudentResult:
    """Grades the zip as `grade` does. Its engine may borrow the packages installed in `root`."""
    policy = replace(policy, limits=replace(policy.limits, sandbox=sandbox_if_possible()))
    hand_in = HandIn(file.stem, (Upload(file, file.name),))
    with _node_packages_of(root):
        job = Job(hand_in, policy, "", None, alone=True, on_step=on_step, shows_cases=False)
        result = run_job(job).result
    assert result is not None, "only a job that is not alone is ever put off"
    return with_lateness(result, policy, None, charge=True)


def describe_result(result: StudentResult, policy: Policy) -> str:
    if result.score is None:
        what = "The rehearsal could not finish on this machine, which says nothing of your score"
        if result.status is GradeStatus.REFUSED:
            what = "The grader will refuse this zip, and give no score"
        return printable(f"{what}:\n\n{_block(result.reason)}")
    lines: list[str] = []
    for module, drop in zip(result.modules, result.drops, strict=True):
        lines += _module_lines(module)
        lines += [
            line for e in result.unseen if e.module == module.module for line in _unseen_lines(e)
        ]
        lines += _drop_lines(drop)
    blocks = ["\n".join(lines)]
    if remarks := [*result.receipt.notes, *(flag.message for flag in result.flags)]:
        blocks.append("\n".join(_wrapped(remark, "  - ") for remark in remarks))
    score = f"{number(result.score)} of {number(result.max_score)}"
    if result.status is GradeStatus.HELD:
        blocks.append(f"The grader will hold your grade, with {score} so far:")
        blocks.append(_block(result.reason.replace(HOW_TO_SETTLE, _HOW_TO_REPAIR)))
    else:
        blocks.append(f"The grader will give {score}.")
    return printable("\n\n".join([*blocks, *_about_the_seed(result, policy)]))


def _about_the_seed(result: StudentResult, policy: Policy) -> Iterator[str]:
    if policy.exams and policy.seed is None:
        yield _wrapped(
            "The grader's unseen cards differ from these. It tries the same cells, so an engine "
            "with a fault may gain or lose a few of those points there.",
            "",
        )
    # `fuzz` plays the engine in src/, and not one that `catch-up` saved.
    failing = [each.module for each in result.unseen if each.failed and each.basis not in _BASES]
    if policy.exams and failing:
        command = f"cardwright fuzz {failing[0]:02d} --seed {policy.exams.seed}"
        yield f"To see a failing unseen case, made small: {command}"


def _unseen_lines(result: UnseenResult) -> Iterator[str]:
    notes = [] if result.basis is Basis.CANNOT_VERIFY else [cells_passed(result)]
    notes += [_BASES[result.basis]] if result.basis in _BASES else []
    yield _row(f"Unseen cases {result.module:02d}", result, ", ".join(notes))
    yield from (_wrapped(line, " " * 6) for line in failed_cell_lines(result, most=2))


def _module_lines(result: ModuleResult) -> Iterator[str]:
    module = find_module(result.module)
    required = {stage.number for stage in module.stages if not stage.optional}
    passes = [test.passed for test in result.tests if test.stage in required]
    notes = [f"{sum(passes)} of {len(passes)} tests"] if passes else []
    notes += [_BASES[result.basis]] if result.basis in _BASES else []
    yield _row(f"Module {module.label}, {module.title}", result, ", ".join(notes))
    if result.points < result.max_points and (first := first_failure(result)):
        yield _wrapped(f"First failure, in {first.id.partition('::')[2]}: {first.summary}", " " * 6)


def _drop_lines(result: DropResult) -> Iterator[str]:
    module = find_module(result.module)
    title = f"Drop {module.label}, {module.drop.card}"
    yield _row(title, result, result.status.replace("-", " "))
    if result.status is DropStatus.FAILED:
        more = f"`cardwright expansion-check --module {module.label}` shows the ways back."
        yield _wrapped(f"{result.summary} {more}", " " * 6)
    elif result.status is DropStatus.CANNOT_VERIFY:
        yield indent(result.explanation or result.summary, " " * 6)


def _row(title: str, result: ModuleResult | UnseenResult | DropResult, note: str) -> str:
    return f"  {title:<36} {number(result.points):>5} of {number(result.max_points):<3} {note}"


def _block(text: str) -> str:
    return "\n".join(_wrapped(line, "  ") for line in text.splitlines())


def _wrapped(text: str, start: str) -> str:
    rest = " " * len(start)
    return fill(
        one_line(text), 100, initial_indent=start, subsequent_indent=rest, break_on_hyphens=False
    )


def _near_the_limits(made: Submission, root: Path, policy: Policy) -> Iterator[str]:
    with zipfile.ZipFile(made.file) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    count, megabytes = len(sizes), sum(sizes.values()) / _MEGABYTE
    if count >= _NEAR * MOST_FILES:
        folders = Counter("/".join(name.split("/")[:-1][:2]) or "." for name in sizes)
        most = ", ".join(f"{visible(f)}/ ({n:,})" for f, n in folders.most_common(_LARGEST_SHOWN))
        yield (
            f"The zip holds {count:,} files, and the grader refuses more than {MOST_FILES:,}. Most "
            f"are in {most}. List in .gitignore what is not needed."
        )
    if megabytes >= _NEAR * policy.hand_in_mb:
        if sizes.pop(BUNDLE_PATH, None):
            sizes |= _sizes_in_history(Git(root))
        largest = ", ".join(
            f"{visible(name)} ({size / _MEGABYTE:,.1f} MB)"
            for name, size in Counter(sizes).most_common(_LARGEST_SHOWN)
        )
        yield (
            f"The zip unpacks to {megabytes:,.1f} MB, and the grader refuses more than "
            f"{policy.hand_in_mb:g} MB. The largest files are {largest}. List in .gitignore what "
            "is not needed. A file that was ever committed stays in the history: ask your "
            "instructor for a higher limit."
        )


def _sizes_in_history(git: Git) -> Counter[str]:
    """The room that all versions of each file take."""
    objects = os.fsencode(git.run("rev-list", "--objects", "HEAD") + "\n")
    listing = git.run("cat-file", "--batch-check=%(objectsize:disk) %(rest)", stdin=objects)
    sizes: Counter[str] = Counter()
    for size, _, path in (line.partition(" ") for line in listing.split("\n")):
        if path and size.isdigit():
            sizes[f"{path} in the history"] += int(size)
    return sizes


def _cards_without_a_drop(root: Path, record: Record) -> Iterator[str]:
    for module in (each for each in all_modules() if each.number <= record.current_module):
        drop = record.drops.get(module.number)
        if not (drop and drop.base) and (cards := named_like_answer(root, module)):
            yield (
                f"{visible(cards[0])} looks like the card of drop {module.label}, which is not "
                f"opened, so it earns nothing. Run `cardwright drop {module.label}`, and submit "
                "again."
            )


@contextmanager
def _node_packages_of(root: Path) -> Iterator[None]:
    """A zip holds no node_modules. An instructor's NODE_PATH names theirs."""
    before = os.environ.get("NODE_PATH")
    folders = [str(root / "src" / "node_modules"), str(root / "node_modules")]
    os.environ["NODE_PATH"] = os.pathsep.join([*folders, before or ""])
    try:
        yield
    finally:
        os.environ.pop("NODE_PATH")
        os.environ.update({} if before is None else {"NODE_PATH": before})
