"""`cardwright check`: run the tests stage by stage, and explain the first failure."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import click

from cardwright.checking.explain import explain
from cardwright.checking.plugin.report import paragraph
from cardwright.checking.progress import Progress, measure_progress
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.progress import print_module, print_steps
from cardwright.cli.viewing import show_story, view_option
from cardwright.course.modules import Module, find_module, modules_through
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import engine_warnings, first_of_each
from cardwright.engines.spec import Limits, PackageImport
from cardwright.support.errors import BadInput, CardwrightError, ExitCode
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.next_steps import differing_tests, next_steps
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record
from cardwright.workspace.watching import saves


@click.command(cls=Command)
@click.argument("module", required=False, metavar="[NN]")
@click.option("--only", is_flag=True, help="Run that module alone, without the earlier ones.")
@click.option("--watch", is_flag=True, help="Run again whenever you save. Ctrl-C stops.")
@view_option("Step through the first failure in the browser.")
@json_option
def check(module: str | None, only: bool, watch: bool, view: bool, as_json: bool) -> None:
    """Run modules 1 to NN stage by stage, and explain the first failure.

    NN is a number or a name, such as 4, 04 or effects; the default is the current module.
    Drops are not included: see expansion-check. An earlier exercise, such as module 22, is
    counted but does not have to pass.
    """
    if watch and as_json:
        raise BadInput("--json prints one document, and --watch never ends.", "Use one of them.")
    workspace = find_workspace()
    if watch:
        _chosen_modules(read_record(workspace.root), module, only)  # Refuse bad usage at once.
        _watch(workspace, module, only, view)
        return
    progress = _check(workspace, module, only, as_json)
    if view:
        _view(workspace, progress, as_json)
    if not progress.passed:
        sys.exit(ExitCode.FAILED)


def _check(workspace: Workspace, name: str | None, only: bool, as_json: bool = False) -> Progress:
    record = read_record(workspace.root)
    modules = _chosen_modules(record, name, only)
    imports: list[PackageImport] = []
    spec = engine_spec(workspace.root, Limits(on_import=imports.append))
    progress = measure_progress(spec, modules)
    warnings = engine_warnings(spec, imports)
    differing = differing_tests(workspace, modules)
    if as_json:
        packages = [asdict(each) for each in first_of_each(imports)]
        more = {"packages": packages, "warnings": warnings}
        print_json(_document(progress, record, differing) | more)
    else:
        _print_report(progress, record, differing)
        for warning in warnings:
            click.secho(f"\nWarning: {warning}", fg="yellow")
        if record.open_drop is not None:
            _warn_of_engine_edits(workspace, record.open_drop)
    return progress


def _view(workspace: Workspace, progress: Progress, as_json: bool, launch: bool = True) -> bool:
    from cardwright.web.viewer.failing_test import failure_story

    result = progress.first_failure or progress.optional_failure
    if result is None or progress.load_failure:
        click.echo("\nThere is no failing game to view.", err=as_json)
        return False
    story = failure_story(engine_spec(workspace.root), result)
    show_story(story, "check", as_json, launch)
    return True


def _chosen_modules(record: Record, name: str | None, only: bool) -> Sequence[Module]:
    last = find_module(record.current_module if name is None else name)
    if last.number > record.current_module:
        raise BadInput(
            f"Module {last.label} is not started: you are on module {record.current_module:02d}.",
            f"Start it with `cardwright start-module {last.label}`.",
        )
    return [last] if only else modules_through(last.number)


def _watch(workspace: Workspace, name: str | None, only: bool, view: bool) -> None:
    opened = False
    with suppress(KeyboardInterrupt):
        for _ in saves(workspace):
            click.clear()
            try:
                progress = _check(workspace, name, only)
                if view:  # One tab is enough: it shows the newest page when reloaded.
                    opened |= _view(workspace, progress, as_json=False, launch=not opened)
            except CardwrightError as error:
                click.echo(f"error: {error}", err=True)
            click.secho("\nWatching src/. Save a file to run again; Ctrl-C stops.", dim=True)
    click.echo()


def _print_report(progress: Progress, record: Record, differing: list[str]) -> None:
    if not progress.load_failure:
        for module in progress.modules:
            print_module(progress, module)
        click.echo()
    if progress.passed:
        click.secho(f"Module {progress.modules[-1].label} passes.", fg="green", bold=True)
        if result := progress.optional_failure:
            click.echo(f"\nOptional stage {result.stage} does not pass yet. Its first failure:\n")
            _print_explanation(*explain(result).split("\n", 1))
    else:
        _print_failure(progress)
    if differing:
        more = f" (and {len(differing) - 1} more)" if len(differing) > 1 else ""
        click.secho(
            f"\nNote: your copy of {differing[0]}{more} is not the course's.\n"
            "`check` ran the course's; `pytest` runs yours.\n"
            "For a clean copy, delete yours and run `cardwright update`.",
            fg="yellow",
        )
    print_steps(next_steps(progress, record))


def _warn_of_engine_edits(workspace: Workspace, number: int) -> None:
    from cardwright.workspace.expansion.edits import engine_has_changed

    if engine_has_changed(workspace.root, number):
        click.secho(
            f"\nNote: the engine has changed since drop {number:02d} opened, so it would fail."
            "\n`cardwright expansion-check` shows the change, and the ways back.",
            fg="yellow",
        )


def _print_failure(progress: Progress) -> None:
    if progress.first_failure is None:
        click.echo("No test of that stage ran, so it cannot pass.")
        return
    heading, _, body = explain(progress.first_failure).partition("\n")
    if progress.load_failure:
        heading = "Your engine does not load, so no test could run."
    _print_explanation(heading, body)
    if wrong := progress.misconception:
        click.secho(f"\nThis looks like a known misconception: {wrong.title}", fg="yellow")
        click.echo("\n".join(paragraph("Why", " ".join(wrong.hint.split()))))


def _print_explanation(heading: str, body: str) -> None:
    click.secho(heading, bold=True)
    for line in body.splitlines():
        click.secho(line, fg="red" if line.lstrip().startswith("> ") else None)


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
