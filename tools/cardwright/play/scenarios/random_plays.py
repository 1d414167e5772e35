"""Making up a play for a card: a random position, then moves that the engines allow."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.play.scenarios.dialect import dialect_of
from cardwright.play.scenarios.table import Table
from cardwright.play.snapshots import Observer, Snapshot
from cardwright.support.json_values import Json

_MOST_STEPS = 10
_MOST_TRIES = 25
# A longer chain is no fairer a test, and nobody could follow it in a report.
_MOST_EVENTS = 120


class RandomPlays(ABC):
    """A game's `random_plays.py` says what a position and a move look like in its scenarios."""

    @abstractmethod
    def setup(self, card: Json, level: Level, known: Json, earlier: Json, random: Random) -> Json:
        """A set-up round one card. The others come from `known`, and less often from `earlier`."""

    @abstractmethod
    def legal_steps(self, table: Table) -> list[Json]:
        """Those that a scenario file can hold, with a name for each card."""

    def steps(self, tables: list[Table], random: Random) -> list[Json]:
        """Random steps that come out alike on every table, each of which is another engine's."""
        steps: list[Json] = []
        legal = self.legal_steps(tables[0]) if tables[0].level.contract.actions else []
        for _ in range(_MOST_TRIES):
            if not legal or len(steps) == _MOST_STEPS:
                break
            step = chosen = _choose(legal, random)
            if "card" in step and random.random() < 0.15:  # Most likely a move to refuse.
                step = step | {"card": random.choice(sorted(tables[0].labels))}
            copies = [replace(table, game=table.game.copy()) for table in tables]
            first, *others = (_outcome(copy, step) for copy in copies)
            if all(each == first for each in others) and len(first.log) <= _MOST_EVENTS:
                steps.append(step | ({"refused": first.refusal} if first.refusal else {}))
                tables, legal = copies, self.legal_steps(copies[0])
            else:
                legal.remove(chosen)
        return steps


def random_plays_of(game: GameDefinition) -> RandomPlays | None:
    none: RandomPlays | None = None
    return game.extension("random_plays", "RANDOM_PLAYS", none)


def _outcome(table: Table, step: Json) -> Snapshot:
    refusal = dialect_of(table.level.game).attempt(table, step)
    return Observer(table.level).snapshot("", refusal, table.view(), table.log())


def _choose(legal: list[Json], random: Random) -> Json:
    """The new card, first in each hand, is played as soon as it can be."""
    if featured := [step for step in legal if step.get("card", "").endswith("-hand-1")]:
        return random.choice(featured)
    # By kind and then by card, or a minion's many positions would crowd out every other move.
    op = random.choice([step["op"] for step in legal if random.random() < 0.3] or ["end_turn"])
    alike = [step for step in legal if step["op"] == op] or legal
    card = random.choice(sorted({step.get("card", "") for step in alike}))
    return random.choice([step for step in alike if step.get("card", "") == card])
