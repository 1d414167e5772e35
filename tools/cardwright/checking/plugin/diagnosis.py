"""Turning whatever a test raised into a Failure, and telling the engine's faults from ours."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from traceback import walk_tb

import pytest

from cardwright.checking.failure import Comparison, Failure, Status
from cardwright.checking.plugin.assert_sides import compare, digest, digest_of_difference, show
from cardwright.checking.plugin.statements import Statement, failing_statement
from cardwright.engines.faults import ContractError, Fault, Frame, Refused
from cardwright.play.board import board_lines
from cardwright.play.driver.session import Scene
from cardwright.play.events import Event
from cardwright.play.mismatch import REPLAY, Mismatch
from cardwright.play.views import View
from cardwright.support.errors import BadInput

_LONGEST_SUMMARY = 80
_REPLAY_ADVICE = (
    "The game itself went as it should. Every scenario is then rebuilt from its log, and this one "
    "came back different. Look for a change made without an event, in set-up as well as in play."
)


def as_failure(
    error: BaseException,
    test_file: Path,
    scene: Scene,
    compared: tuple[object, object] | None,
    *,
    trusted_test: bool,
) -> Failure | None:
    """None means that the error says nothing about the engine or the learner's files."""
    statement = failing_statement(error.__traceback__, test_file)
    if isinstance(error, Mismatch):
        return _from_mismatch(error)
    if isinstance(error, BadInput):
        return Failure(Status.SET_UP_WRONGLY, "A file has to be put right.", detail=str(error))
    if isinstance(error, Fault):
        failure = _from_fault(error, statement)
    elif isinstance(error, pytest.fail.Exception):
        failure = Failure(Status.WRONG, str(error), digest=digest(statement.essence))
    elif not _raised_by_the_test(error, test_file):
        return None
    elif isinstance(error, AssertionError):
        failure = _from_assert(error, statement, scene, compared)
    elif trusted_test and _is_a_surprise(error):
        failure = Failure(
            Status.WRONG,
            "The test could not go on with what the engine gave it.",
            detail=f"{type(error).__name__}: {error}",
            digest=digest(statement.essence, type(error).__name__),
        )
    else:
        return None
    board, actions = _board(scene.board), scene.moves
    if scene.action and scene.action not in actions[-1:]:
        actions += (scene.action,)  # It was a question, and not a move.
    when = "before the last action:" if len(actions) > 1 else "before the action:"
    # A check of the log is about what happened, and any other about how things now stand.
    is_about_the_table = not isinstance(error, Fault) and not _holds_events(compared)
    after = _board(scene.now) if is_about_the_table and board else ()
    return replace(
        failure,
        after=after if after != board else (),
        board=(when, *board) if board and scene.action else board,
        actions=actions,
        source=statement.source,
        location=statement.location,
    )


def frame_lines(frames: Iterable[Frame]) -> tuple[str, ...]:
    """Each place on a line, with its code indented on the next."""
    return tuple(line[2:] for frame in frames for line in str(frame).splitlines())


def _holds_events(sides: tuple[object, object] | None) -> bool:
    lists = (side for side in sides or () if isinstance(side, list))
    return any(isinstance(item, Event) for side in lists for item in side)


def _raised_by_the_test(error: BaseException, test_file: Path) -> bool:
    *_, (frame, _line) = walk_tb(error.__traceback__)
    # Asking an event for a field of another kind of event is the test's doing too.
    return Path(frame.f_code.co_filename) == test_file or frame.f_code is Event.__getattr__.__code__


def _is_a_surprise(error: BaseException) -> bool:
    """Whether a sound test could raise this, by taking apart a wrong result."""
    if isinstance(error, AttributeError):
        return error.obj is None or isinstance(error.obj, Event)
    if isinstance(error, TypeError):
        return "NoneType" in str(error)
    return isinstance(error, LookupError | ValueError | StopIteration)


def _from_fault(fault: Fault, statement: Statement) -> Failure:
    status = Status(fault.status)
    if isinstance(fault, ContractError | Refused):
        how = fault.code  # The message is in the engine's own words.
    else:
        how = re.sub(r"#-?\d+", "#", fault.message)  # The engine chooses its own ids.
    return Failure(
        status,
        fault.message,
        frames=frame_lines(fault.frames),
        printed=fault.output,
        advice=fault.advice,
        at_import=fault.at_import,
        digest=digest(statement.essence, how) if status is Status.WRONG else "",
    )


def _from_assert(
    error: AssertionError, statement: Statement, scene: Scene, sides: tuple[object, object] | None
) -> Failure:
    if sides is None or not statement.compares:
        summary = "Something that should be true is not."
        return Failure(Status.WRONG, summary, detail=str(error), digest=digest(statement.essence))
    actual, expected = sides
    comparison = compare(expected, actual, scene.labels)
    # pytest puts the assert's own message, if it has one, before its account of the values.
    message = re.split(r"^assert ", str(error), maxsplit=1, flags=re.MULTILINE)[0].strip()
    return Failure(
        Status.WRONG,
        message or _item_by_item(statement, expected, actual, scene) or _in_brief(comparison),
        comparison=comparison,
        digest=digest_of_difference(statement.essence, expected, actual, scene.labels),
    )


def _item_by_item(statement: Statement, expected: object, actual: object, scene: Scene) -> str:
    """For a tuple of readings, which of them are wrong. Nothing for any other comparison."""
    if not (isinstance(expected, tuple) and isinstance(actual, tuple)):
        return ""
    if not len(statement.items) == len(expected) == len(actual):
        return ""
    sentences = []
    for item, wanted, got in zip(statement.items, expected, actual, strict=True):
        if wanted != got:
            values = f"should be {show(wanted, scene.labels)}, but is {show(got, scene.labels)}"
            fits = len(values) <= _LONGEST_SUMMARY
            sentences.append(f"`{item}` {values if fits else 'is not as expected'}.")
    return " ".join(sentences)


def _in_brief(comparison: Comparison) -> str:
    if comparison.paths == ("",):
        sentence = f"Expected {comparison.expected[0]}, but got {comparison.actual[0]}."
        if len(sentence) <= _LONGEST_SUMMARY:
            return sentence
    if comparison.is_reordering:
        pairs = enumerate(zip(comparison.expected, comparison.actual, strict=True), start=1)
        moved = [number for number, (expected, actual) in pairs if expected != actual]
        if len(moved) == 2:
            return f"Items {moved[0]} and {moved[1]} are swapped. The rest is as expected."
        if moved:
            return "Everything expected is there, but in another order."
    # A drop's card may be the cause, so this names no culprit.
    return "The result is not the expected one."


def _from_mismatch(mismatch: Mismatch) -> Failure:
    sides = mismatch.expected, mismatch.actual, mismatch.labels
    comparison = compare(*sides) if mismatch.expected != mismatch.actual else None
    failure = Failure(
        Status.SET_UP_WRONGLY if mismatch.authoring else Status.WRONG,
        mismatch.message,
        board=("at that point:", *board) if (board := _board(mismatch.board)) else (),
        source=mismatch.step,
        advice=_REPLAY_ADVICE if mismatch.step == REPLAY else "",
        comparison=comparison,
    )
    if mismatch.authoring:
        return failure
    return replace(failure, digest=digest_of_difference(mismatch.step, *sides))


def _board(view: View | None) -> tuple[str, ...]:
    with suppress(Fault):  # The view may be the very thing that is wrong.
        return tuple(board_lines(view)) if view else ()
    return ()
