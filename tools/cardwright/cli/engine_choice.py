"""Choosing the engine, and the cards, that a command plays with."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from cardwright.cli.added_cards import added_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.documents.left_out import LeftOut
from cardwright.play.engine_under_test import (
    Subject,
    reference_subject,
    with_added,
    workspace_subject,
)
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.text import printable
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record_file import read_record


def chosen_subject(
    game: GameDefinition,
    reference: bool,
    folder: Path | None = None,
    card_paths: Sequence[Path] = (),
) -> Subject:
    """The reference also gets the cards of the workspace around, and then those of `--cards`."""
    subject = chosen_engine(game, reference, folder, card_paths)
    if reference:
        cards, left_out = added_cards(game, card_paths)
        subject = replace(with_added(subject, cards), left_out=left_out)
    mention_left_out(subject.left_out)
    return subject


def chosen_engine(
    game: GameDefinition, reference: bool, folder: Path | None, card_paths: Sequence[Path]
) -> Subject:
    """With its own cards alone. `card_paths` is only checked to suit the other options."""
    if card_paths and not reference:
        fix = "Add --reference. Your own engine plays the cards that are in cards/."
        raise BadInput("--cards adds cards to the reference's.", fix)
    if reference and folder:
        raise BadInput("--reference and --in each choose an engine.", "Give one of them.")
    if reference:
        return reference_subject(game)
    try:
        root = find_workspace().root
    except BadInput as error:
        raise BadInput(error.cause, "Change to your workspace, or add --reference.") from None
    if folder and not (folder / "src").is_dir():
        raise BadInput(f"{shown_path(folder)} has no src folder.", "Check the path after --in.")
    return workspace_subject(folder or root, read_record(root).level(game))


def mention_left_out(left_out: LeftOut) -> None:
    if left_out.files:
        click.echo(printable(left_out.note), err=True)


def require_whole_games(level: Level) -> None:
    if level.module < (since := level.game.whole_games.since):
        cause = f"Whole games need combat, which arrives in module {since}."
        raise BadInput(cause, "Until then, add --reference.")
