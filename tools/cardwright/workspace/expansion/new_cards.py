"""The learner's cards that a drop is judged with: its own card, and those that it names."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from cardwright.course.levels import level_of
from cardwright.course.modules import Module
from cardwright.course.registry import own_game_folders
from cardwright.documents.cards import is_for_another_game, read_cards
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import MAX_BYTES
from cardwright.support.json_values import Json, strings_in
from cardwright.support.suggestions import nearest
from cardwright.workspace.trees import Tree


def read_drop_cards(
    tree: Tree, changed: Collection[str], module: Module, scratch: Path
) -> tuple[list[str], list[Json]]:
    """The files and the cards. Any other file in `cards/`, valid or not, is no part of a verdict.

    They are read from a copy in `scratch`. Problems name the paths that the learner knows.
    """
    stored = tree.read(tree.under("cards"), limit=0)
    tree.export([p for p in stored if stored[p].kind != "link"], scratch, limit=MAX_BYTES + 1)
    (scratch / "cards").mkdir(parents=True, exist_ok=True)
    files = {each.relative_to(scratch).as_posix() for each in find_json_files([scratch / "cards"])}
    documents, _ = read_documents(scratch / path for path in sorted(files))
    values = {each.path.relative_to(scratch).as_posix(): each.value for each in documents}
    own_games = [Path(folder).name for folder in own_game_folders(tree.entries)]
    foreign = {each.path for each in documents if is_for_another_game(each, module.game)}
    foreign |= {
        scratch / path
        for path, value in values.items()
        if isinstance(value, dict) and value.get("game") in own_games
    }
    names = {
        path: value["name"]
        for path, value in values.items()
        if isinstance(value, dict) and isinstance(value.get("name"), str)
        if scratch / path not in foreign
    }
    new = (files & {*changed}) - {path.relative_to(scratch).as_posix() for path in foreign}

    chosen = _called(module.drop.card, names, new, module) or _attempts(module, names, new)
    waiting = list(chosen)
    while waiting:
        for text in strings_in(values.get(waiting.pop())):
            more = _called(text, names, new, module) - chosen
            chosen |= more
            waiting += more
    try:
        cards = read_cards([scratch / path for path in sorted(chosen)], level_of(module.number))
    except BadFiles as error:
        raise BadFiles(
            replace(
                problem,
                path=problem.path.relative_to(scratch),
                cause=problem.cause.replace(f"{scratch}{os.sep}", ""),
            )
            for problem in error.problems
        ) from None
    return sorted(chosen), cards


def _called(name: str, names: dict[str, str], new: set[str], module: Module) -> set[str]:
    """The files that hold this card. A new one outranks an old draft, and so does the brief's."""
    paths = {path for path, each in names.items() if each == name}
    paths = paths & new or paths
    usual = {f"cards/{file.name}" for file in module.drop.answer_files}
    return (paths & usual if name == module.drop.card else None) or paths


def _attempts(module: Module, names: dict[str, str], new: set[str]) -> set[str]:
    """With no card of the right name: the new files that may have been meant as it."""
    close = nearest(module.drop.card, [names[path] for path in new & names.keys()])
    return {path for path in new if names.get(path, close) == close}
