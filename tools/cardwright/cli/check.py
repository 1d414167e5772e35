"""`cardwright check`: run the tests stage by stage, and explain the first failure."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from textwrap import fill
from typing import Any

import click

from cardwright.checking.failure_text import explain
from cardwright.checking.progress import Progress
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.check_report import print_results
from cardwright.cli.progress import print_steps
from cardwright.cli.viewing import remove_page, remove_pages_of, show_story, view_option
from cardwright.course.modules import Module, modules_through
from cardwright.engines.launch import engine_spec
from cardwright.support.errors import BadInput, CardwrightError, ExitCode
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.measuring import Measurer
from cardwright.workspace.next_steps import differing_tests, next_steps
from cardwright.workspace.record import Record, started_module
from cardwright.workspace.record_file import read_record
from cardwright.workspace.watching import saves


@click.command(cls=Command)
@click.argument("module", required=False, metavar="[NN]")
@click.option("--only", is_flag=True, help="Run that module alone, without the earlier ones.")
@click.option("--watch", is_flag=True, help="Run again whenever you save. Ctrl-C stops.")
@click.option("--fresh", is_flag=True, help="Run every test, even if nothing has changed.")
@view_option("Step through the first failure in the browser.")
@json_option
def check(
    module: str | None, only: bool, watch: bool, fresh: bool, view: bool, as_json: bool
) -> None:
    """Run modules 1 to NN stage by stage, and explain the first failure.

    NN is a number or a name, such as 4, 04 or effects; the default is the current module.
    Drops are not included: see expansion-check. An earlier exercise, such as module 22, is
    counted but does not have to pass. Module NN runs first, and results are remembered until
    something that they depend on changes.
    """
    if watch and as_json:
        raise BadInput("--json prints one document, and --watch never ends.", "Use one of them.")
    workspace = find_workspace()
    if watch:
        _chosen_modules(read_record(workspace.root), module, only)  # Refuse bad usage at once.
        _watch(workspace, module, only, fresh, view)
        return
    progress = _check(workspace, module, only, fresh, as_json)
    remove_pages_of(_mended(progress), as_json)
    if view:
        _view(workspace, progress, as_json)
    if not progress.passed:
        sys.exit(ExitCode.FAILED)


def _check(
    workspace: Workspace, name: str | None, only: bool, fresh: bool, as_json: bool = False
) -> Progress:
    record, measurer = read_record(workspace.root), Measurer(workspace, fresh)
    modules = _chosen_modules(record, name, only)
    differing = differing_tests(workspace, modules)
    if as_json:
        progress = measurer.measure(modules)
        more = {"packages": list(map(asdict, measurer.imports)), "warnings": measurer.warnings}
        print_json(_document(progress, record, differing) | more)
        return progress
    progress = print_results(measurer, modules)
    _note_differing_tests(differing)
    print_steps(next_steps(progress, record))
    for warning in measurer.warnings:
        click.secho("\n" + fill(f"Warning: {warning}", 100), fg="yellow")
    if record.open_drop is not None:
        _warn_of_engine_edits(workspace, record.open_drop)
    return progress


def _mended(progress: Progress) -> set[str]:
    """Two modules may each have a test of one name."""
    failing = {result.name for result in progress.results if not result.passed}
    return {result.name for result in progress.results} - failing


def _view(workspace: Workspace, progress: Progress, as_json: bool, launch: bool = True) -> bool:
    from cardwright.web.viewer.failing_test import failure_story

    result = progress.first_failure or progress.optional_failure
    if result is None or progress.load_failure:
        remove_page("check")
        click.echo("\nThere is no failing game to view.", err=as_json)
        return False
    story = failure_story(engine_spec(workspace.root), result, progress.misconception)
    show_story(story, "check", as_json, launch)
    return True


def _chosen_modules(record: Record, name: str | None, only: bool) -> Sequence[Module]:
    last = started_module(record, name)
    return [last] if only else modules_through(last.number)


def _watch(workspace: Workspace, name: str | None, only: bool, fresh: bool, view: bool) -> None:
    opened = False
    with suppress(KeyboardInterrupt):
        for _ in saves(workspace):
            click.clear()
            try:
                progress = _check(workspace, name, only, fresh)
                remove_pages_of(_mended(progress))
                if view:  # One tab is enough: it shows the newest page when reloaded.
                    opened |= _view(workspace, progress, as_json=False, launch=not opened)
            except CardwrightError as error:
                click.echo(f"error: {error}", err=True)
            click.secho("\nWatching src/. Save a file to run again; Ctrl-C stops.", dim=True)
    click.echo()


def _note_differing_tests(differing: list[str]) -> None:
    if differing:
        more = f" (and {len(differing) - 1} more)" if len(differing) > 1 else ""
        click.secho(
            f"\nNote: your copy of {differing[0]}{more} is not the course's.\n"
            "`check` ran the course's; `pytest` runs yours.\n"
            "`cardwright update` brings in a newer one. To undo an edit, delete yours first.",
            fg="yellow",
        )


def _warn_of_engine_edits(workspace: Workspace, number: int) -> None:
    from cardwright.workspace.expansion.edits import engine_has_changed

    if engine_has_changed(workspace.root, number):
        click.secho(
            f"\nNote: the engine has changed since drop {number:02d} opened, so it would fail."
            "\n`cardwright expansion-check` shows the change, and the ways back.",
            fg="yellow",
        )


def _document(progress: Progress, record: Record, differing: list[str]) -> dict[str, Any]:
    first, wrong = progress.first_failure, progress.misconception
    option = progress.optional_failure
    return {
        "status": "passed" if progress.passed else "failed",
        "modules": [progress.module_json(module) for module in progress.modules],
        "first_failure": first and {"id": first.id, "explanation": explain(first)},
        "optional_failure": option and {"id": option.id, "explanation": explain(option)},
        "misconception": wrong and {"name": wrong.name, "title": wrong.title, "hint": wrong.hint},
        "differing_tests": differing,
        "next": [asdict(step) for step in next_steps(progress, record)],
        "results": [result.to_json() for result in progress.results],
    }
