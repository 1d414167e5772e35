"""`verify-course`."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import click

from cardwright.authoring.verify import CHECKS, ProofResult, exit_code, verify
from cardwright.cli.base import Command, json_option, print_json
from cardwright.course.modules import find_module
from cardwright.course.workshops import all_workshops
from cardwright.support.errors import BadInput

_CELLS = {"passed": ("ok", "green"), "failed": ("FAIL", "red"), "cannot-verify": ("?", "yellow")}


@click.command("verify-course", cls=Command)
@click.argument("module", metavar="[NN|WORKSHOP]", required=False)
@click.option("--write", is_flag=True, help="Regenerate listings, signatures and the catalog.")
@click.option("--only", type=click.Choice(CHECKS), multiple=True, help="Run just this check.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. Default: one a core.")
@json_option
def verify_course(
    module: str | None, write: bool, only: tuple[str, ...], jobs: int | None, as_json: bool
) -> None:
    """Prove the stages, drops, wrong engines and lessons of module NN; or a workshop; or all."""
    workshops = {each.name: each for each in all_workshops()}
    chosen = None if module is None else workshops.get(module) or find_module(module)
    started = time.monotonic()
    if not as_json:
        click.echo(f"Verifying {chosen.folder.name if chosen else 'every module'} ...", err=True)
    outcomes = verify(chosen, only or CHECKS, write=write, jobs=jobs or os.cpu_count() or 1)
    if not outcomes:
        raise BadInput(
            f"There is nothing here for --only {only[0]} to check.",
            "`workshop` is the one check of a workshop, and the others are a module's.",
        )
    if as_json:
        print_json({"checks": [{**asdict(each), "status": each.status} for each in outcomes]})
    else:
        summary = f"{_summary(outcomes)} ({time.monotonic() - started:.0f} s)"
        click.echo("\n".join([*_explanations(outcomes), *_table(outcomes), "", summary]))
    raise SystemExit(int(exit_code(outcomes)))


def _explanations(outcomes: Sequence[ProofResult]) -> Iterator[str]:
    """One broken file can stop many checks, so each message is shown only where it first came."""
    seen: set[str] = set()
    for outcome in outcomes:
        messages = [*outcome.problems]
        if outcome.unverified:
            messages.append(f"cannot verify: {outcome.unverified}")
        if new := [message for message in messages if message not in seen]:
            seen.update(new)
            yield click.style(f"{outcome.subject}: {outcome.check}", bold=True)
            yield from ("  - " + message.replace("\n", "\n      ") for message in new)
            yield ""


def _table(outcomes: Sequence[ProofResult]) -> Iterator[str]:
    statuses = {(outcome.subject, outcome.check): outcome.status for outcome in outcomes}
    subjects = dict.fromkeys(outcome.subject for outcome in outcomes)
    checks = [check for check in CHECKS if any(outcome.check == check for outcome in outcomes)]
    width = max(map(len, subjects))
    yield click.style("  ".join([" " * width, *checks]), bold=True)
    for subject in subjects:
        cells = [_cell(statuses.get((subject, check)), len(check)) for check in checks]
        yield "  ".join([subject.ljust(width), *cells]).rstrip()


def _cell(status: str | None, width: int) -> str:
    if status is None:
        return " " * width
    text, colour = _CELLS[status]
    return click.style(text, fg=colour) + " " * (width - len(text))


def _summary(outcomes: Sequence[ProofResult]) -> str:
    counts = Counter(outcome.status.replace("-", " ") for outcome in outcomes)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
