"""A failure as plain text, the same under `pytest` and `cardwright check`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from cardwright.checking.failure import Comparison, Failure, Status
from cardwright.checking.origin import Origin, origin_of_replays
from cardwright.checking.results import TestResult
from cardwright.course.rulebook import rules
from cardwright.play.differences import Row, side_by_side
from cardwright.play.mismatch import REPLAY_RULE
from cardwright.support.text import printable

WIDTH = 100
LABELS = {
    Status.WRONG: "Wrong",
    Status.NOT_STARTED: "Not started",
    Status.CRASHED: "Crashed",
    Status.TIMED_OUT: "Timed out",
    Status.SET_UP_WRONGLY: "Set up wrongly",
}
_MARGIN = 10
_MOST_LINES = 30
_FEW_RULES = 3


def explain(result: TestResult) -> str:
    """The whole report on one test, as plain text."""
    if result.failure is None:
        return f"{result.name} passed."
    origin = result.origin
    part = "its drop" if origin.is_drop else f"stage {result.stage}"
    heading = f"{result.name} (module {origin.module.label}, {part})"
    return f"{heading}\n\n{render(result.failure, origin, result.rules)}"


def render(failure: Failure, origin: Origin, rule_ids: Sequence[str]) -> str:
    if failure.in_replay:
        origin, rule_ids = origin_of_replays(), [REPLAY_RULE]
    # Before there is any code, a board and a rule would only bury the one thing to do.
    played = failure.status is not Status.NOT_STARTED and not failure.at_import
    about_rules = failure.status is Status.WRONG
    has_lesson = not (origin.is_learners_own or failure.at_import)
    blocks = [
        _prose(_headline(failure), WIDTH),
        section("Test", _prose(failure.purpose) if played else []),
        section("Cards", failure.cards if played else []),
        section("Board", failure.board if played else []),
        section("Action", _last(failure.actions) if played else []),
        section("After", failure.after if played else []),
        section("Check" if about_rules else "During", _statement(failure) if played else []),
        section("", _comparison(failure.comparison) if failure.comparison else []),
        section("Where", failure.frames),
        section("Detail", _last(failure.detail.splitlines(), 2 * _MOST_LINES)),
        section("Printed", _last(failure.printed.splitlines())),
        section("To do", _prose(failure.advice)),
        section("Rule", _rules(rule_ids) if about_rules else [])
        + section("Lesson", [lesson_section(origin)] if has_lesson else []),
    ]
    return printable("\n\n".join("\n".join(block) for block in blocks if block))


def lesson_section(origin: Origin) -> str:
    """Where a workspace has the text for this test."""
    folder = f"course/{origin.module.folder.name}"
    if origin.stage is None:
        return f"{folder}/expansion/README.md"
    stage = origin.module.stages[origin.stage - 1]
    return f'{folder}/README.md, "Stage {stage.number}: {stage.title}"'


def section(label: str, lines: Iterable[str]) -> list[str]:
    """Lines under a hanging label."""
    return [
        f"  {label if index == 0 else '':<{_MARGIN - 2}}{line}".rstrip()
        for index, line in enumerate(lines)
    ]


def paragraph(label: str, text: str) -> list[str]:
    return section(label, _prose(text))


def _headline(failure: Failure) -> str:
    label = LABELS[failure.status]
    says_so_itself = f" {label.lower()}: " in failure.summary
    return failure.summary if says_so_itself else f"{label}: {failure.summary}"


def _prose(text: str, width: int = WIDTH - _MARGIN) -> list[str]:
    return [
        line
        for part in text.splitlines()
        for line in wrap(part, width, break_long_words=False, break_on_hyphens=False)
    ]


def _last(lines: Sequence[str], most: int = _MOST_LINES) -> list[str]:
    cut = [line if len(line) <= 4 * WIDTH else f"{line[: 4 * WIDTH]}..." for line in lines[-most:]]
    return cut if len(lines) <= most else [f"({len(lines) - most} earlier lines left out)", *cut]


def _statement(failure: Failure) -> list[str]:
    lines = failure.source.splitlines()
    if len(lines) > 3 and failure.comparison:
        lines = [f"{lines[0]} ..."]  # The rest is the expected value, which comes next.
    return [*lines, f"({failure.location})"] if failure.location else lines


def _rules(rule_ids: Sequence[str]) -> Iterator[str]:
    rulebook = rules() if rule_ids else {}
    for rule_id in rule_ids:
        if rule_id in rulebook:
            rule = rulebook[rule_id]
            text = rule.text if len(rule_ids) <= _FEW_RULES else rule.abridged
            yield from _prose(f"{rule_id}: {text}")
        else:
            yield f"{rule_id} (not in the rulebook)"


def _comparison(comparison: Comparison) -> list[str]:
    if not comparison.itemised:
        return _last(list(_part_by_part(comparison)))
    rows = _around_first_difference(side_by_side(comparison.expected, comparison.actual))
    left = max(len("expected"), *(len(expected) for _, expected, _ in rows))
    right = max(len(actual) for _, _, actual in rows)
    if _MARGIN + left + right + 5 > WIDTH + 20:
        return list(_stacked(rows))
    rows.insert(0, Row(False, "expected", "actual"))
    return [f"{'>' if row.differs else ' '} {row.expected:<{left}} | {row.actual}" for row in rows]


def _part_by_part(comparison: Comparison) -> Iterator[str]:
    parts = zip_longest(comparison.paths, comparison.expected, comparison.actual)
    for path, expected, actual in parts:
        if path:
            yield f"at {path}"
        yield f"  expected  {expected}"
        yield f"> actual    {actual}"


def _around_first_difference(rows: list[Row]) -> list[Row]:
    if len(rows) <= _MOST_LINES:
        return rows
    first = next((index for index, row in enumerate(rows) if row.differs), 0)
    start = max(0, first - 3)
    after = len(rows) - start - _MOST_LINES
    return [
        *([Row(False, f"({start} the same)", "")] if start else []),
        *rows[start : start + _MOST_LINES],
        *([Row(False, f"({after} more)", "")] if after > 0 else []),
    ]


def _stacked(rows: Iterable[Row]) -> Iterator[str]:
    for differs, expected, actual in rows:
        if differs:
            yield f"  expected  {expected}"
            yield f"> actual    {actual}"
        else:
            yield f"  both      {expected}"
