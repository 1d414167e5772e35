"""Holding generated cards to all that `validate` demands of anybody's."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.analysis.unseen.cases import Case
from cardwright.documents.card_checks import card_problems
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.support.json_values import Json


def problems_in(cards: Sequence[Json], case: Case) -> list[Problem]:
    """`cards` are some of the case's."""

    def documents(some: Sequence[Json]) -> list[Document]:
        return [Document(Path(f"{card['name']}.json"), card, {(): 1}) for card in some]

    if not cards:
        return []
    return card_problems(
        documents(cards), case.level.module, documents(case.cards), may_replace=True
    )
