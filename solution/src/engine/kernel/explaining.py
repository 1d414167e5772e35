"""Why each number is what it is: the same fold as `stat`, with its working shown."""

from engine.kernel.auras import aura_contributions
from engine.kernel.cards import Json
from engine.kernel.contributions import Contribution, fold
from engine.kernel.game import Game

_STATS = (
    "cost",  # module 15
    "attack",
    "health",
    "power",  # module 24
)


def explain(game: Game) -> list[Json]:
    """The working of every stat that something contributes to, for the viewer."""
    return [
        _breakdown(game, id, name, contributions)
        for id in game.state.entities
        for name in _STATS
        if (contributions := _contributions(game, id, name))
    ]


def _contributions(game: Game, id: int, name: str) -> list[Contribution]:
    found = [each for each in game.state.entities[id].enchantments if each.stat == name]
    found += aura_contributions(game, id, name)  # module 09
    return found  # [enchant.order]


def _breakdown(game: Game, id: int, name: str, contributions: list[Contribution]) -> Json:
    printed = game.state.entities[id].card.stats.get(name, 0)
    lines = [
        {
            "source": each.source,
            "kind": each.layer.name,
            "operation": each.operation,
            "amount": each.amount,
            "value": fold(printed, contributions[:count], name),
        }
        for count, each in enumerate(contributions, start=1)
    ]
    return {"id": id, "stat": name, "printed": printed, "contributions": lines}
