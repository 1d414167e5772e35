"""Holding generated cards to all that `validate` demands of anybody's."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cardwright.analysis.unseen.cases import Case
from cardwright.course.levels import Level
from cardwright.course.schema import card_schema
from cardwright.documents.card_checks import card_problems, names_among
from cardwright.documents.lint.cards import lint_card
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.support.json_values import Json


def problems_in(cards: Sequence[Json], case: Case) -> list[Problem]:
    """`cards` are some of the case's."""
    if not cards:
        return []
    checked, nearby = [*map(_document, cards)], [*map(_document, case.cards)]
    return card_problems(checked, case.level.module, nearby, may_replace=True)


def passes_lint(card: Json, level: Level, library: Iterable[Json]) -> bool:
    """Much quicker than `problems_in`, and enough for a card that was written from the schema."""
    names = names_among(level.game, list(library))
    return not any(lint_card(_document(card), card_schema(level), names))


def _document(card: Json) -> Document:
    return Document(Path(f"{card['name']}.json"), card, {(): 1})
