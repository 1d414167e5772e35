"""Which engine a command runs, at which level, and with which cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.course.card_sets import every_card_file, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity
from cardwright.course.levels import Level, level_reached
from cardwright.course.schema import Schema, card_schema, whole_schema
from cardwright.documents.cards import read_cards
from cardwright.documents.mentions import with_optional_cards
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Subject:
    spec: EngineSpec
    level: Level
    cards: list[Json]
    # Those of its files that a user has added to the reference's.
    added: tuple[Json, ...] = ()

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
    if subject.spec == REFERENCE:
        return subject
    return replace(subject, cards=with_optional_cards(subject.cards, subject.level, user))


def workspace_subject(root: Path, level: Level) -> Subject:
    """A learner's engine, with the cards handed out so far and the learner's own."""
    own = read_cards([root / "cards"], level) if (root / "cards").is_dir() else []
    return Subject(engine_spec(root), level, [*read_course_cards(level.card_files), *own])


def require_known_to_the_reference(game: GameDefinition) -> None:
    if not game.is_in_course:
        cause = f"The reference engine does not play {game.title}, which is your own."
        raise BadInput(cause, "Leave out --reference and --against-reference.")
