"""Which engine a command runs, at which level, and with which cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.course.card_sets import every_card_file, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity
from cardwright.course.levels import Level, level_reached
from cardwright.course.schema import Schema, card_schema, own_words_in, whole_schema
from cardwright.documents.cards import read_own_cards
from cardwright.documents.left_out import LeftOut
from cardwright.documents.mentions import named_by, with_optional_cards
from cardwright.engines.connection import Engine
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.loadable import unloadable_files, without
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.text import quote


@dataclass(frozen=True)
class Subject:
    spec: EngineSpec
    level: Level
    cards: list[Json]
    # Those of its files that a user has added to the reference's.
    added: tuple[Json, ...] = ()
    # The workspace's files that it cannot be given.
    left_out: LeftOut = field(default_factory=LeftOut)

    @property
    def schema(self) -> Schema:
        """What its library is loaded with."""
        return whole_schema(self.level.game) if self.spec == REFERENCE else card_schema(self.level)


def reference_subject(game: GameDefinition) -> Subject:
    """The whole reference, with every card of one game: the course's, the drops' and the sets'."""
    require_known_to_the_reference(game)
    return Subject(REFERENCE, level_reached(game), read_course_cards(every_card_file(game)))


def with_added(subject: Subject, files: Sequence[Json]) -> Subject:
    """A file takes the place of its namesake, so that the rest are dealt as they would be."""
    new = {identity(file): file for file in files}
    cards = {identity(file): file for file in subject.cards} | new
    added = {identity(file): file for file in subject.added} | new
    return replace(subject, cards=list(cards.values()), added=tuple(added.values()))


def with_cards_for(subject: Subject, user: object) -> Subject:
    """Adds the cards of optional stages, and of the sets, that a deck or a capture names."""
    subject.left_out.require_none_for(user)
    if subject.spec == REFERENCE:
        return subject
    return replace(subject, cards=with_optional_cards(subject.cards, subject.level, user))


def workspace_subject(root: Path, level: Level) -> Subject:
    """A learner's engine, with the cards handed out so far and the learner's own."""
    own, left_out = read_own_cards(root / "cards", level)
    cards = [*read_course_cards(level.card_files), *own]
    return Subject(engine_spec(root), level, cards, left_out=left_out)


def unloadable_on(engine: Engine, subject: Subject) -> list[Json]:
    """The learner's cards that this engine cannot load."""
    if subject.spec == REFERENCE:
        return []
    return [each.file for each in unloadable_files(engine, subject.level, subject.cards)]


def loadable_on(engine: Engine, subject: Subject, user: object = None) -> Subject:
    """Without the learner's cards that this engine cannot load, but for those that `user` names."""
    return replace(subject, cards=without(unloadable_on(engine, subject), subject.cards, user))


def in_the_courses_words(subject: Subject, user: object) -> Subject:
    """Without the cards that only the learner's engine plays, to compare it with the reference."""
    own = [card for card in subject.cards if own_words_in(card)]
    for card in named_by(user, subject.cards):
        if card in own:
            word = own_words_in(card)[0].name.rpartition(".")[2]
            cause = f"{quote(card['name'])} uses your word {quote(word)}, which only you have."
            raise BadInput(cause, "To compare the two, use decks without that card.")
    level = Level(subject.level.game, subject.level.module)
    return replace(subject, level=level, cards=without(own, subject.cards))


def require_known_to_the_reference(game: GameDefinition) -> None:
    if not game.is_in_course:
        cause = f"The reference engine does not play {game.title}, which is your own."
        raise BadInput(cause, "Leave out --reference and --against-reference.")
