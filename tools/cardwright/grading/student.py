"""Grade one workspace: its drops through expansion-check, its modules by the course's tests."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.checking.explain import explain
from cardwright.checking.misconceptions import diagnose
from cardwright.checking.results import Status as TestStatus
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.layout import PRACTICE
from cardwright.course.modules import find_module
from cardwright.course.stages.exercise import WRITE_UP
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import EngineSpec, ExitReport
from cardwright.grading.course_pin import course_version
from cardwright.grading.flags import flags_from_files, flags_from_record, flags_from_running
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    Flag,
    Misconception,
    ModuleResult,
    RetryAlone,
    StudentResult,
    SurpriseResult,
    TestOutcome,
)
from cardwright.grading.scoring import scored
from cardwright.grading.surprise.proof import ProvedDrop, play_on
from cardwright.support.errors import CannotVerify
from cardwright.workspace.expansion.allowed import in_engine
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.history import History
from cardwright.workspace.expansion.report import describe
from cardwright.workspace.expansion.trees import commit_tree
from cardwright.workspace.record import DamagedRecord, Record, read_record

_NO_HISTORY = "The hand-in has no git history. `cardwright submit` makes a zip that includes it."
_LONGEST_WRITE_UP = 10_000


def grade_workspace(
    root: Path, policy: Policy, student: str, *, alone: bool = True
) -> StudentResult:
    """`root` should be a private copy, because the engine runs in it and may write there.

    A fault that is not the student's raises, and never becomes a score.
    """
    flags = []
    try:
        record: Record | None = read_record(root)
    except DamagedRecord as error:
        record = None
        cause = _without_folders(error.cause, root)
        flags.append(Flag("no-record", f"{cause} Any catch-ups and drops are unknown."))
    if not (root / ".git").exists():
        flags.append(Flag("no-history", _NO_HISTORY))
    flags += flags_from_record(record or Record(), policy.modules)
    flags += flags_from_files(root, record or Record(), max(policy.modules))

    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        marker = _Marker(root, Path(scratch), policy, alone)
        # Drops first: a file that the engine writes would look like an edit made during one.
        drops = [marker.drop(number, record) for number in policy.modules]
        modules = marker.modules(record or Record())
        surprises = [marker.surprise(each, record or Record()) for each in policy.surprises]
    flags += flags_from_running(modules, marker.remains)
    result = StudentResult(
        student, modules=modules, drops=drops, flags=flags, course_version=course_version()
    )
    return scored(replace(result, surprises=surprises), policy)


def grade_surprises(
    root: Path, policy: Policy, drops: Sequence[ProvedDrop], *, alone: bool
) -> list[SurpriseResult]:
    """Just these, for a student whose other results stand."""
    try:
        record = read_record(root)
    except DamagedRecord:
        record = Record()
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        marker = _Marker(root, Path(scratch), policy, alone)
        return [marker.surprise(each, record) for each in drops]


def basis_of(module: int, record: Record) -> tuple[Basis, str | None]:
    """Which engine shows the student's work on a module, and its commit if it is a saved one."""
    catch_up = next((each for each in record.caught_up if each.module >= module), None)
    if catch_up is None:
        return Basis.HANDED_IN, None
    if catch_up.module == module:
        return Basis.CAUGHT_UP, None
    return Basis.SAVED, catch_up.own_engine


class _Marker:
    def __init__(self, root: Path, scratch: Path, policy: Policy, alone: bool) -> None:
        self._root = root
        self._scratch = scratch
        self._policy = policy
        self._alone = alone
        self._engines: dict[str | None, EngineSpec | None] = {}
        self.remains: list[ExitReport] = []

    def drop(self, number: int, record: Record | None) -> DropResult:
        if record is None:
            return DropResult(number, DropStatus.CANNOT_VERIFY, "There is no record of its base.")
        if (drop := record.drops.get(number)) is None:
            return DropResult(number, DropStatus.NOT_ATTEMPTED, "It was never opened.")
        noted = DropResult(
            number, DropStatus.CANNOT_VERIFY, _NO_HISTORY, "", drop.answer_used, drop.restarts
        )
        if drop.base is None:
            summary = "It was restarted, and not opened again."
            return replace(noted, status=DropStatus.NOT_ATTEMPTED, summary=summary)
        if not (self._root / ".git").exists():
            return noted
        verdict = expansion_check(self._root, number, limits=self._policy.limits)
        if verdict.course_at_fault:
            raise CannotVerify(verdict.obstacle, verdict.remedy)
        if verdict.timed_out and not self._alone:
            raise RetryAlone
        return replace(
            noted,
            status=DropStatus(verdict.status),
            partial_credit=verdict.partial_credit,
            summary=self._portable(" ".join([verdict.summary, *verdict.notes])),
            explanation="" if verdict.status == "passed" else self._portable(describe(verdict)),
        )

    def modules(self, record: Record) -> list[ModuleResult]:
        bases = {number: basis_of(number, record) for number in self._policy.modules}
        results = []
        for commit, group in groupby(bases, key=lambda number: bases[number][1]):
            numbers = list(group)
            if (spec := self._engine(commit)) is None:
                results += [ModuleResult(number, Basis.CANNOT_VERIFY) for number in numbers]
                continue
            tests = self._run(spec, numbers)
            for number in numbers:
                own = [test for test in tests if test.module == number]
                result = self._module(number, bases[number][0], own)
                if find_module(number).exercise and result.basis is not Basis.CAUGHT_UP:
                    result = replace(result, write_up=_write_up(spec.src.parent))
                results.append(result)
        return results

    def surprise(self, proved: ProvedDrop, record: Record) -> SurpriseResult:
        """It runs on the engine that its module is scored on."""
        drop = proved.drop
        basis, commit = basis_of(drop.module, record)
        result = SurpriseResult(drop.name, drop.module, drop.digest, basis)
        if (spec := self._engine(commit)) is None:
            return replace(result, basis=Basis.CANNOT_VERIFY)
        with connect(spec) as engine:
            for play in play_on(engine, proved):
                if play.status == TestStatus.TIMED_OUT.value and not self._alone:
                    raise RetryAlone
                result.plays.append(replace(play, summary=self._portable(play.summary)))
        return result

    def _engine(self, commit: str | None) -> EngineSpec | None:
        """The one handed in, or else a saved one. Each is built only once."""
        if commit not in self._engines:
            src = self._root / "src" if commit is None else self._saved_engine(commit)
            limits = self._policy.limits
            spec = engine_spec(src.parent, limits, copy_of=self._root) if src else None
            self._engines[commit] = spec
        return self._engines[commit]

    def _saved_engine(self, commit: str) -> Path | None:
        src = self._scratch / commit / "src"
        src.mkdir(parents=True, exist_ok=True)
        try:
            history = History(self._root)
            tree = commit_tree(history, history.commit(commit))
            work = [p for p in tree.entries if in_engine(p) or p.startswith(f"{PRACTICE}/")]
            tree.export(work, src.parent)
        except CannotVerify:
            return None
        return src

    def _run(self, spec: EngineSpec, modules: Sequence[int]) -> list[TestResult]:
        spec = replace(spec, on_close=self.remains.append)
        results = run_tests(spec, modules, max_timeouts=None if self._alone else 1)
        if not self._alone and any(each.status is TestStatus.TIMED_OUT for each in results):
            raise RetryAlone
        return results

    def _module(self, number: int, basis: Basis, results: list[TestResult]) -> ModuleResult:
        module = find_module(number)
        required = {stage.number for stage in module.stages if not stage.optional}
        if untested := required - {result.stage for result in results}:
            raise CannotVerify(f"No test of module {module.label}, stage {min(untested)}, ran.")
        failed = [each for each in results if not each.passed and each.stage in required]
        wrong = diagnose(module, results) if failed else None
        return ModuleResult(
            number,
            basis,
            tests=[self._outcome(result) for result in results],
            misconception=Misconception(wrong.name, wrong.title, wrong.hint) if wrong else None,
            explanation=self._portable(explain(failed[0])) if failed else "",
        )

    def _outcome(self, result: TestResult) -> TestOutcome:
        summary = self._portable(result.failure.summary) if result.failure else ""
        stage, status = result.stage or 0, result.status.value
        return TestOutcome(result.id, stage, status, list(result.rules), summary)

    def _portable(self, text: str) -> str:
        return _without_folders(text, self._root, self._scratch)


def _write_up(root: Path) -> str:
    file = root.resolve() / WRITE_UP
    if not file.is_file() or file.resolve() != file:  # A link might lead out of the hand-in.
        return ""
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        text = stream.read(_LONGEST_WRITE_UP).strip()
        return f"{text}\n(It goes on.)" if stream.read(1) else text


def _without_folders(text: str, *folders: Path) -> str:
    """A temporary folder's name means nothing to a student, and differs from run to run."""
    for name in {str(each) for folder in folders for each in (folder, folder.resolve())}:
        text = re.sub(re.escape(name) + r"[/\\]", "", text).replace(name, "the hand-in")
    return text
