"""Whom an effect reaches: a chosen target, everyone, the neighbours, or someone at random."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.basics import roll
from engine.kernel.cards import Card
from engine.kernel.commands import Refusal
from engine.kernel.events import PrivateEvent
from engine.kernel.filters import Filter
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import Entity, State
from engine.tavern.death import is_dying
from engine.tavern.health import deal_damage
from engine.tavern.interception import damage_dealt
from engine.tavern.keywords import is_out_of_reach
from engine.tavern.spell_damage import spell_damage
from engine.tavern.table import BOARD, PLAYERS, characters, damage


@dataclass(frozen=True)
class Aimed(PrivateEvent):
    """The player's choice is written on the card, where any later step can read it."""

    id: int
    targets: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.update(self.id, targets=self.targets)


def legal_targets(game: Game, source: int, text: Card) -> list[int]:
    wanted, context = _wanted(game, source, text), Context.of(game, source)
    return [id for id in characters(game) if _is_legal(game, context, wanted, id)] if wanted else []


def target_refusal(game: Game, source: int, text: Card, target: int | None) -> Refusal | None:
    """Check the player's choice against what the card asks for. [targeting.required]"""
    wanted = _wanted(game, source, text)
    if wanted is None:
        return None if target is None else Refusal("TargetNotAllowed", "It takes no target.")
    if target is None:
        # module 11
        if text.type in ("minion", "weapon") and not legal_targets(game, source, text):
            return None  # [battlecry.target]
        return Refusal("TargetRequired", "It needs a target.")
    if target in characters(game) and _is_legal(game, Context.of(game, source), wanted, target):
        return None
    return Refusal("IllegalTarget", f"It cannot be aimed at {target}.")


def _wanted(game: Game, source: int, text: Card) -> Filter | None:
    if text.target_if and not text.target_if.holds(game, Context.of(game, source)):  # module 15
        return None  # [targeting.conditional]
    return text.target


def _is_legal(game: Game, context: Context, wanted: Filter, id: int) -> bool:
    if is_out_of_reach(game, id, context.player):  # module 13
        return False
    return wanted.matches(game, context, id)


@dataclass(frozen=True)
class IsDamaged:
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (damage(game, entity.id) > 0) == self.wanted


@dataclass(frozen=True)
class Chosen:
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return game.state.entities[context.source].targets  # [targeting.chosen]


@dataclass(frozen=True)
class Self:  # module 06
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [context.source]


@dataclass(frozen=True)
class Each:
    filter: Filter

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [id for id in self._everyone(game) if self.filter.matches(game, context, id)]

    def _everyone(self, game: Game) -> list[int]:
        if zone := self.filter.zone:  # module 15
            return [id for player in PLAYERS for id in game.state.zone(player, zone)]
        return characters(game)  # [effects.area]


@dataclass(frozen=True)
class Adjacent:
    centre: Selector

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [id for each in self.centre.select(game, context) for id in _neighbours(game, each)]


def _neighbours(game: Game, id: int) -> Sequence[int]:
    row = game.state.zone(game.state.entities[id].player, BOARD)
    if id not in row:
        return []
    # Not row[at - 1]: at the left end, Python would wrap round. [targeting.adjacent]
    at = row.index(id)
    return row[:at][-1:] + row[at + 1 :][:1]


@dataclass(frozen=True)
class Random:
    among: Each

    def select(self, game: Game, context: Context) -> Sequence[int]:
        candidates = self.among.select(game, context)  # [effects.random]
        # A hit is never wasted on the dying. [death.no-overkill]
        candidates = [id for id in candidates if not is_dying(game, id)]  # module 07
        return [candidates[roll(game, len(candidates))]] if candidates else []


@dataclass(frozen=True)
class SplitDamage:
    among: Random
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        hits = self.amount.evaluate(game, context)
        hits += spell_damage(game, context)  # module 10
        hits = damage_dealt(game, context, hits)  # module 13
        game.push(*[frame(_hit_one, self.among, context)] * hits)  # [targeting.split]


def _hit_one(game: Game, among: Random, context: Context) -> None:
    for target in among.select(game, context):
        deal_damage(game, context.source, target, 1)


RULES = Ruleset(
    events=(Aimed,),
    words={
        "filter.damaged": lambda read, wanted: IsDamaged(wanted),
        "selector.chosen": lambda read, _: Chosen(),
        "selector.self": lambda read, _: Self(),  # module 06
        "selector.each": lambda read, it: Each(read.filter(it)),
        "selector.adjacent": lambda read, it: Adjacent(read.selector(it)),
        "selector.random": lambda read, it: Random(Each(read.filter(it))),
        "effect.splitDamage": lambda read, it: SplitDamage(
            Random(Each(read.filter(it["among"]))), read.value(it["amount"])
        ),
    },
)
