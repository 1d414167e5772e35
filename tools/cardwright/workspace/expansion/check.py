"""The three conditions of a drop: the engine is unchanged, its test passes, so does its twin."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.checking.failure import Status
from cardwright.checking.failure_text import explain
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.modules import Module
from cardwright.course.stages.derive import write_stage
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import MAX_BYTES
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import require_within_reach
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.engines.spec import REFERENCE, EngineSpec, Limits, PackageImport
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.gitignore import ignored_code_warning, ignored_files
from cardwright.support.json_values import Json
from cardwright.support.suggestions import nearest
from cardwright.support.text import name_some, quote
from cardwright.workspace.expansion.commit_range import Span, find_span
from cardwright.workspace.expansion.new_cards import read_drop_cards
from cardwright.workspace.expansion.own_tests import read_own_tests, try_own_tests
from cardwright.workspace.expansion.twin import TwinResult, check_twin
from cardwright.workspace.expansion.verdict import DropVerdict, Finding
from cardwright.workspace.trees import Tree, changed_paths, export_commit


def expansion_check(
    root: Path, module: int | None = None, base: str | None = None, *, limits: Limits | None = None
) -> DropVerdict:
    """Judge a drop of the workspace at `root`, which is only ever read.

    `module` defaults to the open drop or else the latest, and `base` to its recorded base. With no
    `limits`, the engine runs in a sandbox wherever one works.
    """
    verdict = DropVerdict(module=module)
    try:
        span = find_span(root.absolute(), module, base)
        _note_the_span(verdict, span)
        with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
            _judge(verdict, span, Path(scratch), limits or Limits(sandbox=sandbox_if_possible()))
    except CannotVerify as error:
        verdict.obstacle, verdict.remedy = error.cause, error.fix
    verdict.conclude()
    return verdict


def _note_the_span(verdict: DropVerdict, span: Span) -> None:
    drop = span.drop
    verdict.module, verdict.card = span.module.number, span.module.drop.card
    verdict.base, verdict.end = span.base, span.end
    verdict.answer_used, verdict.restarts = drop.answer_used, drop.restarts
    if drop.answer_used:
        verdict.notes.append("The card came from `cardwright drop --answer`.")
    if drop.restarts:
        times = "once" if drop.restarts == 1 else f"{drop.restarts} times"
        verdict.notes.append(f"The drop was restarted {times}.")
    if span.end is None and (warning := _ignored_code(span.git.root)):
        verdict.notes.append(warning)
    if not span.is_recorded:
        verdict.notes.append("This is not the recorded base, which is the one that grading uses.")


def _ignored_code(root: Path) -> str:
    try:
        return ignored_code_warning(root)
    except BadInput as error:
        raise CannotVerify(error.cause, error.fix) from None


def _judge(verdict: DropVerdict, span: Span, scratch: Path, limits: Limits) -> None:
    module, add = span.module, verdict.findings.append
    before, after = span.trees()
    verdict.offences = span.engine_edits(before, after)
    add(_engine_is_unchanged(len(verdict.offences)))
    changed = changed_paths(before, after, "cards")
    try:
        verdict.card_files, cards = read_drop_cards(after, changed, module, scratch / "learner")
    except BadFiles as error:
        add(Finding("cards", False, "The drop's card is not valid.", str(error), "card"))
        return
    verdict.card_absent = not cards
    add(found := _card_is_there(span, cards, verdict.card_files))
    if not found.passed:
        return
    if not {*verdict.card_files} & {*changed}:
        verdict.notes.append("The card was already in the base commit.")

    export_commit(span.git.root, span.base, scratch / "base", "src")
    try:
        spec = engine_spec(scratch / "base", limits, copy_of=span.git.root)
        _run_engine(verdict, span, spec, cards)
        if module.drop.own_tests and all(finding.passed for finding in verdict.findings):
            add(_own_tests(verdict, module, after, scratch / "tests", limits))
    except CannotVerify:
        verdict.course_at_fault = True
        raise
    if verdict.fault == "engine" and not verdict.offences and not span.has_original_engine():
        verdict.findings = [finding for finding in verdict.findings if finding.passed]
        raise CannotVerify(
            f"A rebase has changed the engine that drop {module.label} was done on, and the card "
            "does not work on the new one.",
            span.repair,
        )


def _run_engine(verdict: DropVerdict, span: Span, spec: EngineSpec, cards: Sequence[Json]) -> None:
    module = span.module
    imports: list[PackageImport] = []
    if spec.limits.on_import is None:  # A caller that watches imports has its own rule for them.
        spec = replace(spec, limits=replace(spec.limits, on_import=imports.append))
    results = verdict.results = run_tests(spec, [], drop=module.number, learner_cards=cards)
    if not all(result.passed for result in results):
        require_within_reach(imports)
    verdict.timed_out = any(result.status is Status.TIMED_OUT for result in results)
    verdict.findings.append(test := _drop_test(module, cards, results))
    # Beside a failed test the twin would add only noise, or one more wait for a hung engine.
    if test.passed:
        twin = check_twin(module.number, spec, seed=span.seed)
        if not twin.passed:
            require_within_reach(imports)
        verdict.timed_out |= twin.timed_out
        verdict.findings.append(_twin(module, twin))


def _engine_is_unchanged(count: int) -> Finding:
    if not count:
        return Finding("changes", True, "Nothing in src/ has changed.")
    files = "1 file in src/ has" if count == 1 else f"{count} files in src/ have"
    return Finding("changes", False, f"{files} changed since the base.")


def _card_is_there(span: Span, cards: Sequence[Json], files: list[str]) -> Finding:
    module, names = span.module, [card["name"] for card in cards]
    if module.drop.card in names:
        return Finding("cards", True, f"The new cards are valid: {', '.join(files)}.")
    detail = f"The brief is course/{module.folder.name}/expansion/README.md."
    if close := nearest(module.drop.card, names):
        detail = f"There is one named {quote(close)}. The name must match exactly."
    elif ignored := ignored_files(span.git.root, "cards"):
        detail = (
            f"git ignores {name_some(ignored)}, so it is no part of your work. "
            "Remove the rule that `git check-ignore -v PATH` shows."
        )
    summary = f"No card in cards/ is named {quote(module.drop.card)}."
    return Finding("cards", False, summary, detail, "card")


def _drop_test(module: Module, cards: Sequence[Json], results: list[TestResult]) -> Finding:
    if not results:
        raise CannotVerify(f"The course's test for drop {module.label} did not run.")
    failed = [result for result in results if not result.passed]
    # Tried even after a pass, or an engine that knew the card's name could excuse a blank card.
    on_reference = _on_the_reference(module.number, json.dumps(list(cards), sort_keys=True))
    if wrong := [result for result in on_reference if not result.passed]:
        summary = "The card is at fault: with it the drop's test fails on the reference engine"
        summary += " too." if failed else ", though yours lets it pass."
        label = "This is your card on the reference engine, so the ids are not your engine's."
        return Finding("test", False, summary, f"{label}\n\n{explain(wrong[0])}", "card")
    if not failed:
        return Finding("test", True, "The drop's test passes on the base commit's engine.")
    summary = (
        "The engine is at fault: with this card the drop's test passes on the reference engine, "
        "but fails on the base commit's."
    )
    return Finding("test", False, summary, explain(failed[0]), "engine")


@lru_cache(maxsize=64)
def _on_the_reference(module: int, cards: str) -> list[TestResult]:
    """Remembered, because most of a class writes the same card."""
    return run_tests(REFERENCE, [], drop=module, learner_cards=json.loads(cards))


def _own_tests(
    verdict: DropVerdict, module: Module, tree: Tree, scratch: Path, limits: Limits
) -> Finding:
    path = module.drop.own_tests_path
    if path not in tree.entries or tree.read([path], limit=0)[path].kind == "link":
        summary = f"This drop wants scenarios of yours, in {path}."
        return Finding("own-tests", False, summary, fault="tests")
    tree.export([path], scratch, limit=MAX_BYTES + 1)
    try:
        scenarios = read_own_tests(scratch / path)
    except BadInput as error:
        detail = str(error).replace(f"{scratch}{os.sep}", "")
        return Finding("own-tests", False, f"{path} cannot be played.", detail, "tests")
    write_stage(module.number, scratch / "src")
    with connect(EngineSpec(scratch / "src", limits=limits)) as reference:
        score = try_own_tests(module, scenarios, reference)
    if score.credit == 1:
        return Finding("own-tests", True, score.summary, score.detail)
    verdict.partial_credit = score.credit
    return Finding("own-tests", False, score.summary, score.detail, "tests")


def _twin(module: Module, result: TwinResult) -> Finding:
    if result.passed:
        return Finding("twin", True, f"So does a disguised twin of the card, {result.twin.name}.")
    summary = (
        f"The engine is at fault: it plays {module.drop.card}, but not a disguised twin "
        "with another name and other numbers."
    )
    # The twin's JSON would give the answer away, but a learner who gets here has already found it.
    cards = "\n".join(json.dumps(card, ensure_ascii=False) for card in result.twin.cards)
    advice = (
        "Look for a name or a number in the engine that should come from the card. If there is\n"
        "none, the twin has met a rule that no test happened to cover: look up what differs in\n"
        "course/rulebook.md."
    )
    detail = f"{cards}\n\nCompared with the reference, {result.message}\n{advice}"
    return Finding("twin", False, summary, detail, "engine")
