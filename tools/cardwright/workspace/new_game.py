"""`new game`: copying the starter game into a workspace, under the learner's name for it."""

import os
import re

from cardwright.course.layout import GAME_TEMPLATE, OWN_GAMES
from cardwright.course.registry import course_games
from cardwright.engines.engine_toml import ENGINE_FILE
from cardwright.support.errors import BadInput
from cardwright.support.text import quote
from cardwright.support.trees import work_files
from cardwright.workspace.change import Change, changing
from cardwright.workspace.layout import Workspace
from cardwright.workspace.report import Advice, Report

# What the starter's files and paths call the game.
PLACEHOLDER = "my_game"
_LONGEST_NAME = 30
_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")


def starter_files(name: str) -> dict[str, bytes]:
    """Path in a workspace -> content."""
    return {
        path.replace(PLACEHOLDER, name): (GAME_TEMPLATE / path)
        .read_text("utf-8")
        .replace(PLACEHOLDER, name)
        .encode()
        for path in work_files(GAME_TEMPLATE)
    }


def new_game(workspace: Workspace, name: str) -> Report:
    _require_good_name(name)
    _require_python(workspace)
    folder, files = f"{OWN_GAMES}/{name}", starter_files(name)
    with changing(workspace) as change:
        _require_no_open_drop(change)
        _require_room(workspace, [folder, f"cards/{name}", *files])
        change.write(files)
        change.commit(f"Start the game {name}")
    report = change.report
    report.done += [
        f"Started the game {name}. For now it is a kite contest, and you can make it anything.",
        f"Its rules are in {folder}/rules.py, and game.toml beside them tells the tools about it. "
        f"Its cards are in cards/{name}/, its scenarios in tests/{name}.json, and two decks in "
        f"decks/{name}.json.",
    ]
    report.next_step = Advice(
        "Try it, and then read course/games.md:",
        f"cardwright scenario tests/{name}.json\n"
        f"cardwright simulate decks/{name}.json\n"
        f"cardwright play --game {name}",
    )
    return report


def _require_good_name(name: str) -> None:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        plain = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
        is_usable = len(plain) <= _LONGEST_NAME and _NAME.fullmatch(plain)
        raise BadInput(
            f"A game cannot be called {quote(name)}: its name is also a folder's.",
            f"Use up to {_LONGEST_NAME} small letters, digits and hyphens, starting with a letter, "
            f"as in `cardwright new game {plain if is_usable else 'sky-race'}`.",
        )
    if name in (game.name for game in course_games()):
        raise BadInput(f"The course has a game called {quote(name)}.", "Choose another name.")


def _require_python(workspace: Workspace) -> None:
    if (workspace.src / ENGINE_FILE).is_file():
        raise BadInput(
            f"The starter game is in Python, and src/{ENGINE_FILE} says that your engine is not.",
            "Make a second workspace with `cardwright init DIR`, and start the game there. "
            "course/games.md says how your own engine can play one.",
        )
    if (workspace.root / f"{OWN_GAMES}.py").exists():
        raise BadInput(
            f"{OWN_GAMES}.py would hide the folder {OWN_GAMES}/ from Python.",
            f"Move it to {OWN_GAMES}/__init__.py, where `import games` still finds it.",
        )


def _require_no_open_drop(change: Change) -> None:
    if (number := change.record.open_drop) is not None:
        raise BadInput(
            f"Drop {number:02d} is open, and a new game in src/ would fail it.",
            f"First run `cardwright drop {number:02d} --finish`, or `--restart` to set it aside.",
        )


def _require_room(workspace: Workspace, paths: list[str]) -> None:
    """An empty folder is not in the way: git leaves those behind."""
    for path in paths:
        place = workspace.root / path
        if os.path.lexists(place) and not (place.is_dir() and not work_files(place)):
            raise BadInput(
                f"There is already a {path}, and nothing was changed.",
                "Choose another name, or move it away.",
            )
