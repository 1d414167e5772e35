"""`cardwright status`: where a learner stands, and what to do next."""

from dataclasses import asdict
from typing import Any

import click

from cardwright.checking.guidance import Step, drop_state, next_steps
from cardwright.checking.progress import Progress, measure_progress
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.progress import print_module, print_steps
from cardwright.course.modules import Module, all_modules, modules_through
from cardwright.engines.launch import engine_spec
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record import DropRecord, Record, read_record


@click.command(cls=Command)
@json_option
def status(as_json: bool) -> None:
    """Show your modules, stages and drops, and what to do next.

    The tests are run afresh. Drops are not judged here: see expansion-check.
    """
    workspace = find_workspace()
    record = read_record(workspace.root)
    progress = measure_progress(engine_spec(workspace.root), modules_through(record.current_module))
    steps = next_steps(progress, record)
    if not progress.passed:
        hints = [step for step in steps if step.command == "cardwright hint"]
        steps = [Step("cardwright check", "explains the first failure"), *hints]
    if as_json:
        print_json(_document(progress, record, steps))
        return
    click.secho(f"Module {record.current_module:02d} of {len(all_modules())}\n", bold=True)
    for module in progress.modules:
        print_module(progress, module, _note(record, module))
    if progress.load_failure:
        click.secho("\nYour engine does not load just now, so no test can pass.", fg="red")
    print_steps(steps)


def _note(record: Record, module: Module) -> str:
    drop = record.drops.get(module.number, DropRecord())
    notes = [f"drop {drop_state(record, module.number).replace('-', ' ')}"]
    if drop.answer_used:
        notes.append("answer used")
    if drop.restarts:
        notes.append(f"{drop.restarts} restart{'s' if drop.restarts > 1 else ''}")
    if record.catch_up_covering(module.number):
        notes.append("engine from catch-up")
    return f"({', '.join(notes)})"


def _document(progress: Progress, record: Record, steps: list[Step]) -> dict[str, Any]:
    return {
        "current_module": record.current_module,
        "modules": [
            {
                **progress.module_json(module),
                "caught_up": record.catch_up_covering(module.number) is not None,
                "drop": {
                    "card": module.drop.card,
                    "state": drop_state(record, module.number),
                    **asdict(record.drops.get(module.number, DropRecord())),
                },
            }
            for module in progress.modules
        ],
        "next": [asdict(step) for step in steps],
    }
