"""What the workflow reports: a job summary, and annotations for the log.

A learner's text goes only into a code block of the summary, or into an escaped annotation.
"""

import os
import re
from dataclasses import dataclass, field

from cardwright.analysis.unseen.cells import has_cells
from cardwright.analysis.unseen.differences import look_into
from cardwright.analysis.unseen.exam import make_exams
from cardwright.checking.failure_text import explain
from cardwright.checking.progress import Progress, required
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.checking.unseen_text import explain_difference, title_of
from cardwright.course.modules import Module, modules_through
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import engine_warnings
from cardwright.engines.spec import EngineSpec, Limits, PackageImport
from cardwright.grading.unseen.failed_cells import failed_cells
from cardwright.support.errors import CardwrightError, ExitCode
from cardwright.support.text import printable
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.report import describe
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.next_steps import drop_state
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record

# GitHub shows ten errors a step, and a summary of up to 1 MiB.
_MOST_PROBLEMS, _LONGEST_PROBLEM = 10, 10_000
_WARNING = "Before you hand in"
# Nothing in a learner's own workflow is private. With one seed, one commit always gets one verdict.
_SEED = 1
_NOT_THE_GRADERS = (
    f"The unseen cases here are those of the public seed {_SEED}. A grader tries the same cells on "
    "cards of its own."
)
_MODULES_FOR_A_JOB = 4
_FRAME = re.compile(r" *(src/.+?):([1-9][0-9]*)(?: in .*)?")


@dataclass(frozen=True)
class Annotation:
    # The course's words, never the learner's.
    title: str
    text: str
    exit_code: ExitCode = ExitCode.FAILED
    place: dict[str, str] = field(default_factory=dict)


@dataclass
class JobReport:
    rows: list[tuple[str, str, str, str]] = field(default_factory=list)
    problems: list[Annotation] = field(default_factory=list)
    # What fails no check here, but would matter in grading.
    warnings: list[str] = field(default_factory=list)

    @property
    def exit_code(self) -> ExitCode:
        return self.problems[0].exit_code if self.problems else ExitCode.DONE

    def annotations(self) -> list[str]:
        errors = [_annotation(problem) for problem in self.problems[:_MOST_PROBLEMS]]
        warnings = self.warnings[:_MOST_PROBLEMS]
        return [*errors, *(f"::warning title={_WARNING}::{_escaped(each)}" for each in warnings)]

    def summary(self) -> str:
        blocks = [f"## cardwright: {'not passing yet' if self.problems else 'passing'}"]
        if self.rows:
            table = [
                ("module", "tests passed", "unseen cells passed", "drop"),
                ("---",) * 4,
                *self.rows,
            ]
            blocks += [_NOT_THE_GRADERS, "\n".join(f"| {' | '.join(row)} |" for row in table)]
        for problem in self.problems[:_MOST_PROBLEMS]:
            blocks += [f"### {problem.title}", _code_block(_shortened(problem.text))]
        if self.warnings:
            blocks += [f"### {_WARNING}", _code_block(_shortened("\n\n".join(self.warnings)))]
        return "\n\n".join(blocks) + "\n"


def check_for_actions() -> JobReport:
    """Raises no error, because its words would reach the log, where GitHub obeys commands."""
    report = JobReport()
    imports: list[PackageImport] = []
    limits = Limits(on_import=imports.append)
    try:
        workspace = find_workspace()
        record = read_record(workspace.root)
        modules = modules_through(record.current_module)
        spec = engine_spec(workspace.root, limits)
        results = run_tests(spec, [module.number for module in modules], max_timeouts=1)
        progress = Progress(modules, results, in_python=spec.command is None)
        drops = [_judge_drop(report, workspace, record, module, limits) for module in modules]
        cells = _judge_unseen(report, spec, [m for m in modules if progress.module_passed(m)])
    except CardwrightError as error:
        return JobReport(
            problems=[Annotation("Nothing could be checked", str(error), error.exit_code)]
        )
    for module, drop in zip(modules, drops, strict=True):
        stages = [each for each in progress.stages(module) if not each.stage.optional]
        passed = sum(each.tests_passed for each in stages)
        count = f"{passed} of {sum(len(each.results) for each in stages)}"
        unseen = cells.get(module.number, "not played" if has_cells(module.number) else "none")
        report.rows.append((f"{module.label} {module.title}", count, unseen, drop))
    report.warnings = engine_warnings(spec.sources, imports)
    report.problems[:0] = _failing_stages(progress)
    return report


def _judge_unseen(report: JobReport, spec: EngineSpec, modules: list[Module]) -> dict[int, str]:
    """By module, how many cells pass. The first that fails is shrunk, and reported."""
    numbers, counts = [each.number for each in modules if has_cells(each.number)], {}
    jobs, is_reported = min(os.cpu_count() or 1, len(numbers) // _MODULES_FOR_A_JOB), False
    with connect(spec) as engine:
        for exam in make_exams(_SEED, numbers, jobs):
            failures = list(failed_cells(engine, exam, patient=True))
            counts[exam.module] = f"{len(exam.cells) - len(failures)} of {len(exam.cells)}"
            if failures and not is_reported:
                (trial, status), is_reported = failures[0], True
                found = look_into(engine, trial.case, trial.cell, status)
                again = (
                    f"`cardwright fuzz {exam.module:02d} --seed {_SEED}` saves it as a scenario."
                )
                title = f"Module {exam.module:02d}, unseen cases: {title_of(found)}"
                explained = explain_difference(found, spec)
                report.problems.append(Annotation(title, f"{explained}\n\n{again}"))
    return counts


def _judge_drop(
    report: JobReport, workspace: Workspace, record: Record, module: Module, limits: Limits
) -> str:
    state = drop_state(record, module.number)
    if state not in ("open", "finished"):
        return state.replace("-", " ")
    verdict = expansion_check(workspace.root, module.number, limits=limits)
    if verdict.status == "passed":
        return "passed, with the answer" if verdict.answer_used else "passed"
    if verdict.card_absent and not verdict.offences:  # Not begun, or passed over on purpose.
        return "no card yet"
    title = f"Drop {module.label}: {module.drop.card}"
    report.problems.append(Annotation(title, describe(verdict), verdict.exit_code))
    return verdict.status.replace("-", " ")


def _failing_stages(progress: Progress) -> list[Annotation]:
    """The first failure of each stage that was run. An engine that does not load has only one."""
    problems = []
    for each in (stage for one in required(progress.modules) for stage in progress.stages(one)):
        failed = [result for result in each.results if result.ran and not result.passed]
        if failed and not each.stage.optional:
            title = f"Module {each.module.label}, stage {each.stage.number}: {each.stage.title}"
            problems.append(Annotation(title, explain(failed[0]), place=_place(failed[0])))
    if not (problems or progress.passed):
        return [Annotation("Some tests did not run", "`cardwright check` shows why.")]
    return problems[:1] if progress.load_failure else problems


def _place(result: TestResult) -> dict[str, str]:
    """The innermost line of the learner's own code, if the failure has one."""
    frames = result.failure.frames if result.failure else ()
    found = [match for line in frames if (match := _FRAME.fullmatch(line))]
    return {"file": found[-1][1], "line": found[-1][2]} if found else {}


def _annotation(problem: Annotation) -> str:
    properties = ",".join(
        f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {**problem.place, "title": problem.title}.items()
    )
    return f"::error {properties}::{_escaped(_shortened(problem.text))}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _shortened(text: str) -> str:
    return printable(text)[:_LONGEST_PROBLEM]


def _code_block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
