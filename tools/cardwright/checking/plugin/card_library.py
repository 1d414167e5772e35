"""The cards that a test plays with."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from cardwright.checking.origin import Origin
from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import Module, card_files
from cardwright.course.registry import cards_of
from cardwright.documents.cards import read_own_cards
from cardwright.documents.left_out import LeftOut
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


class WorkspaceCards:
    """A `CardSource`: the files in a workspace's folder of cards that can be used."""

    def __init__(self, folder: Path, level_in: Callable[[GameDefinition], Level]) -> None:
        self._level_in = level_in
        self._read = cache(partial(read_own_cards, folder))

    def __call__(self, origin: Origin, game: GameDefinition) -> Cards:
        if not origin.is_drop:
            return self._read(self._level(game))[0]
        cards, left_out = self._read(self._level(game), with_own_words=False)
        left_out.require_none_for(origin.module.drop.card)
        # With no such card, the others show whether it is only misnamed.
        return named_by(origin.module.drop.card, cards) or cards

    def left_out(self, game: GameDefinition) -> LeftOut:
        return self._read(self._level(game))[1]

    def _level(self, game: GameDefinition) -> Level:
        try:
            return self._level_in(game)
        except BadInput:  # The tests of a module that has yet to be started may still be run.
            return Level(game, game.first_module)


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
