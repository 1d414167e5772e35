"""Tribes. Belonging to one is a printed stat, so the kernel needs no field for it."""

from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset

_TRIBE = "tribe "


def tribe_stats(file: Json) -> dict[str, int]:
    return {_TRIBE + file["tribe"]: 1} if "tribe" in file else {}


@dataclass(frozen=True)
class OfTribe:
    tribe: str
    reads_only_rows = True  # module 09

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return _TRIBE + self.tribe in entity.card.stats


RULES = Ruleset(words={"filter.tribe": lambda read, tribe: OfTribe(tribe)})
