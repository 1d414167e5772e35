"""Which engine a command runs, as of which module, and with which cards."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.course.layout import COURSE, SETS, SOLUTION
from cardwright.course.modules import FULL_SET, card_files
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.files.cards import read_cards, read_course_cards
from cardwright.files.finding import find_json_files


@dataclass(frozen=True)
class Subject:
    spec: EngineSpec
    module: int
    cards: list[dict[str, Any]]


def reference_subject() -> Subject:
    """The whole reference, with every card of the course, the drops' answers and the sets."""
    folders = [COURSE / "cards", SOLUTION / "cards", *sorted(SETS.glob("*/cards"))]
    cards = read_course_cards(find_json_files(folder for folder in folders if folder.is_dir()))
    return Subject(REFERENCE, FULL_SET, cards)


def workspace_subject(root: Path, module: int) -> Subject:
    """A learner's engine, with the cards handed out through `module` and the learner's own."""
    own = [root / "cards"] if (root / "cards").is_dir() else []
    return Subject(engine_spec(root), module, read_cards([*card_files(module), *own], module))
