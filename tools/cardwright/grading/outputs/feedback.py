"""The plain-text report to give back to a student."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import fill, indent

from cardwright.course.modules import find_module
from cardwright.grading.flags import graded_tests
from cardwright.grading.outputs.text import cells_passed, failed_cell_lines, number
from cardwright.grading.result import (
    Basis,
    DropResult,
    GradeStatus,
    ModuleResult,
    PlayOutcome,
    StudentResult,
    SurpriseResult,
    TestOutcome,
    UnseenResult,
)
from cardwright.grading.skipped_tests import first_failure
from cardwright.support.text import counted, one_line, printable

_WIDTH = 100
BASES = {
    Basis.SAVED: "Tested on your own engine, as `catch-up` saved it.",
    Basis.CAUGHT_UP: "Tested on your own engine, as it was when you caught up to this module.",
    Basis.CANNOT_VERIFY: "Cannot verify: this module is scored on the engine that `catch-up` "
    "saved, and the hand-in has no history that holds it. `cardwright submit` includes it.",
}
_AFTER_CATCH_UP = "A test that passes only since `catch-up` earns the credit that the policy gives."
_ABOUT_CELLS = (
    "A cell is one word in one kind of place, tried on generated cards. `cardwright fuzz {:02d}` "
    "tries the same cells on other cards, and saves each difference as a scenario."
)
_HELD = "This is not your grade yet: it is held until your instructor has looked at it."

# The summary of a fault that several tests meet -> its number in the report.
_Faults = dict[str, int]


def feedback(result: StudentResult) -> str:
    faults = _shared_faults(result)
    blocks = [_summary(result)]
    if result.comment:
        blocks.append(f"From your instructor:\n\n{indent(result.comment, '    ')}")
    stated = {_flag_about(summary, result) for summary in faults}
    flags = [flag.message for flag in result.flags if flag.message not in stated]
    notes = [each for each in (*result.receipt.notes, *flags) if each not in result.reason]
    if remarks := [*result.adjustments, *notes]:
        blocks.append("\n".join(_wrapped(remark, "- ") for remark in remarks))
    for summary, label in faults.items():
        blocks += _fault(summary, label, result)
    for module, drop in zip(result.modules, result.drops, strict=True):
        blocks += _module(module, faults)
        blocks += [b for e in result.unseen if e.module == module.module for b in unseen_report(e)]
        blocks += _drop(drop, faults)
    blocks += [block for each in result.surprises for block in _surprise(each)]
    return printable("\n\n".join(blocks)) + "\n"


def unseen_report(result: UnseenResult) -> Iterator[str]:
    """Its heading, and then its paragraphs."""
    yield _heading(f"Unseen cases {result.module:02d}", result.points, result.max_points)
    if result.basis is Basis.CANNOT_VERIFY:
        yield "Cannot verify, as for the module's tests."
        return
    own = "" if result.basis is Basis.HANDED_IN else ", on your own engine as `catch-up` saved it"
    lines = [_wrapped(line, "  ") for line in failed_cell_lines(result)]
    yield "\n".join([f"Passed {cells_passed(result)}{own}.", *lines])
    if result.passed_after_catch_up:
        yield _wrapped(
            f"{counted(result.passed_after_catch_up, 'more cell')} passed only since `catch-up`, "
            "for the credit that the policy gives."
        )
    if result.explanation:
        yield f"A case of the first, made small:\n\n{indent(result.explanation, '    ')}"
    if result.failed:
        yield _wrapped(_ABOUT_CELLS.format(result.module))


def _summary(result: StudentResult) -> str:
    name, late = one_line(result.student), " (late)" if result.receipt.late else ""
    if result.score is None:
        return f"{name}: no score, {result.status}{late}\n\n{result.reason}"
    score = f"{number(result.score)} of {number(result.max_score)}"
    how = f"Graded by cardwright {result.course_version}, with the course's own tests and cards."
    if result.status is GradeStatus.HELD:
        why = "\n\n".join(map(_wrapped, [_HELD, *result.reason.split("\n\n")]))
        return f"{name}: {score} so far, held{late}\n{how}\n\n{why}"
    return f"{name}: {score}{late}" + (f"\n{how}" if result.modules else "")


def _tests(result: StudentResult) -> list[TestOutcome]:
    """Those that count. What stops an optional stage is no fault."""
    return [test for module in result.modules for test in graded_tests(module)]


def _shared_faults(result: StudentResult) -> _Faults:
    """Two wrong answers may be worded alike by chance. Two crashes are one fault."""
    broken = (e.summary for e in _tests(result) if e.status not in ("passed", "wrong"))
    shared = (
        summary
        for summary, count in Counter(filter(None, broken)).items()
        if count > 1 or _flag_about(summary, result)
    )
    return {summary: label for label, summary in enumerate(shared, start=1)}


def _flag_about(summary: str, result: StudentResult) -> str | None:
    return next((flag.message for flag in result.flags if flag.message.endswith(summary)), None)


def _fault(summary: str, label: int, result: StudentResult) -> Iterator[str]:
    count = sum(each.summary == summary for each in _tests(result))
    yield _underlined(f"Fault {label}, met by {counted(count, 'test')}")
    yield _wrapped(_flag_about(summary, result) or summary)
    for module in result.modules:
        if module.explanation and (first := first_failure(module)) and first.summary == summary:
            paragraphs = module.explanation.split("\n\n")
            told = one_line(summary)
            details = "\n\n".join(each for each in paragraphs if not one_line(each).endswith(told))
            yield f"The first test to meet it:\n\n{indent(details, '    ')}"
            return


def _module(result: ModuleResult, faults: _Faults) -> Iterator[str]:
    module = find_module(result.module)
    yield _heading(f"Module {module.label}, {module.title}", result.points, result.max_points)
    if result.basis in BASES:
        yield _wrapped(BASES[result.basis])
    if result.after_catch_up:
        yield _wrapped(_AFTER_CATCH_UP)
    lines = []
    for stage in module.stages:
        if tests := [test for test in result.tests if test.stage == stage.number]:
            passed = sum(test.passed for test in tests)
            extra = " (optional, no points)" if stage.optional else ""
            lines.append(f"Stage {stage.number}, {stage.title}: {passed} of {len(tests)}{extra}")
            if passed or not stage.optional:
                lines += _failures([(test.id.partition("::")[2], test) for test in tests], faults)
    if lines:
        yield "\n".join(lines)
    if result.skipped:
        names = ", ".join(each.partition("::")[2] for each in result.skipped)
        yield _wrapped(f"Skipped for the whole class, with the points shared out: {names}.")
    if known := result.misconception:
        yield f"This looks like a known misconception: {known.title}\n{_wrapped(known.hint)}"
    first = first_failure(result)
    if result.explanation and not (first and first.summary in faults):
        yield f"The first failure:\n\n{indent(result.explanation, '    ')}"
    if result.write_up:
        yield f"The write-up, as handed in:\n\n{indent(result.write_up, '    ')}"


def _failures(
    named: Sequence[tuple[str, TestOutcome | PlayOutcome]], faults: _Faults
) -> Iterator[str]:
    """Tests that failed in one way share one account of it."""
    failed = (each for each in named if not each[1].passed)
    for (status, summary), group in groupby(failed, key=lambda e: (e[1].status, e[1].summary)):
        names = [name for name, _ in group]
        if summary not in faults:
            yield from (f"  {status}: {name}" for name in names)
            yield from [_wrapped(summary, "      ")] if summary else []
        elif len(names) == len(named) > 1:
            yield f"  {status}: all of them (fault {faults[summary]})"
        else:
            yield from (f"  {status}: {name} (fault {faults[summary]})" for name in names)


def _drop(result: DropResult, faults: _Faults) -> Iterator[str]:
    title = f"Drop {result.module:02d}, {find_module(result.module).drop.card}"
    yield _heading(title, result.points, result.max_points)
    verdict = f"{result.status.replace('-', ' ').capitalize()}. {result.summary}"
    met = [each for each in faults if one_line(each) in one_line(f"{verdict} {result.explanation}")]
    for summary in met:
        verdict = one_line(verdict).replace(one_line(summary), "")
        verdict += f" It meets fault {faults[summary]}."
    yield result.explanation if result.explanation and not met else _wrapped(verdict)


def _surprise(result: SurpriseResult) -> Iterator[str]:
    """The cards stay private: it says where the engine went wrong, and not what they say."""
    title = f"Surprise drop {result.name}, for module {result.module:02d}"
    yield _heading(title, result.points, result.max_points)
    if result.basis in BASES:
        yield _wrapped(BASES[result.basis])
    if plays := [(f"play {index}", play) for index, play in enumerate(result.plays, start=1)]:
        count = f"Plays passed: {sum(play.passed for play in result.plays)} of {len(plays)}"
        yield "\n".join([count, *_failures(plays, {})])


def _heading(title: str, points: float, max_points: float) -> str:
    return _underlined(f"{title}: {number(points)} of {number(max_points)}")


def _underlined(line: str) -> str:
    return f"{line}\n{'-' * len(line)}"


def _wrapped(text: str, start: str = "") -> str:
    return fill(
        one_line(text),
        _WIDTH,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_on_hyphens=False,
    )
