"""Grade one workspace: its drops through expansion-check, its modules by tests and unseen cases."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.checking.failure import Status as TestStatus
from cardwright.checking.failure_text import explain
from cardwright.checking.misconceptions import diagnose
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.checking.write_ups import read_prose
from cardwright.course.layout import PRACTICE
from cardwright.course.modules import find_module
from cardwright.course.stages.exercise import WRITE_UP
from cardwright.engines.engine_toml import PYTHON
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import require_allowed
from cardwright.engines.spec import EngineSpec, ExitReport, PackageImport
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
    PlayOutcome,
    RetryAlone,
    StudentResult,
    SurpriseResult,
    TestOutcome,
    UnseenResult,
)
from cardwright.grading.scoring import scored
from cardwright.grading.skipped_tests import counted_tests
from cardwright.grading.surprise.private_run import play_privately
from cardwright.grading.surprise.proof import ProvedDrop
from cardwright.grading.unseen.examining import ExamResult, WrittenTests, examine
from cardwright.support.errors import CannotVerify
from cardwright.workspace.audit import audited_record, corrected_edits
from cardwright.workspace.drop_cards import named_like_answer
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.report import describe
from cardwright.workspace.record import CatchUp, Record
from cardwright.workspace.record_file import DamagedRecord
from cardwright.workspace.recorded_commits import current_commit
from cardwright.workspace.trees import export_commit

_NO_HISTORY = "The hand-in has no git history. `cardwright submit` makes a zip that includes it."
_LONGEST_WRITE_UP = 10_000


def grade_workspace(
    root: Path,
    policy: Policy,
    student: str,
    *,
    alone: bool = True,
    on_step: Callable[[str], object] | None = None,
    shows_cases: bool = True,
) -> StudentResult:
    """`root` should be a private copy, because an engine is built in it.

    A fault that is not the student's raises, and never becomes a score. So does NotAllowed.
    """
    record, flags = _record_and_flags(root)
    flags += flags_from_record(record or Record(), policy.modules)
    flags += flags_from_files(root, record or Record(), max(policy.modules))

    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        grader = Grader(root, Path(scratch), record, policy, alone, on_step)
        modules = grader.modules()
        drops = [grader.drop(number) for number in policy.modules]
        # Last, so that nothing which an engine learns in them can reach another test's message.
        examined = [each for each in modules if each.module in policy.unseen_modules]
        unseen = grader.unseen(examined, shows_cases)
        surprises = [grader.surprise(each) for each in policy.surprises]
    flags += flags_from_running(modules, grader.exits)
    result = StudentResult(
        student, modules=modules, drops=drops, flags=flags, course_version=course_version()
    )
    return scored(replace(result, surprises=surprises, unseen=unseen), policy)


def grade_private_parts(
    root: Path,
    policy: Policy,
    modules: Sequence[ModuleResult],
    drops: Sequence[ProvedDrop],
    *,
    alone: bool,
) -> tuple[list[UnseenResult], list[SurpriseResult]]:
    """Just these modules' unseen cases and these drops, for a student whose other results stand."""
    record, _ = _record_and_flags(root)
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        grader = Grader(root, Path(scratch), record, policy, alone)
        return grader.unseen(modules), [grader.surprise(each) for each in drops]


def basis_of(module: int, record: Record) -> tuple[Basis, CatchUp | None]:
    """Which engine shows the student's own work on a module, and the catch-up that saved it."""
    catch_up = next((each for each in record.caught_up if each.module >= module), None)
    if catch_up is None:
        return Basis.HANDED_IN, None
    return Basis.CAUGHT_UP if catch_up.module == module else Basis.SAVED, catch_up


def _record_and_flags(root: Path) -> tuple[Record | None, list[Flag]]:
    record: Record | None
    try:
        record, edits = audited_record(root)
        edits += corrected_edits(root)
        flags = [Flag("record-edited", " ".join(edits))] if edits else []
    except DamagedRecord as error:
        cause = _without_folders(error.cause, root)
        record, flags = None, [Flag("no-record", f"{cause} Any catch-ups and drops are unknown.")]
    if not (root / ".git").exists():
        flags.append(Flag("no-history", _NO_HISTORY))
    return record, flags


class Grader:
    """Runs one hand-in's engines: the one handed in, those that were saved, and the drops'."""

    def __init__(
        self,
        root: Path,
        scratch: Path,
        record: Record | None,
        policy: Policy,
        alone: bool,
        on_step: Callable[[str], object] | None = None,
    ) -> None:
        self._root = root
        self._scratch = scratch
        self._has_record = record is not None
        self._record = record or Record()
        self._policy = policy
        self._on_step = on_step or (lambda _step: None)
        self._alone = alone
        self._packages = policy.limits.packages or ()
        self._imports: list[PackageImport] = []
        self._limits = replace(
            policy.limits, packages=self._packages, on_import=self._imports.append
        )
        self._engines: dict[str | None, EngineSpec | None] = {}
        self.exits: list[ExitReport] = []

    def drop(self, number: int) -> DropResult:
        if not self._has_record:
            return DropResult(number, DropStatus.CANNOT_VERIFY, "There is no record of its base.")
        if (drop := self._record.drops.get(number)) is None:
            return DropResult(number, DropStatus.NOT_ATTEMPTED, "It was never opened.")
        result = DropResult(
            number, DropStatus.CANNOT_VERIFY, _NO_HISTORY, "", drop.answer_used, drop.restarts
        )
        if drop.base is None:
            summary = "It was restarted, and not opened again."
            return replace(result, status=DropStatus.NOT_ATTEMPTED, summary=summary)
        if (self._root / ".git").exists():
            result = self._checked_drop(result)
        if result.status is DropStatus.CANNOT_VERIFY and self._has_no_card(number):
            summary = "It was opened, and its card is not in cards/."
            return replace(result, status=DropStatus.NOT_ATTEMPTED, summary=summary, explanation="")
        return result

    def modules(self) -> list[ModuleResult]:
        bases = {number: basis_of(number, self._record) for number in self._policy.modules}
        results = []
        for catch_up, group in groupby(bases, key=lambda number: bases[number][1]):
            numbers = list(group)
            if (spec := self._engine(catch_up)) is None:
                results += [
                    ModuleResult(number, Basis.CANNOT_VERIFY, attempted=_began(number, catch_up))
                    for number in numbers
                ]
                continue
            tests = self._run(spec, numbers, catch_up)
            for number in numbers:
                own = [test for test in tests if test.module == number]
                result = self._module(number, bases[number][0], own)
                if find_module(number).exercise:
                    result = replace(result, write_up=_write_up(spec.src.parent))
                results.append(result)
        return [
            self._with_catch_up(each) if bases[each.module][0] is Basis.CAUGHT_UP else each
            for each in results
        ]

    def unseen(self, modules: Sequence[ModuleResult], explain: bool = True) -> list[UnseenResult]:
        """Each module's cases run on the engines that its tests ran on."""
        results: list[UnseenResult] = []
        for catch_up, group in groupby(modules, key=lambda e: basis_of(e.module, self._record)[1]):
            assert self._policy.exams, "the cases are prepared before anyone is graded"
            tested, seed = list(group), self._policy.exams.seed_digest
            blanks = [UnseenResult(e.module, seed, e.basis, attempted=e.attempted) for e in tested]
            if spec := self._engine(catch_up):
                tests = [self._written_tests(each.module, each.tests) for each in tested]
                found = list(self._examine(spec, tests, explain))
                blanks = list(map(self._with_cells, blanks, found))
            results += map(self._with_cells_caught_up, blanks, tested)
        return results

    def surprise(self, proved: ProvedDrop) -> SurpriseResult:
        """It runs on the engines that its module is scored on."""
        drop = proved.drop
        basis, catch_up = basis_of(drop.module, self._record)
        result = SurpriseResult(drop.name, drop.module, drop.digest, basis)
        if (spec := self._engine(catch_up)) is None:
            attempted = _began(drop.module, catch_up)
            result = replace(result, basis=Basis.CANNOT_VERIFY, attempted=attempted)
        else:
            result = replace(result, plays=self._plays(spec, proved))
        if basis is not Basis.CAUGHT_UP:
            return result
        if result.plays and all(play.passed for play in result.plays):
            return replace(result, after_catch_up=[])
        return replace(result, after_catch_up=self._plays(self._handed_in(), proved))

    def _checked_drop(self, noted: DropResult) -> DropResult:
        self._on_step(f"Checking drop {noted.module:02d}")
        verdict = expansion_check(self._root, noted.module, limits=self._limits)
        self._require_allowed(f"The engine at the base of drop {noted.module:02d}")
        if verdict.course_at_fault:
            raise CannotVerify(verdict.obstacle, verdict.remedy)
        if verdict.timed_out and not self._alone:
            raise RetryAlone
        return replace(
            noted,
            status=DropStatus(verdict.status),
            partial_credit=verdict.partial_credit,
            cause=verdict.cause,
            summary=self._portable(" ".join([verdict.summary, *verdict.notes])),
            explanation="" if verdict.status == "passed" else self._portable(describe(verdict)),
        )

    def _has_no_card(self, number: int) -> bool:
        has_cards = (self._root / "cards").is_dir()
        return has_cards and not named_like_answer(self._root, find_module(number))

    def _with_catch_up(self, own: ModuleResult) -> ModuleResult:
        """Run whatever the credit is, so that a change to the credit needs no new run."""
        if own.tests and all(test.passed for test in own.tests):
            return replace(own, after_catch_up=[])
        results = self._run(self._handed_in(), [own.module], None)
        return replace(own, after_catch_up=[self._outcome(result) for result in results])

    def _examine(
        self, spec: EngineSpec, tests: Sequence[WrittenTests], explain: bool
    ) -> Iterator[ExamResult]:
        assert self._policy.exams
        self._on_step("Playing the unseen cases")
        return examine(spec, self._policy.exams, tests, alone=self._alone, explain=explain)

    def _written_tests(self, number: int, tests: Sequence[TestOutcome]) -> WrittenTests:
        passes = [test.passed for test in counted_tests(number, tests, self._policy)]
        return WrittenTests(number, any(test.passed for test in tests), all(passes))

    def _with_cells(self, result: UnseenResult, found: ExamResult) -> UnseenResult:
        passed, explanation = found.cells - len(found.failed), self._portable(found.explanation)
        return replace(
            result, cells=found.cells, passed=passed, failed=found.failed, explanation=explanation
        )

    def _with_cells_caught_up(self, own: UnseenResult, module: ModuleResult) -> UnseenResult:
        has_engine = own.basis is not Basis.CANNOT_VERIFY
        is_caught_up = basis_of(own.module, self._record)[0] is Basis.CAUGHT_UP
        if not is_caught_up or (has_engine and not own.failed):
            return own
        tests = self._written_tests(own.module, module.after_catch_up or module.tests)
        [later] = self._examine(self._handed_in(), [tests], explain=False)
        gained = {each.name for each in own.failed} - {each.name for each in later.failed}
        count = len(gained) if has_engine else later.cells - len(later.failed)
        return replace(own, cells=later.cells, passed_after_catch_up=count)

    def _plays(self, spec: EngineSpec, proved: ProvedDrop) -> list[PlayOutcome]:
        plays = []
        for play in play_privately(spec, proved):
            if play.status == TestStatus.TIMED_OUT.value and not self._alone:
                raise RetryAlone
            plays.append(replace(play, detail=self._portable(play.detail)))
        return plays

    def _handed_in(self) -> EngineSpec:
        spec = self._engine(None)
        assert spec is not None
        return spec

    def _engine(self, catch_up: CatchUp | None) -> EngineSpec | None:
        """The one handed in, or a saved one if the history holds it. Each is built only once."""
        commit = catch_up.own_engine if catch_up else None
        if commit not in self._engines:
            root = self._root if commit is None else self._exported(commit)
            limits = self._limits
            if commit and limits.launchers:  # `catch-up` is for Python, whatever came after it.
                limits = replace(limits, launchers=(*limits.launchers, PYTHON))
            spec = engine_spec(root, limits, copy_of=self._root) if root else None
            self._engines[commit] = spec
        return self._engines[commit]

    def _exported(self, recorded: str) -> Path | None:
        folder = self._scratch / recorded
        try:
            found = current_commit(self._root, self._record, recorded)
            export_commit(self._root, found, folder, "src", PRACTICE)
        except CannotVerify:
            return None
        return folder

    def _run(
        self, spec: EngineSpec, modules: Sequence[int], saved_by: CatchUp | None
    ) -> list[TestResult]:
        self._on_step("Running the tests")
        spec = replace(spec, on_close=self.exits.append)
        results = run_tests(spec, modules, max_timeouts=None if self._alone else 1)
        self._require_allowed(
            f"The engine that `catch-up {saved_by.module:02d}` saved" if saved_by else "The engine"
        )
        if not self._alone and any(each.status is TestStatus.TIMED_OUT for each in results):
            raise RetryAlone
        return results

    def _require_allowed(self, whose: str) -> None:
        require_allowed(self._imports, self._packages, whose)
        self._imports.clear()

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


def _began(module: int, catch_up: CatchUp | None) -> bool:
    """Whether the student had started a module when the catch-up saved their engine."""
    return catch_up is None or module <= catch_up.previous_module


def _write_up(root: Path) -> str:
    file = root.resolve() / WRITE_UP
    if not file.is_file() or file.resolve() != file:  # A link might lead out of the hand-in.
        return ""
    text = read_prose(file).strip()
    return f"{text[:_LONGEST_WRITE_UP]}\n(It goes on.)" if len(text) > _LONGEST_WRITE_UP else text


def _without_folders(text: str, *folders: Path) -> str:
    """A temporary folder's name means nothing to a student, and differs from run to run."""
    for name in {str(each) for folder in folders for each in (folder, folder.resolve())}:
        text = re.sub(re.escape(name) + r"[/\\]", "", text).replace(name, "the hand-in")
    return text
