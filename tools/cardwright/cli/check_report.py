"""What `check` prints, as the results come in."""

from collections.abc import Iterable, Sequence
from contextlib import closing

import click

from cardwright.checking.failure import Status
from cardwright.checking.failure_text import explain, paragraph
from cardwright.checking.misconceptions import best_matches, read_signatures
from cardwright.checking.progress import Progress
from cardwright.checking.results import TestResult
from cardwright.cli.progress import print_heading, print_module, print_stages
from cardwright.course.modules import Module
from cardwright.workspace.measuring import Measurer


def print_results(measurer: Measurer, modules: Sequence[Module]) -> Progress:
    """The last module is the one being worked on, so its failure waits for no other."""
    *earlier, last = modules
    early = _EarlyFailure(last)
    with closing(measurer.run([last, *earlier], early.note)) as finished:
        alone = measurer.progress([next(finished)])
        if alone.passed:
            for module in finished:
                print_module(measurer.progress(modules), module)
            _print_last_and_verdict(measurer.progress(modules))
            return measurer.progress(modules)
        early.finish(alone)
        if alone.load_failure or not earlier:
            return alone
        _print_earlier(measurer, modules, finished)
    return measurer.progress(modules)


class _EarlyFailure:
    """Explains a module's first failure once its stage is over, while the later ones still run."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._results: list[TestResult] = []
        self._stages_shown = 0

    def note(self, result: TestResult) -> None:
        if self._results and result.stage != self._results[-1].stage:
            so_far = Progress([self._module], self._results[:])
            if not (self._stages_shown or self._may_change(so_far)):
                self._show(so_far)
        self._results.append(result)

    def _may_change(self, so_far: Progress) -> bool:
        """A later stage may settle the misconception, whose evidence is then shown instead."""
        if (first := so_far.first_failure) is None or first.status is Status.WRONG:
            return False
        return len(best_matches(self._module, so_far.results, read_signatures(self._module))) > 1

    def finish(self, progress: Progress) -> None:
        self._show(progress)
        if progress.load_failure:
            return
        _print_misconception(progress)
        if later := progress.stages(self._module)[self._stages_shown :]:
            click.echo("\nLater stages")
            print_stages(progress, later)

    def _show(self, progress: Progress) -> None:
        stuck = progress.failing_stage
        if self._stages_shown or stuck is None or not stuck.results:
            return
        self._stages_shown = stuck.stage.number
        if not progress.load_failure:
            print_heading(self._module)
            print_stages(progress, progress.stages(self._module)[: self._stages_shown])
            click.echo()
        _print_failure(progress)


def _print_last_and_verdict(progress: Progress) -> None:
    last = progress.modules[-1]
    print_module(progress, last)
    click.echo()
    if not progress.passed:
        _print_failure(progress)
        _print_misconception(progress)
        return
    click.secho(f"Module {last.label} passes.", fg="green", bold=True)
    if result := progress.optional_failure:
        click.echo(f"\nOptional stage {result.stage} does not pass yet. Its first failure:\n")
        print_explanation(*explain(result).split("\n", 1))


def _print_earlier(
    measurer: Measurer, modules: Sequence[Module], finished: Iterable[Module]
) -> None:
    """On one line, so that the failure above stays on the screen."""
    click.echo("\nEarlier modules that pass:", nl=False)
    passing = []
    for module in finished:
        if measurer.progress(modules).module_passed(module):
            passing.append(module)
            click.secho(f" {module.label}", fg="green", nl=False)
    click.echo("" if passing else " none")
    progress = measurer.progress(modules)
    if progress.failing_stage and progress.failing_stage.module != modules[-1]:
        click.secho(
            "\nAn earlier module fails too. Mend it first: it may be the cause.\n", bold=True
        )
        for module in (each for each in modules[:-1] if each not in passing):
            print_module(progress, module)
        click.echo()
        _print_failure(progress)
        _print_misconception(progress)


def _print_failure(progress: Progress) -> None:
    if progress.first_failure is None:
        click.echo("No test of that stage ran, so it cannot pass.")
        return
    heading, _, body = explain(progress.first_failure).partition("\n")
    if progress.load_failure:
        heading = "Your engine does not load, so no test could run."
    print_explanation(heading, body)


def _print_misconception(progress: Progress) -> None:
    if wrong := progress.misconception:
        click.secho(f"\nThis looks like a known misconception: {wrong.title}", fg="yellow")
        click.echo("\n".join(paragraph("Why", " ".join(wrong.hint.split()))))


def print_explanation(heading: str, body: str) -> None:
    click.secho(heading, bold=True)
    for line in body.splitlines():
        click.secho(line, fg="red" if line.lstrip().startswith("> ") else None)
