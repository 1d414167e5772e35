"""The learner's cards that a drop is judged with."""

import os
from dataclasses import replace
from pathlib import Path

from cardwright.course.modules import game_at
from cardwright.documents.card_games import is_for_another_game
from cardwright.documents.cards import read_cards
from cardwright.documents.finding import read_documents
from cardwright.documents.mentions import strings_in
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import MAX_BYTES
from cardwright.play.scenarios.results import Json
from cardwright.workspace.expansion.allowed import is_card
from cardwright.workspace.expansion.trees import Tree


def read_new_cards(
    tree: Tree, changed: list[str], drop_card: str, module: int, scratch: Path
) -> tuple[list[str], list[Json]]:
    """The files and cards that are new or changed, with any older ones that they rely on.

    They are read from a copy in `scratch`. Problems name the paths that the learner knows.
    """
    files = [p for p, e in tree.entries.items() if p.startswith("cards/") and e.kind == "file"]
    tree.export(files, scratch, limit=MAX_BYTES + 1)
    chosen = _with_those_they_name(scratch, files, {*changed} & {*files}, drop_card)
    chosen -= _of_other_games(scratch, chosen, module)
    for path in {*files} - chosen:
        (scratch / path).unlink(missing_ok=True)
    try:
        cards = read_cards([scratch / "cards"], module) if chosen else []
    except BadFiles as error:
        raise BadFiles(
            replace(
                problem,
                path=problem.path.relative_to(scratch),
                cause=problem.cause.replace(f"{scratch}{os.sep}", ""),
            )
            for problem in error.problems
        ) from None
    return sorted(filter(is_card, chosen)), cards


def _of_other_games(scratch: Path, files: set[str], module: int) -> set[str]:
    """They are never loaded beside the drop's card, so they are no part of its verdict."""
    documents, _ = read_documents(scratch / path for path in files if is_card(path))
    others = (each.path for each in documents if is_for_another_game(each, game_at(module)))
    return {path.relative_to(scratch).as_posix() for path in others}


def _with_those_they_name(scratch: Path, files: list[str], new: set[str], card: str) -> set[str]:
    # An unrelated card that was already broken at the base is no fault of this drop.
    documents, _ = read_documents(scratch / path for path in files if is_card(path))
    values = {each.path.relative_to(scratch).as_posix(): each.value for each in documents}
    names = {path: v["name"] for path, v in values.items() if isinstance(v, dict) and "name" in v}
    chosen = set(new)
    while True:
        mentioned = [card, *(text for path in chosen for text in strings_in(values.get(path)))]
        if not (more := {path for path, name in names.items() if name in mentioned} - chosen):
            return chosen
        chosen |= more
