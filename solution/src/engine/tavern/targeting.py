"""Whom an effect reaches: a chosen target, everyone, the neighbours, or someone at random."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.cards import Card
from engine.kernel.commands import Refusal, check_target
from engine.kernel.dice import roll
from engine.kernel.entities import Entity
from engine.kernel.events import PrivateEvent
from engine.kernel.filters import Filter, reads_only_rows
from engine.kernel.frames import frame, repeated
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.memo import memoised
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Each
from engine.kernel.state import BOARD, State
from engine.tavern.characters import characters
from engine.tavern.death import is_dying
from engine.tavern.health import deal_damage
from engine.tavern.interception import damage_dealt
from engine.tavern.keywords import holders, without_the_hidden
from engine.tavern.spell_damage import spell_damage
from engine.tavern.table import damage


@dataclass
class TargetChosen(PrivateEvent):
    """A player's target is written on the card, where any later step can read it."""

    id: int
    targets: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.update(self.id, targets=self.targets)


def keep_target(game: Game, before: Entity) -> None:  # module 17
    """Give back the target of a card that has gone to a hand, since its text may still be running.

    [targeting.chosen]
    """
    if before.targets:
        game.emit(TargetChosen(before.id, before.targets))


def legal_targets_for(game: Game, source: int, text: Card) -> Sequence[int | None]:
    """Every target that a player may give for a card, where `None` is no target."""
    wanted = _target_filter(game, source, text)
    if wanted is None:
        return [None]
    targets = targetable(game, game.state.entities[source].player)
    if wanted.tests:
        targets = wanted.among(game, Context.of(game, source), targets)
    if text.type in ("spell", "power") and (elusive := holders(game, "elusive")):  # full set
        targets = [id for id in targets if id not in elusive]  # [targeting.elusive]
    if not targets and text.type in ("minion", "weapon"):  # module 11
        return [None]  # [battlecry.target]
    return targets


def targeting_refusal(game: Game, source: int, text: Card, target: int | None) -> Refusal | None:
    takes_one = _target_filter(game, source, text) is not None
    return check_target(target, legal_targets_for(game, source, text), takes_one)


def _target_filter(game: Game, source: int, text: Card) -> Filter | None:
    if text.target_if and not text.target_if.holds(game, Context.of(game, source)):  # module 15
        return None  # [targeting.conditional]
    return text.target


@memoised
def targetable(game: Game, player: int) -> Sequence[int]:
    return without_the_hidden(game, characters(game), player)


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
class Adjacent:
    centre: Selector

    @property
    def reads_only_rows(self) -> bool:  # module 09
        return reads_only_rows(self.centre)

    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [id for each in self.centre.select(game, context) for id in _neighbours(game, each)]


def _neighbours(game: Game, id: int) -> Sequence[int]:
    row = game.state.zones[game.state.entities[id].player, BOARD]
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
        game.push(*repeated(frame(_hit_one, self.among, context), hits))  # [targeting.split]


def _hit_one(game: Game, among: Random, context: Context) -> None:
    for target in among.select(game, context):
        deal_damage(game, context.source, target, 1)


RULES = Ruleset(
    events=(TargetChosen,),
    in_play=characters,
    words={
        "filter.damaged": lambda read, wanted: IsDamaged(wanted),
        "selector.chosen": lambda read, _: Chosen(),
        "selector.adjacent": lambda read, it: Adjacent(read.selector(it)),
        "selector.random": lambda read, it: Random(Each(read.filter(it))),
        "effect.splitDamage": lambda read, it: SplitDamage(
            Random(Each(read.filter(it["among"]))), read.value(it["amount"])
        ),
    },
)
