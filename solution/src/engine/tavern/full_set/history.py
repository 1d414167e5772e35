"""Selectors for what has happened, and for who is fighting. The log already knows the past."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.kernel.decks import Drawn
from engine.kernel.events import Event
from engine.kernel.full_set.bounds import EFFORT_OF_AN_EVENT, exert
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.turns import TurnEnded, TurnStarted
from engine.tavern.characters import characters
from engine.tavern.combat import AttackDeclared
from engine.tavern.costs import Discarded
from engine.tavern.death import Died
from engine.tavern.health import Damaged
from engine.tavern.heroes import Activated
from engine.tavern.play import Played
from engine.tavern.zones import Summoned

# What may have happened to a card -> the event that says so, and its field that holds the card.
_HAPPENINGS: Mapping[str, tuple[type[Event], str]] = {
    "died": (Died, "id"),
    "played": (Played, "id"),
    "summoned": (Summoned, "id"),
    "drawn": (Drawn, "id"),
    "discarded": (Discarded, "id"),
    "damaged": (Damaged, "target"),
    "attacked": (AttackDeclared, "attacker"),
    "used": (Activated, "id"),
}
_ACTIONS = (Played, Activated, AttackDeclared, TurnEnded)


@dataclass(frozen=True)
class History:
    """The cards that something has happened to, oldest first, and once for each time."""

    happening: str
    this_turn: bool

    def select(self, game: Game, context: Context) -> Sequence[int]:
        (kind, field), log = _HAPPENINGS[self.happening], game.log
        beginnings = (TurnStarted,) if self.this_turn else ()
        start = next((at for at in reversed(range(len(log))) if type(log[at]) in beginnings), None)
        if start is None:  # What was placed or dealt is no part of the history. [set.history]
            start = next((at for at, each in enumerate(log) if type(each) in _ACTIONS), len(log))
        found = [getattr(event, field) for event in log[start:] if type(event) is kind]
        exert(game, (len(log) - start) // 8 + EFFORT_OF_AN_EVENT * len(found))  # [set.bounds]
        return found


def _attackers(game: Game) -> list[int]:
    return [id for id in characters(game) if game.state.entities[id].counter("attacking")]


@dataclass(frozen=True)
class Attacker:
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return _attackers(game)  # [set.fighters]


@dataclass(frozen=True)
class Defender:
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [id for each in _attackers(game) for id in game.state.entities[each].targets]


RULES = Ruleset(
    words={
        "selector.thisTurn": lambda read, what: History(what, this_turn=True),
        "selector.thisGame": lambda read, what: History(what, this_turn=False),
        "selector.attacker": lambda read, _: Attacker(),
        "selector.defender": lambda read, _: Defender(),
    }
)
