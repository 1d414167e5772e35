"""`cardwright fuzz`."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import click

from cardwright.analysis.unseen.as_scenario import scenario_file
from cardwright.analysis.unseen.batches import Order, worthwhile_jobs
from cardwright.analysis.unseen.cells import has_cells
from cardwright.analysis.unseen.differences import UnseenDifference
from cardwright.analysis.unseen.fuzzing import (
    Tally,
    causes_of,
    orders_through,
    try_orders,
    usual_games,
)
from cardwright.checking.unseen_text import explain_difference, title_of
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.check_report import print_explanation
from cardwright.cli.progress import print_passing_note, print_steps, print_tally
from cardwright.cli.viewing import show_story, view_option
from cardwright.course.modules import find_module
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.support.errors import BadInput, ExitCode
from cardwright.support.files import quoted_path, shown_path
from cardwright.support.json_values import Json
from cardwright.support.text import counted
from cardwright.workspace.fuzz_record import FuzzResult, engine_digest, note_result, save_scenario
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.next_steps import Step
from cardwright.workspace.record import started_module
from cardwright.workspace.record_file import read_record

_MOST_JOBS = 8


@click.command(cls=Command)
@click.argument("module", required=False, metavar="[NN]")
@click.option("--only", is_flag=True, help="Skip the modules before NN.")
@click.option("--seed", type=int, metavar="S", help="Repeat a run.  [default: a new one]")
@click.option(
    "--games",
    type=click.IntRange(0),
    metavar="N",
    help="How many random games follow the cases.  [default: 100, or more after module 13]",
)
@click.option("--jobs", type=click.IntRange(1, 61), metavar="N", help="Processes to play in.")
@view_option("Step through the first difference in the browser.")
@json_option
def fuzz(
    module: str | None,
    only: bool,
    seed: int | None,
    games: int | None,
    jobs: int | None,
    view: bool,
    as_json: bool,
) -> None:
    """Play cards that you have never seen, on your engine and on the reference.

    First comes a small case for each word in each place where it may stand, through module NN.
    A grader scores cases of this kind. Then come random games. Each way in which the engines
    differ is shrunk, and saved as a scenario in tests/fuzz. The exit code is then 1.
    """
    workspace = find_workspace()
    last = started_module(read_record(workspace.root), module)
    seed = secrets.randbelow(10**6) if seed is None else seed
    spec, engine = engine_spec(workspace.root), engine_digest(workspace)
    again = f"cardwright fuzz {last.label}{' --only' * only} --seed {seed}"
    again += "" if games is None else f" --games {games}"
    since = last.number if only else 1
    if only and not has_cells(since):
        raise BadInput(f"Module {last.label} has no unseen cases of its own.", "Leave out --only.")
    games = usual_games(last.number, since) if games is None else games
    if not as_json:
        scope = "of" if only else "through"
        click.secho(f"Unseen cards {scope} module {last.label}, with seed {seed}\n", bold=True)
    tally = _tally(spec, *orders_through(last.number, seed, games, since), games, jobs, as_json)
    saved: list[tuple[UnseenDifference, Json, Path]] = []
    unexplained = 0
    if tally.failing:
        print_passing_note(f"Shrinking {counted(tally.failures, 'case')}...")
        with connect(spec) as own, connect(REFERENCE) as reference:
            differences, unexplained = causes_of(own, tally)
            for number, each in enumerate(differences, start=1):
                why = f"The engine differed from the reference here: {title_of(each)}."
                file = scenario_file(f"seed-{seed}-{number}", why, each, own, reference)
                saved.append((each, file, save_scenario(workspace, file)))
        print_passing_note("")
    if not only:  # `status` speaks for every module through the last.
        result = FuzzResult(last.number, seed, tally.cases, tally.games, len(saved), engine)
        note_result(workspace, result)
    if as_json:
        listed = [_as_json(difference, path, spec) for difference, _, path in saved]
        counts = {"cases": tally.cases, "games": tally.games, "unexplained": unexplained}
        counts["stopped_early"] = tally.is_hopeless
        print_json({"format": 1, "seed": seed, **counts, "differences": listed})
    elif saved:
        if tally.is_hopeless:
            why = "hangs" if tally.hangs else "does not load"
            click.echo(f"  The rest was not tried, since the engine {why}.")
        _print_differences(spec, saved, unexplained, again)
    else:
        tried = f"{counted(tally.cases, 'case')} and {counted(tally.games, 'game')}"
        click.secho(f"\nYour engine and the reference agree on {tried}.", fg="green", bold=True)
    if view:
        _view(spec, saved, as_json)
    if saved:
        sys.exit(ExitCode.FAILED)


def _tally(
    spec: EngineSpec,
    cells: list[Order],
    played: Iterator[Order],
    games: int,
    jobs: int | None,
    quiet: bool,
) -> Tally:
    worthwhile = 1 + worthwhile_jobs(len(cells), games) // 2  # Each starts an engine too.
    jobs = jobs or min(os.cpu_count() or 1, _MOST_JOBS, worthwhile)
    whole = Tally()
    with closing(try_orders(spec, chain(cells, played), jobs)) as tallies:
        for title, parts in groupby(tallies, key=lambda each: _title(each[0])):
            tried = failed = 0
            for _, part in parts:
                whole.add(part)
                tried, failed = tried + part.cases + part.games, failed + part.failures
                print_passing_note(f"  {title}: {tried}")
                if whole.is_hopeless:
                    break
            print_passing_note("")
            if not quiet:
                print_tally(title, tried - failed, tried)
            if whole.is_hopeless:
                break
    return whole


def _title(order: Order) -> str:
    module = find_module(order.module)
    return "Random games" if order.games else f"{module.label} {module.title}"


def _print_differences(
    spec: EngineSpec, saved: list[tuple[UnseenDifference, Json, Path]], unexplained: int, again: str
) -> None:
    first, _, path = saved[0]
    click.echo()
    title = title_of(first)
    heading = f"{title[:1].upper()}{title[1:]} (module {first.module:02d}, {_cases(first)})"
    print_explanation(heading, f"\n{explain_difference(first, spec)}")
    click.echo(f"\n  {'Saved':<8}{shown_path(path)}")
    if saved[1:]:
        click.secho("\nOther differences", bold=True)
    for other, _, its_path in saved[1:]:
        click.echo(f"  {title_of(other)} (module {other.module:02d}, {_cases(other)})")
        click.echo(f"    {shown_path(its_path)}")
    if unexplained:
        more = counted(unexplained, "more case")
        click.echo(f"\n{more} differed, perhaps for the same reasons. Mend these first.")
    print_steps(
        [
            Step(
                f"cardwright scenario {quoted_path(path)}", "plays it alone; --view steps through"
            ),
            Step("pytest tests/fuzz", "plays all that were saved"),
            Step(again, "once those pass"),
        ]
    )


def _cases(difference: UnseenDifference) -> str:
    return f"seen in {counted(difference.count, 'case')}"


def _as_json(difference: UnseenDifference, path: Path, spec: EngineSpec) -> dict[str, Any]:
    return {
        "module": difference.module,
        "rules": difference.rules,
        "scenario": str(path),
        "title": title_of(difference),
        "cases": difference.count,
        "explanation": explain_difference(difference, spec),
    }


def _view(
    spec: EngineSpec, saved: list[tuple[UnseenDifference, Json, Path]], as_json: bool
) -> None:
    from cardwright.web.viewer.story_builders import scenario_story

    if not saved:
        click.echo("\nThere is no difference to view.", err=as_json)
        return
    difference, file, _ = saved[0]
    with connect(spec) as engine:
        story = scenario_story(engine, (), file["scenarios"][0], difference.case.level)
    show_story(story, "fuzz", as_json)
