"""`cardwright status`: where a learner stands, and what to do next."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from cardwright.checking.progress import Progress
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.progress import print_module, print_steps
from cardwright.cli.workspace import print_trouble, print_workshops
from cardwright.course.card_sets import CardSet, full_set, sets_of
from cardwright.course.modules import Module, all_modules, modules_of, modules_through
from cardwright.course.registry import default_game
from cardwright.course.workshops import workshops_through
from cardwright.support.text import counted
from cardwright.workspace.audit import audited_record
from cardwright.workspace.expansion.edits import open_drop_obstacle
from cardwright.workspace.expansion.finished import DropSummary, finished_drops
from cardwright.workspace.full_set import set_heading, support_command
from cardwright.workspace.fuzz_record import FuzzResult, engine_digest, last_result
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.measuring import Measurer
from cardwright.workspace.next_steps import Step, drop_state, next_steps
from cardwright.workspace.record import DropRecord, Record
from cardwright.workspace.record_file import DamagedRecord, read_record
from cardwright.workspace.recorded_commits import lost_engines

_VERDICTS = {
    "passed": "passed",
    "failed": "FAILED",
    "cannot-verify": "cannot be verified",
    "not-attempted": "not attempted",
}


@click.command(cls=Command)
@json_option
def status(as_json: bool) -> None:
    """Show your modules, stages and drops, and what to do next.

    Tests are run again only if something has changed. Each finished drop gets the verdict that
    a grader would give.
    """
    workspace = find_workspace()
    record, discrepancies = audited_record(workspace.root)
    measurer = Measurer(workspace)
    progress = measurer.measure(modules_through(record.current_module))
    steps = next_steps(progress, record)
    if not progress.passed:
        hints = [step for step in steps if step.command == "cardwright hint"]
        steps = [Step("cardwright check", "explains the first failure"), *hints]
    finished = finished_drops(workspace, record)
    verdicts = {number: each.status for number, each in finished.items()}
    problems = _problems(workspace.root, record, discrepancies, finished)
    steps += [
        Step(f"cardwright expansion-check --module {number:02d}", "says why that drop did not pass")
        for number, verdict in sorted(verdicts.items())
        if verdict == "failed"
    ]
    scores = {
        each: dict(zip(("passed", "of"), measurer.set_score(each), strict=True))
        for each in record.sets
    }
    steps += _set_steps(record, scores, progress)
    fuzzed = last_result(workspace)
    is_stale = fuzzed is not None and fuzzed.engine != engine_digest(workspace)
    workshops = [
        each
        for each in workshops_through(record.current_module)
        if each.page_path in record.handed_out
    ]
    if as_json:
        listed = [{"cause": cause, "fix": fix} for cause, fix in problems]
        document = _document(progress, record, verdicts, steps)
        fuzz = fuzzed and asdict(fuzzed) | {"engine_has_changed": is_stale}
        document["classic"] = scores.get(full_set())
        document["expansions"] = {each.name: scores[each] for each in scores if each.is_expansion}
        document["workshops"] = [
            {"name": each.name, "title": each.title, "page": each.page_path} for each in workshops
        ]
        print_json({**document, "fuzz": fuzz, "problems": listed})
        return
    click.secho(f"Module {record.current_module:02d} of {len(all_modules())}\n", bold=True)
    for module in progress.modules:
        print_module(progress, module, _note(record, module, verdicts.get(module.number)))
    if scores:
        click.echo()
    for each, score in scores.items():
        line = f"{set_heading(each)}: {score['passed']} of {score['of']} cards pass"
        click.secho(line, bold=True)
    if fuzzed:
        click.echo(f"\n{_last_fuzz(fuzzed, is_stale)}")
    print_workshops(workshops)
    if progress.load_failure:
        click.secho("\nYour engine does not load just now, so no test can pass.", fg="red")
    for cause, fix in problems:
        print_trouble(cause, fix)
    print_steps(steps)


def _last_fuzz(result: FuzzResult, is_stale: bool) -> str:
    found = counted(result.differences, "difference") if result.differences else "no difference"
    tried = f"{counted(result.cases, 'case')} and {counted(result.games, 'game')}"
    line = f"Last `fuzz {result.module:02d}` (seed {result.seed}): {found} in {tried}."
    return f"{line} The engine has changed since." if is_stale else line


def _problems(
    root: Path, record: Record, discrepancies: list[str], finished: dict[int, DropSummary]
) -> list[tuple[str, str]]:
    """What would make a grader hold or flag this work, each with its repair."""
    problems = []
    try:
        read_record(root)
    except DamagedRecord as error:
        problems.append((error.cause, error.fix))
    else:
        if discrepancies:
            problems.append((" ".join(discrepancies), "To put it right:\n  cardwright update"))
    errors = [*lost_engines(root, record), open_drop_obstacle(root, record)]
    problems += [(error.cause, error.fix) for error in errors if error]
    return problems + [
        (f"Drop {number:02d} cannot be verified. {each.summary}", each.remedy)
        for number, each in finished.items()
        if each.status == "cannot-verify"
    ]


def _set_steps(
    record: Record, scores: dict[CardSet, dict[str, int]], progress: Progress
) -> list[Step]:
    """The first set that is not yet whole; or, once they all are, the one after them."""
    for each, score in scores.items():
        if score["passed"] < score["of"]:
            return [Step(support_command(each, record), "says which word to build next")]
    due = next((each for each in sets_of(default_game()) if each not in scores), None)
    if due is None or not (progress.passed and _can_open_a_set(record)):
        return []
    command = "cardwright full-set" + f" {due.name}" * due.is_expansion
    return [Step(command, f"hands out every {due.title} card")]


def _can_open_a_set(record: Record) -> bool:
    """A set is offered between modules, since opening it would end an open drop."""
    is_done = record.full_set or drop_state(record, record.current_module) == "finished"
    is_between = record.open_drop is None and is_done
    return is_between and record.current_module >= modules_of(default_game())[-1].number


def _note(record: Record, module: Module, verdict: str | None) -> str:
    drop = record.drops.get(module.number, DropRecord())
    state = _VERDICTS[verdict] if verdict else drop_state(record, module.number).replace("-", " ")
    notes = [f"drop {state}"]
    if drop.answer_used:
        notes.append("answer used")
    if drop.restarts:
        notes.append(f"{drop.restarts} restart{'s' if drop.restarts > 1 else ''}")
    if record.catch_up_covering(module.number):
        notes.append("engine from catch-up")
    return f"({', '.join(notes)})"


def _document(
    progress: Progress, record: Record, verdicts: dict[int, str], steps: list[Step]
) -> dict[str, Any]:
    return {
        "current_module": record.current_module,
        "modules": [
            {
                **progress.module_json(module),
                "caught_up": record.catch_up_covering(module.number) is not None,
                "drop": {
                    "card": module.drop.card,
                    "state": drop_state(record, module.number),
                    "verdict": verdicts.get(module.number),
                    **asdict(record.drops.get(module.number, DropRecord())),
                },
            }
            for module in progress.modules
        ],
        "next": [asdict(step) for step in steps],
    }
