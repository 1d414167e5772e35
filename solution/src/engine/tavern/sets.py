"""Sets: which cards belong together, and the properties that a set declares for its own.

Both become printed stats, as a tribe does, so the engine knows no property by name.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.errors import EngineError
from engine.kernel.cards import Card, Json
from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context, Reader
from engine.kernel.ruleset import Ruleset

COLLECTIBLE = "collectible"  # full set


def membership(name: str) -> str:
    return f"set {name}"


def _property(name: str, value: str) -> str:
    return f"property {name} {value}"


def with_sets_of(read: Reader, files: list[Json]) -> tuple[Reader, list[Json]]:
    """A reader that marks each card as these files' sets say, and the files that are cards."""
    marks: dict[str, dict[str, int]] = defaultdict(dict)
    names = set()
    for file in (file for file in files if file["type"] == "set"):
        if file["name"] in names:  # [sets.members]
            raise EngineError("DuplicateName", f"Two sets are named {file['name']!r}.")
        names.add(file["name"])
        for card, properties in file["cards"].items():
            marks[card][membership(file["name"])] = 1
            marks[card] |= {_property(*each): 1 for each in properties.items()}  # [sets.property]
            if file.get("collectible"):  # full set
                marks[card][COLLECTIBLE] = 1

    def mark(read: Reader, name: str) -> list[Callable[[Card], Card]]:
        if name not in marks:
            return []
        return [lambda card: replace(card, stats={**card.stats, **marks[name]})]

    return Reader({**read.words, "card.name": mark}), [f for f in files if f["type"] != "set"]


@dataclass(frozen=True)
class Marked:
    marks: tuple[str, ...]
    reads_only_rows = True

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return all(mark in entity.card.stats for mark in self.marks)


RULES = Ruleset(
    words={
        "filter.set": lambda read, name: Marked((membership(name),)),
        "filter.property": lambda read, it: Marked(tuple(_property(*each) for each in it.items())),
    }
)
