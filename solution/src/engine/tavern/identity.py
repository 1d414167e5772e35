"""What a minion keeps when it is transformed, copied, sent back or stolen."""

from dataclasses import dataclass

from engine.kernel.arrivals import mark_arrival
from engine.kernel.contributions import Enchanted
from engine.kernel.events import CounterSet, Event, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector, Value
from engine.kernel.lifetimes import LEASES
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.kernel.zone_changes import ReturnedToHand, hand_over
from engine.tavern.death import destroy, note_replacement
from engine.tavern.effects import summon_by_effect
from engine.tavern.play_area import minions
from engine.tavern.targeting import keep_target
from engine.tavern.trigger_limits import DECLARED
from engine.tavern.zones import is_full


@dataclass
class Transformed(Event):
    """A new entity takes a minion's slot, so nothing can be left over from the old one."""

    id: int
    into: int

    def apply(self, state: State) -> None:
        slot = state.zones[state.entities[self.id].player, BOARD].index(self.id)
        state.move(self.id, NOWHERE)  # [identity.transform]
        state.set_counter(self.id, "became", self.into)
        state.move(self.into, BOARD, slot)
        note_replacement(state, self.id, self.into)
        mark_arrival(state, self.into)
        state.set_counter(self.into, "arrived_on", state.turn)


@dataclass
class Copied(PrivateEvent):
    """A new entity takes on another's abilities, enchantments and damage.

    Records never change, so the copy can simply share the original's. [identity.copy]
    """

    id: int
    original: int

    affects_health = True

    def apply(self, state: State) -> None:
        model = state.entities[self.original]
        marks = {k: n for k, n in model.counters.items() if k.startswith(("damage", DECLARED))}
        state.update(
            self.id, abilities=model.abilities, enchantments=model.enchantments, counters=marks
        )
        terms = [lease for lease in LEASES.get(state) if lease.holder == self.original]
        LEASES.set(state, (*LEASES.get(state), *(each._replace(holder=self.id) for each in terms)))


@dataclass
class ControlChanged(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        hand_over(state, self.id, self.player)  # [identity.control]
        state.set_counter(self.id, "arrived_on", state.turn)
        state.set_counter(self.id, "borrowed", 0)


def _on_board(game: Game, selector: Selector, context: Context) -> list[int]:
    return [id for id in selector.select(game, context) if game.state.entities[id].zone == BOARD]


def _copy_of(game: Game, original: int, player: int) -> int:
    id = create(game, game.state.entities[original].card.name, player)
    game.emit(Copied(id, original))
    return id


@dataclass(frozen=True)
class Transform:
    to: Selector
    name: str

    def apply(self, game: Game, context: Context) -> None:
        for id in _on_board(game, self.to, context):
            game.emit(Transformed(id, create(game, self.name, game.state.entities[id].player)))


@dataclass(frozen=True)
class BecomeCopy:
    of: Selector

    def apply(self, game: Game, context: Context) -> None:
        me, originals = game.state.entities[context.source], _on_board(game, self.of, context)
        if originals and me.zone == BOARD:
            game.emit(Transformed(me.id, _copy_of(game, originals[0], me.player)))


@dataclass(frozen=True)
class SummonCopy:
    of: Selector

    def apply(self, game: Game, context: Context) -> None:
        game.push(*(frame(_summon_copy, id, context) for id in _on_board(game, self.of, context)))


def _summon_copy(game: Game, original: int, context: Context) -> None:
    if original in minions(game) and not is_full(game, context.player, BOARD):
        summon_by_effect(game, _copy_of(game, original, context.player), context)


@dataclass(frozen=True)
class ReturnToHand:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in _on_board(game, self.to, context):
            player = game.state.entities[id].player
            if is_full(game, player, HAND):
                destroy(game, id)  # [identity.return]
            else:
                before = game.state.entities[id]
                game.emit(ReturnedToHand(player, id))
                keep_target(game, before)


@dataclass(frozen=True)
class ChangeCost:
    operation: str
    cards: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for id in self.cards.select(game, context):
            if amount == 0:  # [effects.nothing]
                continue
            if game.state.entities[id].zone == HAND:  # [identity.cost]
                game.emit(Enchanted(id, "cost", self.operation, amount, context.source, game.now))


@dataclass(frozen=True)
class TakeControl:
    of: Selector
    this_turn: bool

    def apply(self, game: Game, context: Context) -> None:
        for id in _on_board(game, self.of, context):
            if change_sides(game, id, context.player) and self.this_turn:  # [identity.borrow]
                game.emit(CounterSet(id, "borrowed", 1))
                game.emit(CounterSet(id, "arrived_on", 0))


def change_sides(game: Game, id: int, player: int) -> bool:
    if game.state.entities[id].player == player:
        return False
    if is_full(game, player, BOARD):
        destroy(game, id)  # [identity.control]
        return False
    game.emit(ControlChanged(player, id))
    return True


def return_borrowed(game: Game) -> None:
    for id in minions(game):
        if game.state.entities[id].counter("borrowed"):  # [identity.borrow]
            change_sides(game, id, opponent(game.state.entities[id].player))


RULES = Ruleset(
    events=(Transformed, Copied, ReturnedToHand, ControlChanged),
    words={
        "effect.transform": lambda read, it: Transform(read.selector(it["to"]), it["card"]),
        "effect.becomeCopy": lambda read, it: BecomeCopy(read.selector(it["of"])),
        "effect.summonCopy": lambda read, it: SummonCopy(read.selector(it["of"])),
        "effect.returnToHand": lambda read, it: ReturnToHand(read.selector(it["to"])),
        "effect.takeControl": lambda read, it: TakeControl(
            read.selector(it["of"]), it.get("thisTurn", False)
        ),
        "effect.raiseCost": lambda read, it: ChangeCost(
            "add", read.selector(it["cards"]), read.value(it["amount"])
        ),
        "effect.lowerCost": lambda read, it: ChangeCost(
            "subtract", read.selector(it["cards"]), read.value(it["amount"])
        ),
    },
)
