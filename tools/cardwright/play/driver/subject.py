"""Which engine a command runs, as of which module, and with which cards."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.course.games import TAVERN, CardGame, cards_of
from cardwright.course.layout import COURSE, SETS, SOLUTION
from cardwright.course.modules import card_files, game_at, layer_of
from cardwright.course.schema import Schema, card_schema, whole_schema
from cardwright.documents.cards import read_cards, read_course_cards
from cardwright.documents.finding import find_json_files
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec


@dataclass(frozen=True)
class Subject:
    spec: EngineSpec
    module: int
    cards: list[dict[str, Any]]

    @property
    def schema(self) -> Schema:
        """What its library is loaded with."""
        is_whole = self.spec == REFERENCE
        return whole_schema(game_at(self.module)) if is_whole else card_schema(self.module)


def reference_subject(game: CardGame = TAVERN) -> Subject:
    """The whole reference, with every card of one game: the course's, the drops' and the sets'."""
    folders = [COURSE / "cards", SOLUTION / "cards", *sorted(SETS.glob("*/cards"))]
    cards = read_course_cards(find_json_files(folder for folder in folders if folder.is_dir()))
    return Subject(REFERENCE, layer_of(game), cards_of(game, cards))


def workspace_subject(root: Path, module: int) -> Subject:
    """A learner's engine, with the cards handed out through `module` and the learner's own."""
    own = [root / "cards"] if (root / "cards").is_dir() else []
    return Subject(engine_spec(root), module, read_cards([*card_files(module), *own], module))
