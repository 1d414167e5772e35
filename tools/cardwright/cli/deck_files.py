"""Deck files, as `validate` checks them: against every card that a command could play them with."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardwright.course.card_sets import every_card_file, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import cards_of
from cardwright.documents.mentions import with_optional_cards
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document
from cardwright.documents.validation import Validation, card_documents
from cardwright.play.decks import decks_of, seats_in
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.text import quote
from cardwright.workspace.layout import Workspace
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record_file import read_record


def check_decks(result: Validation) -> None:
    """Adds their problems. A deck may name the course's cards, its workspace's, the others being
    checked, and those in its own folder or in a `cards` folder beside it."""
    cards_in = cache(_cards_in)
    course_cards = cache(lambda game: read_course_cards(every_card_file(game)))
    for document in result.decks:
        try:
            game = document.game
        except BadFiles as error:
            result.problems += error.problems
            continue
        folder, workspace = document.path.absolute().parent, _workspace_of(document.path)
        folders = [folder / "cards", folder.parent / "cards"]
        folders += [workspace.cards] if workspace else []
        places = [tuple(result.files), tuple(sorted(folder.glob("*.json")))]
        places += [(each,) for each in folders if each.is_dir()]
        own = cards_of(game, (card for paths in places for card in cards_in(paths)))
        problems = decks_of(game).problems(document, [*course_cards(game), *own])
        result.problems += problems
        if workspace and not problems:
            result.warnings += _not_handed_out(document, game, workspace, own)
    result.problems = sorted(set(result.problems))


def _workspace_of(file: Path) -> Workspace | None:
    for start in (file.absolute().parent, None):
        with suppress(BadInput):
            return find_workspace(start)
    return None


def _cards_in(paths: Iterable[Path]) -> list[Json]:
    """A card with a mistake of its own still has its name, and is no fault of the deck's."""
    files = (each.value for each in card_documents(paths)[0] if isinstance(each.value, dict))
    return [{"type": None} | file for file in files if isinstance(file.get("name"), str)]


def _not_handed_out(
    document: Document, game: GameDefinition, workspace: Workspace, own: list[Json]
) -> Iterator[Problem]:
    """One warning, at the first card that only the reference has."""
    try:
        level = read_record(workspace.root).level(game)
    except BadInput as error:
        yield document.problem(("game",), error.cause, "Until then, play it with --reference.")
        return
    given = with_optional_cards(read_course_cards(level.card_files), level, document.value)
    known = {card["name"] for card in (*given, *own)}
    for seat in seats_in(document.value):
        for at, name in enumerate(document.value[seat]["deck"]):
            if name not in known:
                cause = f"{quote(name)} is not among the cards of {level.name}."
                fix = "Play these decks with --reference, or take out what your engine lacks."
                yield document.problem((seat, "deck", at), cause, fix)
                return
