"""The cards that `balance` is pointed at, and the engine and library that they are played with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from cardwright.cli.engine_choice import (
    chosen_engine,
    chosen_subject,
    mention_left_out,
    require_whole_games,
)
from cardwright.course.card_sets import base_card_files, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity
from cardwright.documents.card_checks import card_problems
from cardwright.documents.cards import is_for_another_game
from cardwright.documents.given_cards import given_documents
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import Document
from cardwright.play.engine_under_test import (
    Subject,
    require_known_to_the_reference,
    with_added,
    with_cards_for,
)
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Library:
    subject: Subject
    # The files in the folder, and the cards that a background deck may be dealt from.
    files: list[Json]
    others: list[Json]


def library_with(
    folder: Path, game: GameDefinition | None, reference: bool, card_paths: Sequence[Path]
) -> Library:
    documents, problems = given_documents([folder])
    if problems:
        raise BadFiles(problems)
    game = game or _earliest_game(documents)
    if not (documents := [each for each in documents if not is_for_another_game(each, game)]):
        raise BadInput(f"{shown_path(folder)} has no cards of {game.title}.", "Leave out --game.")
    if reference:
        require_known_to_the_reference(game)
        subject = chosen_subject(game, True, card_paths=[*card_paths, folder])
        ordinary = read_course_cards(base_card_files(game))
    else:
        subject = chosen_engine(game, False, None, card_paths)
        require_whole_games(subject.level)
        subject.left_out.require_none({each.path.resolve() for each in documents})
        mention_left_out(subject.left_out)
        subject = with_cards_for(_with_drafts(subject, documents), [d.content for d in documents])
        # The learner's other cards stay out of a course game's decks, so that runs can be compared.
        ordinary = read_course_cards(subject.level.card_files) or subject.cards
    files = sorted((each.content for each in documents), key=identity)
    wanted = set(map(identity, ordinary)) - set(map(identity, files))
    others = sorted((card for card in subject.cards if identity(card) in wanted), key=identity)
    return Library(subject, files, others)


def _earliest_game(documents: Sequence[Document]) -> GameDefinition:
    games = {each.game for each in documents}
    first, *rest = sorted(games, key=lambda g: (not g.is_in_course, g.first_module, g.name))
    for game in rest:
        click.echo(f"For the cards of {game.title}, add --game {game.name}.", err=True)
    return first


def _with_drafts(subject: Subject, documents: Sequence[Document]) -> Subject:
    """Cards from outside cards/ are checked as those in it are, and hide their namesakes."""
    if all(each.content in subject.cards for each in documents):
        return subject
    loaded = [Document(Path(), card, {(): 1}) for card in subject.cards]
    if problems := card_problems(
        documents, subject.level.module, loaded, may_replace=True, with_own_words=True
    ):
        raise BadFiles(problems)
    return with_added(subject, [each.content for each in documents])
