"""A heist's scenarios, in which a reference may be to a die."""

import re
from collections.abc import Iterator, Sequence

from cardwright.play.scenarios.dialect import Dialect
from cardwright.support.json_values import Json

_DIE = re.compile(r"d\d+")


class HeistDialect(Dialect):
    def cards_needed(self, scenario: Json, cards: Sequence[Json]) -> Iterator[str]:
        return (name for name in super().cards_needed(scenario, cards) if not _DIE.fullmatch(name))


DIALECT = HeistDialect
