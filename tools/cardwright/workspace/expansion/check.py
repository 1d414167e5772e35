"""The three conditions of a drop: nothing but cards changed, its test passes, so does its twin."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.checking.explain import explain
from cardwright.checking.results import Status, TestResult
from cardwright.checking.run import run_tests
from cardwright.course.modules import Module, engine_modules_through, modules_through
from cardwright.course.stages.derive import write_stage
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import MAX_BYTES
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec, Limits
from cardwright.play.scenarios.results import Json
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.suggestions import nearest
from cardwright.support.text import quote
from cardwright.workspace.expansion.allowed import in_engine
from cardwright.workspace.expansion.changes import changed_paths, offences
from cardwright.workspace.expansion.new_cards import read_new_cards
from cardwright.workspace.expansion.own_tests import read_own_tests, try_own_tests
from cardwright.workspace.expansion.span import Span, find_span
from cardwright.workspace.expansion.trees import Tree
from cardwright.workspace.expansion.twin import TwinResult, check_twin
from cardwright.workspace.expansion.verdict import Finding, Verdict


def expansion_check(
    root: Path, module: int | None = None, base: str | None = None, *, limits: Limits | None = None
) -> Verdict:
    """Judge a drop of the workspace at `root`, which is only ever read.

    `module` defaults to the open drop or else the latest, and `base` to its recorded base.
    """
    verdict = Verdict(module=module)
    try:
        span = find_span(root.absolute(), module, base)
        _note_the_span(verdict, span)
        with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
            _judge(verdict, span, Path(scratch), limits or Limits())
    except CannotVerify as error:
        verdict.obstacle, verdict.remedy = error.cause, error.fix
    if not all(finding.passed for finding in verdict.findings):
        verdict.status = "failed"
    elif not verdict.obstacle:
        verdict.status = "passed"
    return verdict


def _note_the_span(verdict: Verdict, span: Span) -> None:
    drop = span.drop
    verdict.module, verdict.card = span.module.number, span.module.drop.card
    verdict.base, verdict.end = span.base, span.end
    verdict.answer_used, verdict.restarts = drop.answer_used, drop.restarts
    if drop.answer_used:
        verdict.notes.append("The card came from `cardwright drop --answer`.")
    if drop.restarts:
        times = "once" if drop.restarts == 1 else f"{drop.restarts} times"
        verdict.notes.append(f"The drop was restarted {times}.")
    if not (drop.base and span.base.startswith(drop.base)):
        verdict.notes.append("This is not the recorded base, which is the one that grading uses.")


def _judge(verdict: Verdict, span: Span, scratch: Path, limits: Limits) -> None:
    module, add = span.module, verdict.findings.append
    before, after = span.trees()
    changed = changed_paths(before, after)
    verdict.offences = offences(before, after, changed)
    add(_only_cards_changed(len(verdict.offences)))
    try:
        verdict.card_files, cards = read_new_cards(
            after, changed, module.drop.card, module.number, scratch / "learner"
        )
    except BadFiles as error:
        add(Finding("cards", False, "A new card file is not valid.", str(error), "card"))
        return
    verdict.card_absent = not cards
    add(found := _card_is_there(module, cards, verdict.card_files))
    if not found.passed:
        return
    if not {*verdict.card_files} & {*changed}:
        verdict.notes.append("The card was already in the base commit.")

    _export_engine(before, scratch / "base")
    try:
        spec = engine_spec(scratch / "base", limits, copy_of=before.history.root)
        _run_engine(verdict, span, spec, cards)
        if module.drop.own_tests and all(finding.passed for finding in verdict.findings):
            add(_own_tests(verdict, module, after, scratch / "tests", limits))
    except CannotVerify:
        verdict.course_at_fault = True
        raise


def _run_engine(verdict: Verdict, span: Span, spec: EngineSpec, cards: Sequence[Json]) -> None:
    module = span.module
    numbers = engine_modules_through(module.number)
    results = verdict.results = run_tests(spec, numbers, drop=module.number, learner_cards=cards)
    verdict.timed_out = any(result.status is Status.TIMED_OUT for result in results)
    tests = [
        _drop_test(module, cards, [result for result in results if result.stage is None]),
        _earlier_tests(module, [result for result in results if result.stage is not None]),
    ]
    verdict.findings += tests
    # Beside a failed test the twin would add only noise, or one more wait for a hung engine.
    if all(finding.passed for finding in tests):
        twin = check_twin(module.number, spec, seed=span.base)
        verdict.timed_out |= twin.timed_out
        verdict.findings.append(_twin(module, twin))


def _only_cards_changed(count: int) -> Finding:
    if not count:
        return Finding("changes", True, "Only cards, your tests and your notes have changed.")
    files = "1 file that counts as the engine has"
    if count > 1:
        files = f"{count} files that count as the engine have"
    return Finding("changes", False, f"{files} changed since the base.")


def _card_is_there(module: Module, cards: Sequence[Json], files: list[str]) -> Finding:
    names = [card["name"] for card in cards]
    if module.drop.card in names:
        return Finding("cards", True, f"The new cards are valid: {', '.join(files)}.")
    detail = f"The brief is course/{module.folder.name}/expansion/README.md."
    if close := nearest(module.drop.card, names):
        detail = f"There is one named {quote(close)}. The name must match exactly."
    summary = f"No card in cards/ is named {quote(module.drop.card)}."
    return Finding("cards", False, summary, detail, "card")


def _export_engine(base: Tree, folder: Path) -> None:
    """Nothing but the base's `src/` is there to be run, whatever else the workspace holds."""
    paths = [path for path in base.entries if in_engine(path)]
    for path in paths:
        if (kind := base.entries[path].kind) != "file":
            raise CannotVerify(
                f"In the base commit, {path} is a {kind}, so that commit does not hold the engine.",
                "Replace it with ordinary files, then use `cardwright drop NN --restart`.",
            )
    (folder / "src").mkdir(parents=True)
    base.export(paths, folder)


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


def _earlier_tests(module: Module, results: list[TestResult]) -> Finding:
    optional = {
        (each.number, stage.number)
        for each in modules_through(module.number)
        for stage in each.stages
        if stage.optional
    }
    required = [result for result in results if (result.module, result.stage) not in optional]
    tests = f"{len(required)} tests through module {module.label}"
    if not (failed := [result for result in required if not result.passed]):
        return Finding("earlier-tests", True, f"All {tests} pass on it.")
    summary = f"The base commit's engine does not pass {len(failed)} of the {tests}."
    return Finding("earlier-tests", False, summary, explain(failed[0]), "engine")


def _own_tests(
    verdict: Verdict, module: Module, tree: Tree, scratch: Path, limits: Limits
) -> Finding:
    path = module.drop.own_tests_path
    if path not in tree.entries or tree.entries[path].kind != "file":
        summary = f"This drop wants {module.drop.own_tests} scenarios of yours, in {path}."
        return Finding("own-tests", False, summary, fault="tests")
    tree.export([path], scratch, limit=MAX_BYTES + 1)
    try:
        scenarios = read_own_tests(scratch / path)
    except BadInput as error:
        detail = str(error).replace(f"{scratch}{os.sep}", "")
        return Finding("own-tests", False, f"{path} cannot be played.", detail, "tests")
    write_stage(module.number, scratch / "src")
    with connect(EngineSpec(scratch / "src", limits=limits)) as reference:
        catch = try_own_tests(module, scenarios, reference)
    if catch.credit == 1:
        return Finding("own-tests", True, catch.summary, catch.detail)
    verdict.partial_credit = catch.credit
    return Finding("own-tests", False, catch.summary, catch.detail, "tests")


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
