"""Which files are those of a learner's own game, so that no other game is troubled by them."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.course.registry import game_names, own_game_names
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document


def own_game_of(path: Path, value: object = None) -> str | None:
    """The one that the file names. If it names no game, the one whose `cards/NAME/` it is in."""
    named = value.get("game") if isinstance(value, dict) else None
    if named in game_names():
        return named if named in own_game_names() else None
    folders = (name for above, name in pairwise(path.absolute().parent.parts) if above == "cards")
    return next((name for name in folders if name in own_game_names()), None)


def without_other_own_games(
    documents: Sequence[Document], problems: Sequence[Problem], game: GameDefinition
) -> tuple[list[Document], list[Problem]]:
    values = {each.path: each.value for each in documents}

    def is_kept(path: Path) -> bool:
        return own_game_of(path, values.get(path)) in (None, game.name)

    return [d for d in documents if is_kept(d.path)], [p for p in problems if is_kept(p.path)]
