"""The options with which census, support and ratchet choose an engine and its cards."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from cardwright.analysis.queries.project import (
    Project,
    folder_project,
    read_any_cards,
    reference_project,
    workspace_project,
)
from cardwright.cli.engine_choice import mention_left_out
from cardwright.course.card_sets import CardSet, find_set
from cardwright.course.definition import GameDefinition
from cardwright.course.layout import OWN_GAMES
from cardwright.course.levels import FULL_SET, games_through, level_reached
from cardwright.course.registry import default_game, find_game, game_names, game_of, own_game_names
from cardwright.support.errors import BadInput
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record import Record
from cardwright.workspace.record_file import read_record


def aiming_options(command: Callable[..., Any]) -> Callable[..., Any]:
    folder = click.option(
        "--in",
        "folder",
        type=Path,
        metavar="FOLDER",
        help="Use the src/, cards/ and tests/ of this folder, and not the workspace's.",
    )
    reference = click.option(
        "--reference", is_flag=True, help="Use the reference engine, with every card."
    )
    return folder(reference(command))


def aim(folder: Path | None, reference: bool, game: GameDefinition) -> Project:
    project = chosen_project(folder, reference, game)
    mention_left_out(project.left_out)
    return project


def chosen_project(folder: Path | None, reference: bool, game: GameDefinition) -> Project:
    if folder and reference:
        raise BadInput("--in and --reference each choose an engine.", "Give only one of them.")
    if reference:
        return reference_project(game)
    try:
        root = find_workspace(folder).root
    except BadInput as error:
        if folder:
            return folder_project(folder, level_reached(game))
        raise BadInput(error.cause, "Change to your workspace, or add --reference.") from None
    level = read_record(root).level(game)
    if folder and folder.resolve() != root:
        return folder_project(folder, level)
    return workspace_project(root, level)


def chosen_set(name: str | None, game: GameDefinition | None) -> CardSet | None:
    """The set that `--set` names, which must be of the game that `--game` does."""
    if name is None:
        return None
    if game not in (None, (found := find_set(name)).game):
        raise BadInput(f"The {found.title} set belongs to {found.game.title}.", "Leave out --game.")
    return found


def record_around(folder: Path | None, reference: bool) -> Record | None:
    """That of the workspace whose engine is meant, if it is a workspace's."""
    try:
        root = None if reference else find_workspace(folder).root
    except BadInput:
        root = None
    return read_record(root) if root else None


def games_in_reach(folder: Path | None, reference: bool) -> tuple[GameDefinition, ...]:
    """Those that the workspace has started. Outside one, every game."""
    record = record_around(folder, reference)
    return games_through(record.current_module if record else FULL_SET)


def game_of_files(paths: Sequence[Path]) -> GameDefinition:
    """The game of the cards in these files and folders. Of a mixture, the earliest."""
    found = {game_of(card) for card in read_any_cards(paths)}
    return min(found, key=lambda game: game_names().index(game.name), default=default_game())


def own_game_meant(whole_games: bool = False) -> GameDefinition | None:
    """The learner's game whose folder this is; or their only one, if no other has `whole_games`."""
    if not (names := own_game_names()):
        return None
    workspace, here = find_workspace(), Path.cwd().resolve()
    for name in names:
        if any(
            map(here.is_relative_to, (workspace.root / OWN_GAMES / name, workspace.cards / name))
        ):
            return find_game(name)
    is_early = read_record(workspace.root).current_module < default_game().whole_games.since
    return find_game(names[0]) if whole_games and is_early and len(names) == 1 else None


def mention_other_games(folder: Path | None, reference: bool) -> None:
    """For a learner who has gone on to another game, and may have meant that one."""
    games = games_in_reach(folder, reference)
    others = [*(game.name for game in games[1:]), *own_game_names()]
    if others and not (folder or reference):
        flags = " or ".join(f"--game {name}" for name in others)
        click.secho(f"This is {games[0].title}. For another, add {flags}.", dim=True, err=True)
