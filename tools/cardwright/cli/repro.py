"""`cardwright repro`."""

import re
from pathlib import Path

import click

from cardwright.analysis.simulation.pinning import repinned
from cardwright.analysis.simulation.running import for_whole_games
from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command
from cardwright.cli.engine_choice import chosen_engine
from cardwright.cli.viewing import remove_pages_of, show_story, view_option
from cardwright.course.file_kinds import identity
from cardwright.documents.given_cards import given_cards
from cardwright.engines.connection import connect
from cardwright.play.board import board_lines
from cardwright.play.captures.capture import (
    SUFFIX,
    Capture,
    digest_key,
    read_capture,
    write_capture,
)
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.replaying import Replay
from cardwright.play.captures.words import command_in_words, event_in_words
from cardwright.play.engine_under_test import with_added, with_cards_for
from cardwright.play.match import Match
from cardwright.play.views import labels_in
from cardwright.support.errors import BadInput, CannotVerify, ExitCode
from cardwright.support.files import shown_path, unused_path, write_text
from cardwright.support.text import printable

_MOST_NAMES = 40
_TEST = '''"""A captured game, stopped after command {at}."""

from dataclasses import replace
from pathlib import Path

import pytest

from cardwright.testing import Playback

CAPTURE = Path(__file__).with_name("{capture}")


def {name}(new_game):
    game = Playback(new_game, CAPTURE).play(until={at})
    # Make the next move, and assert what the rulebook says should come of it.
    pytest.fail(f"Fill in this test. It stops in turn {{game.turn}}.")
'''


@click.command(cls=Command)
@click.argument("file", type=Path)
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@cards_option
@click.option("--in", "folder", type=Path, metavar="DIR", help="Use DIR's src/ and cards/.")
@click.option("--list", "timeline", is_flag=True, help="Show the timeline, and play nothing.")
@click.option("--at", type=click.IntRange(0), metavar="N", help="Stop after command N.")
@click.option("--emit-test", "tests", type=Path, metavar="DIR", help="Write a test to fill in.")
@click.option(
    "--repin", "cause", metavar="CAUSE", help="Pin the game as it now plays, and say why."
)
@view_option("Step through the game in the browser.")
def repro(
    file: Path,
    reference: bool,
    card_paths: tuple[Path, ...],
    folder: Path | None,
    timeline: bool,
    at: int | None,
    tests: Path | None,
    cause: str | None,
    view: bool,
) -> None:
    """Replay a capture on your engine, verify it, and print the board.

    Exits with 1 if the game diverges or crashes.
    """
    capture = read_capture(file)
    last = len(capture.commands)
    if at is not None and at > last:
        raise BadInput(f"The capture has only {last} commands.", f"Give --at 0 to {last}.")
    if cause is not None and not cause.strip():
        raise BadInput("Pinning anew takes a stated cause.", "Say which rule or card changed.")
    if cause is not None and (timeline or tests or at is not None):
        fix = "Leave out --list, --at and --emit-test."
        raise BadInput("Pinning anew takes the whole game.", fix)
    if timeline and tests:
        raise BadInput("--list plays nothing, so it can write no test.", "Leave out one of them.")
    if view and (timeline or cause is not None):
        raise BadInput("--view shows a replay as it stands.", "Leave out --list and --repin.")
    if timeline:
        _list(capture, last if at is None else at)
        return
    game = capture.opening.level.game
    subject = chosen_engine(game, reference, folder, card_paths)
    if reference:
        subject = with_added(subject, [*capture.added, *given_cards(game, card_paths)])
    else:  # `balance` may have played cards from outside cards/.
        have = set(map(identity, subject.cards))
        subject = with_added(subject, [f for f in capture.added if identity(f) not in have])
    subject = with_cards_for(subject, list(capture.cards))
    if tests and folder and not tests.resolve().is_relative_to(folder.resolve()):
        cause = f"A test outside {shown_path(folder)} would not run on that folder's engine."
        raise BadInput(cause, f"Give --emit-test {shown_path(folder / 'tests')}.")
    if subject.level.module < (needed := capture.opening.level.module):
        cause = f"The capture needs module {needed}, and you are in {subject.level.name}."
        raise CannotVerify(cause, "Add --reference.")
    # No others are loaded, since an engine in mid-module may not have their words yet.
    used = capture.library_from(subject.cards)
    with connect(for_whole_games(subject.spec)) as engine:

        def start() -> Match:
            return Match.start(engine, engine.load_cards(used, subject.schema), capture.opening)

        replay = Replay(capture, start)
        divergence = replay.run(at)
        if cause and (divergence or capture.changed_cards(subject.cards)):
            pinned = repinned(capture, start, used, cause, subject.added)
            write_capture(pinned, file)
            click.echo(f"Pinned anew: {capture.head[:12]} is now {pinned.head[:12]}.")
            return
        if view:
            from cardwright.web.viewer.story_builders import capture_story

            story = capture_story(engine, file.name, replay, divergence)
    if replay.at >= 0:
        click.echo(f"After command {replay.at} of {last}:" if replay.at else "After set-up:")
        click.echo(_board(replay.recording) + "\n")
    if divergence:
        click.echo(replay.explain(divergence))
    elif capture.error and replay.at == last:
        click.echo("The captured crash does not happen on this engine.")
    else:
        click.echo(f"All {len(replay.recording.log)} events are as captured.")
    if changed := capture.changed_cards(subject.cards):
        click.echo(printable(f"Changed or missing since the capture: {_some(changed)}."))
        if set(changed) - set(map(digest_key, subject.cards)):
            click.echo("If the game was played on another engine, add --in DIR or --reference.")
        if pool := capture.pool_change(used):
            click.echo(printable(pool))
    elif divergence:
        click.echo("No card's data has changed since the capture.")
    if tests:
        _emit_test(
            capture, file, tests, max(0, divergence.command - 1) if divergence else replay.at
        )
    if not (divergence or reference) and replay.at == last:
        remove_pages_of([file.name])
    if view:
        show_story(story, file.name.removesuffix(SUFFIX))
    if divergence:
        raise click.exceptions.Exit(ExitCode.FAILED)


def _some(names: list[str]) -> str:
    """A game with a random pick depends on hundreds of cards."""
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + f" and {more} more" * (more > 0)


def _board(recording: Recording) -> str:
    """With the numbers that the events use. A card that no event has named has none yet."""
    labels = labels_in(recording.view, recording.match.numbering.numbers)
    return printable("\n".join(board_lines(recording.view, labels)))


def _list(capture: Capture, until: int) -> None:
    marks = [0, *capture.marks, len(capture.log)]
    titles = ["set-up", *map(command_in_words, capture.commands)]
    for number, title in enumerate(titles[: until + 1]):
        click.echo(f"{number:>4}  {title}")
        for at in range(marks[number], marks[number + 1]):
            click.echo(f"{at + 1:>12}. {event_in_words(capture.log[at], capture.names)}")
    if capture.error and until == len(capture.commands):
        click.echo(printable(capture.error))


def _emit_test(capture: Capture, file: Path, folder: Path, at: int) -> None:
    stem = re.sub(r"\W+", "_", file.name.removesuffix(SUFFIX), flags=re.ASCII)
    test = unused_path(folder, f"test_{stem}", ".py")
    write_capture(capture, copy := unused_path(folder, stem, SUFFIX))
    write_text(test, _TEST.format(at=at, capture=copy.name, name=test.stem))
    click.echo(f"Wrote {shown_path(test)}, which fails until you fill it in.")
    click.echo(f"To run it:  pytest {shown_path(test)}")
