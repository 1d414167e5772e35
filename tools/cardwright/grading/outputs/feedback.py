"""`feedback/`: a plain-text report to give back to each student."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill, indent

from cardwright.course.modules import find_module
from cardwright.grading.gradebook import Gradebook
from cardwright.grading.outputs.text import number
from cardwright.grading.result import (
    Basis,
    DropResult,
    ModuleResult,
    StudentResult,
    SurpriseResult,
    TestOutcome,
)
from cardwright.grading.store import file_stem
from cardwright.support.text import one_line, printable

_WIDTH = 100
_BASES = {
    Basis.SAVED: "Tested on your own engine, as `catch-up` saved it.",
    Basis.CAUGHT_UP: "Tested on your own engine, as it was when you caught up to this module.",
    Basis.CANNOT_VERIFY: "Cannot verify: this module is scored on the engine that `catch-up` "
    "saved, and the hand-in has no history that holds it. `cardwright submit` includes it.",
}


def write_feedback(book: Gradebook, name: str) -> None:
    for result in book:
        with book.store.writing(f"{name}/{file_stem(result.student)}.txt") as file:
            file.write(feedback(result))


def feedback(result: StudentResult) -> str:
    blocks = [_summary(result)]
    if remarks := [*result.receipt.notes, *(flag.message for flag in result.flags)]:
        blocks.append("\n".join(_wrapped(remark, "- ") for remark in remarks))
    for module, drop in zip(result.modules, result.drops, strict=True):
        blocks += [*_module(module), *_drop(drop)]
    blocks += [block for each in result.surprises for block in _surprise(each)]
    return printable("\n\n".join(blocks)) + "\n"


def _summary(result: StudentResult) -> str:
    name, late = one_line(result.student), " (late)" if result.receipt.late else ""
    if result.score is None:
        return f"{name}: no score, {result.status}{late}\n\n{result.reason}"
    return (
        f"{name}: {number(result.score)} of {number(result.max_score)}{late}\n"
        f"Graded by cardwright {result.course_version}, with the course's own tests and cards."
    )


def _module(result: ModuleResult) -> Iterator[str]:
    module = find_module(result.module)
    yield _heading(f"Module {module.label}, {module.title}", result.points, result.max_points)
    if result.basis in _BASES:
        yield _wrapped(_BASES[result.basis])
    lines = []
    for stage in module.stages:
        if tests := [test for test in result.tests if test.stage == stage.number]:
            passed = sum(test.passed for test in tests)
            extra = " (optional, no points)" if stage.optional else ""
            lines.append(f"Stage {stage.number}, {stage.title}: {passed} of {len(tests)}{extra}")
            lines += _failures(tests)
    if lines:
        yield "\n".join(lines)
    if known := result.misconception:
        yield f"This looks like a known misconception: {known.title}\n{_wrapped(known.hint)}"
    if result.explanation:
        yield f"The first failure:\n\n{indent(result.explanation, '    ')}"
    if result.write_up:
        yield f"The write-up, as handed in:\n\n{indent(result.write_up, '    ')}"


def _failures(tests: list[TestOutcome]) -> Iterator[str]:
    """Tests that failed in one way share one account of it."""
    failed = (test for test in tests if not test.passed)
    for (status, summary), alike in groupby(failed, key=lambda test: (test.status, test.summary)):
        yield from (f"  {status}: {test.id.partition('::')[2]}" for test in alike)
        yield _wrapped(summary, "      ")


def _drop(result: DropResult) -> Iterator[str]:
    title = f"Drop {result.module:02d}, {find_module(result.module).drop.card}"
    yield _heading(title, result.points, result.max_points)
    yield result.explanation or _wrapped(
        f"{result.status.replace('-', ' ').capitalize()}. {result.summary}"
    )


def _surprise(result: SurpriseResult) -> Iterator[str]:
    """The cards stay private: it says where the engine went wrong, and not what they say."""
    title = f"Surprise drop {result.name}, for module {result.module:02d}"
    yield _heading(title, result.points, result.max_points)
    if result.basis in _BASES:
        yield _wrapped(_BASES[result.basis])
    if result.plays:
        lines = [
            f"Plays passed: {sum(play.passed for play in result.plays)} of {len(result.plays)}"
        ]
        for index, play in enumerate(result.plays, start=1):
            if not play.passed:
                lines += [f"  {play.status}: play {index}", _wrapped(play.summary, "      ")]
        yield "\n".join(lines)


def _heading(title: str, points: float, max_points: float) -> str:
    line = f"{title}: {number(points)} of {number(max_points)}"
    return f"{line}\n{'-' * len(line)}"


def _wrapped(text: str, start: str = "") -> str:
    return fill(
        one_line(text),
        _WIDTH,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_on_hyphens=False,
    )
