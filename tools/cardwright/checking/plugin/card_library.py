"""The cards that a test plays with."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.checking.origin import Origin
from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import Module, card_files
from cardwright.course.registry import cards_of
from cardwright.documents.cards import read_cards
from cardwright.documents.mentions import named_by, with_optional_cards
from cardwright.engines.faults import NotStarted
from cardwright.support.errors import BadInput

Cards = list[dict[str, Any]]
# Gives the cards that are not the course's, for a drop's test or one of the learner's own.
CardSource = Callable[[Origin, GameDefinition], Cards]


def library_for(origin: Origin, learner_cards: CardSource) -> Cards:
    cards = _course_cards(origin.module.number, origin.stage)
    if origin.stage is not None:
        return cards
    own = cards_of(origin.module.game, learner_cards(origin, origin.module.game))
    if origin.is_drop:
        _require_the_drops_card(origin.module, own)
    return with_optional_cards([*cards, *own], level_of(origin.module.number))


def with_course_cards(own: Cards, level: Level) -> Cards:
    return with_optional_cards([*read_course_cards(level.card_files), *own], level)


def answer_cards(origin: Origin, game: GameDefinition) -> Cards:
    return read_course_cards(origin.module.drop.answer_files)


def workspace_cards(folder: Path, level_in: Callable[[GameDefinition], Level]) -> CardSource:
    @cache
    def read(level: Level) -> Cards:
        return read_cards([folder], level) if folder.is_dir() else []

    def source(origin: Origin, game: GameDefinition) -> Cards:
        # The tests of a module that has yet to be started may still be run.
        try:
            level = level_in(game)
        except BadInput:
            level = Level(game, game.first_module)
        if origin.module.number >= level.module or not origin.is_drop:
            return read(level)
        # An earlier drop's schema would refuse the cards that were written since.
        return named_by(origin.module.drop.card, read(level))

    return source


@cache
def _course_cards(module: int, stage: int | None) -> Cards:
    return [card for file in card_files(module, stage) for card in _cards_in(file)]


@cache
def _cards_in(file: Path) -> Cards:
    return read_course_cards([file])


def _require_the_drops_card(module: Module, own: Cards) -> None:
    wanted, names = module.drop.card, [card["name"] for card in own if is_card(card)]
    if wanted in names:
        return
    from cardwright.support.suggestions import nearest
    from cardwright.support.text import quote

    message = (
        f"This test fails for want of the card {wanted}.\n"
        f'Write it in cards/{module.drop.answer_files[0].name}, with "name": {quote(wanted)}.'
    )
    if close := nearest(wanted, names):
        message += f" You have a card named {quote(close)}, but the name must be exact."
    raise NotStarted(message)
