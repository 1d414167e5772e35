"""Run every check on some modules, a module to a process."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.authoring.cards import check_cards, check_course_cards
from cardwright.authoring.cells import check_cells
from cardwright.authoring.citations import check_citations
from cardwright.authoring.contract import check_contract
from cardwright.authoring.drop import check_drop
from cardwright.authoring.exercise import check_exercise
from cardwright.authoring.layout import check_layout
from cardwright.authoring.lesson import check_lesson
from cardwright.authoring.lint import lint_stages
from cardwright.authoring.module_engines import Bench
from cardwright.authoring.stage import check_stage
from cardwright.authoring.workshop import check_workshop
from cardwright.authoring.wrong import check_wrong_engines
from cardwright.course.modules import Module, all_modules, find_module
from cardwright.course.stages.derive import stage_sources
from cardwright.course.workshops import Workshop, all_workshops
from cardwright.support.errors import CannotVerify, CardwrightError, ExitCode
from cardwright.support.workers import map_in_workers

_MODULE_CHECKS: dict[str, Callable[[Bench], Iterable[str]]] = {
    "layout": lambda bench: check_layout(bench.module),
    "cards": lambda bench: check_cards(bench.module, bench.write),
    "contract": lambda bench: check_contract(bench.module),
    "stage": lambda bench: chain(check_exercise(bench), check_stage(bench)),
    "rules": check_citations,
    "drop": check_drop,
    "wrong": check_wrong_engines,
    "cells": check_cells,
    "lesson": check_lesson,
}
CHECKS = (*_MODULE_CHECKS, "lint", "workshop")
WHOLE_COURSE = "course"


@dataclass(frozen=True)
class ProofResult:
    # A module's folder name, a workshop's name, or WHOLE_COURSE.
    subject: str
    check: str
    problems: tuple[str, ...] = ()
    # Why the check could not be finished, if it could not.
    unverified: str = ""

    @property
    def status(self) -> str:
        return "failed" if self.problems else "cannot-verify" if self.unverified else "passed"


def verify(
    module: Module | Workshop | None, checks: Collection[str], *, write: bool = False, jobs: int = 1
) -> list[ProofResult]:
    """The outcomes for one module or workshop, or with None for the whole course."""
    if isinstance(module, Workshop):
        return _verify_workshop(module, write) if "workshop" in checks else []
    numbers = [each.number for each in ([module] if module else all_modules())]
    tasks: list[Callable[[], list[ProofResult]]] = []
    if "lint" in checks:
        tasks.append(partial(_lint, numbers))
    if module is None and "workshop" in checks:
        tasks += [partial(_verify_workshop, each, write) for each in all_workshops()]
    if own := [name for name in _MODULE_CHECKS if name in checks]:
        # Later modules take longest, so they start first.
        tasks += [partial(_verify_module, number, own, write) for number in reversed(numbers)]
    outcomes = []
    if module is None and "cards" in checks:
        outcomes.append(attempt(WHOLE_COURSE, "cards", partial(check_course_cards, write)))
    outcomes += [outcome for batch in _run(tasks, jobs) for outcome in batch]
    return sorted(outcomes, key=lambda outcome: (outcome.subject, CHECKS.index(outcome.check)))


def exit_code(outcomes: Sequence[ProofResult]) -> ExitCode:
    statuses = {outcome.status for outcome in outcomes}
    if "failed" in statuses:
        return ExitCode.FAILED
    return ExitCode.DONE if statuses == {"passed"} else ExitCode.CANNOT_VERIFY


def attempt(subject: str, check: str, find_problems: Callable[[], Iterable[str]]) -> ProofResult:
    """A file that one check cannot read is that check's problem, and does not stop the others."""
    problems: list[str] = []
    try:
        problems.extend(find_problems())
    except CannotVerify as error:
        return ProofResult(subject, check, tuple(problems), unverified=str(error))
    except (CardwrightError, OSError) as error:
        problems.append(str(error))
    return ProofResult(subject, check, tuple(dict.fromkeys(problems)))


def _run(
    tasks: Sequence[Callable[[], list[ProofResult]]], jobs: int
) -> Iterator[list[ProofResult]]:
    return map(_call, tasks) if jobs == 1 or len(tasks) <= 1 else map_in_workers(_call, tasks, jobs)


def _call(task: Callable[[], list[ProofResult]]) -> list[ProofResult]:
    return task()


def _verify_module(number: int, checks: Sequence[str], write: bool) -> list[ProofResult]:
    module = find_module(number)
    with TemporaryDirectory(prefix="cardwright-verify-", ignore_cleanup_errors=True) as scratch:
        bench = Bench(module, Path(scratch), write)
        return [
            attempt(module.folder.name, name, partial(_MODULE_CHECKS[name], bench))
            for name in checks
        ]


def _verify_workshop(workshop: Workshop, write: bool) -> list[ProofResult]:
    return [attempt(workshop.name, "workshop", partial(check_workshop, workshop, write))]


def _lint(numbers: Sequence[int]) -> list[ProofResult]:
    subjects = {number: find_module(number).folder.name for number in numbers}
    problems: dict[int, list[str]] = {number: [] for number in numbers}
    stages, unverified = {}, ""
    for number in numbers:
        try:
            stages[number] = stage_sources(number)
        except CardwrightError as error:
            problems[number].append(str(error))
    try:
        for number, complaint in lint_stages(stages) if stages else ():
            problems[number].append(complaint)
    except CannotVerify as error:
        unverified = str(error)
    return [ProofResult(subjects[n], "lint", tuple(problems[n]), unverified) for n in numbers]
