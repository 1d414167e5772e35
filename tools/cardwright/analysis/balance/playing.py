"""Playing a design's deals, and adding up what happened in them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cardwright.analysis.balance.design import Design
from cardwright.analysis.balance.regression import Observation
from cardwright.analysis.simulation.running import Plan, Played
from cardwright.play.engine_under_test import Subject
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json


@dataclass(frozen=True, kw_only=True)
class Experiment(Plan):
    """Games 1 and 2 are the first deal, one way round and then the other, and so on."""

    design: Design

    @classmethod
    def of(cls, design: Design, subject: Subject, bot: str) -> "Experiment":
        """Its `decks` are only the cards that the engine must load."""
        watched = frozenset(card["name"] for card in design.measured)
        return cls(subject, design.groups, design.seed, (bot, bot), watched=watched, design=design)

    def seed_of(self, game: int) -> int:
        return super().seed_of(_deal_of(game))

    def decks_of(self, game: int) -> Json:
        decks = self.design.decks(_deal_of(game))
        return {PLAYERS[_seat_of(side, game)]: deck for side, deck in enumerate(decks)}


@dataclass
class Usage:
    """Of one card, by the players whose decks it was put in."""

    games: int = 0
    # The turn on which it was first played, for each game in which it was.
    turns: list[int] = field(default_factory=list)


@dataclass
class Results:
    observations: list[Observation]
    usage: dict[str, Usage]
    draws: int

    @property
    def games(self) -> int:
        return 2 * len(self.observations)


def results_of(design: Design, played: Iterable[Played]) -> Results:
    """A deal counts only if both of its games came to an end."""
    names = [card["name"] for card in design.measured]
    results = Results([], {name: Usage() for name in names}, draws=0)
    by_deal: dict[int, list[Played]] = {}
    for game in played:
        if game.winner is not None:
            by_deal.setdefault(_deal_of(game.number), []).append(game)
    for number, games in by_deal.items():
        if len(games) < len(PLAYERS):
            continue
        deal, lead = design.deal(number), 0.0
        for side, sign in enumerate((1, -1)):
            for game in games:
                seat = _seat_of(side, game.number)
                lead += sign * (game.winner == seat) / 4
                for name in deal.cards_of(side):
                    results.usage[name].games += 1
                    if (seat, name) in game.first_plays:
                        results.usage[name].turns.append(game.first_plays[seat, name])
        results.draws += sum(game.winner not in (0, 1) for game in games)
        difference = dict.fromkeys(deal.cards_of(0), 1) | dict.fromkeys(deal.cards_of(1), -1)
        results.observations.append(Observation(difference, lead))
    return results


def _deal_of(game: int) -> int:
    return (game + 1) // 2


def _seat_of(side: int, game: int) -> int:
    return side if game % 2 else 1 - side
