"""Whom an effect reaches: a chosen target, everyone, the neighbours, or someone at random."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.basics import roll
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
from engine.tavern.spell_damage import spell_damage
from engine.tavern.table import BOARD, characters, damage, in_play, is_minion


@dataclass(frozen=True)
class Aimed(PrivateEvent):
    """The player's choice is written on the card, where any later step can read it."""

    id: int
    targets: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.update(self.id, targets=self.targets)


def legal_targets(game: Game, card: int) -> Sequence[int]:
    wanted = game.state.entities[card].card.target
    return Each(wanted).select(game, Context.of(game, card)) if wanted else []


def target_refusal(game: Game, card: int, target: int | None) -> Refusal | None:
    """Check the player's choice against what the card asks for. [targeting.required]"""
    if game.state.entities[card].card.target is None:
        return None if target is None else Refusal("TargetNotAllowed", "It takes no target.")
    legal = legal_targets(game, card)
    if target is None and not legal and is_minion(game, card):  # module 11
        return None  # [battlecry.target]
    if target is None:
        return Refusal("TargetRequired", "It needs a target.")
    if target not in legal:
        return Refusal("IllegalTarget", f"It cannot be aimed at {target}.")
    return None


@dataclass(frozen=True)
class IsDamaged:
    wanted: bool

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return (damage(game, entity.id) > 0) == self.wanted


@dataclass(frozen=True)
class Chosen:
    def select(self, game: Game, context: Context) -> Sequence[int]:
        targets = game.state.entities[context.source].targets  # [targeting.chosen]
        return [id for id in targets if in_play(game, id)]


@dataclass(frozen=True)
class Self:  # module 06
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [context.source] if in_play(game, context.source) else []


@dataclass(frozen=True)
class Each:
    filter: Filter

    def select(self, game: Game, context: Context) -> Sequence[int]:
        everyone = characters(game)  # [effects.area]
        return [id for id in everyone if self.filter.matches(game, context, id)]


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
        game.push(*[frame(_hit_one, self.among, context)] * hits)  # [targeting.split]


def _hit_one(game: Game, among: Random, context: Context) -> None:
    for target in among.select(game, context):
        deal_damage(game, target, 1)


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
