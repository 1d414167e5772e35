"""Heroes, and activated abilities. A Hero Power is a card that is nothing but one of those."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.kernel.abilities import Activatable
from engine.kernel.cards import Card, Json
from engine.kernel.commands import Command, Refusal
from engine.kernel.costs import pay_all
from engine.kernel.dice import roll
from engine.kernel.events import Event, Moved, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Number, Reader, run_effects
from engine.kernel.memo import memoised
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, NOWHERE, State
from engine.tavern.costs import costs_refusal, requirement_refusal
from engine.tavern.effects import Summon
from engine.tavern.phases import run_phases
from engine.tavern.players import hero, mana
from engine.tavern.targeting import TargetChosen, legal_targets_for, targeting_refusal
from engine.tavern.zones import is_full

POWER = "power"


@dataclass
class HeroAssigned(PrivateEvent):
    """A player's hero becomes a particular hero card. It stays the same entity."""

    id: int
    name: str

    def apply(self, state: State) -> None:
        card = state.library[self.name]
        state.update(self.id, card=card, abilities=card.abilities)


def set_hero(game: Game, player: int, name: str) -> None:
    game.emit(HeroAssigned(hero(player), name))
    for power in game.state.library[name].brings:
        set_hero_power(game, player, power)


def set_hero_power(game: Game, player: int, name: str) -> None:
    """Give a player this Hero Power, in place of any other.

    Uses are counted on the card, so a replacement is ready at once. [hero.power]
    """
    for old in game.state.zones[player, POWER]:
        game.emit(Moved(old, NOWHERE))
    game.emit(Moved(create(game, name, player), POWER))


@dataclass
class Activated(Event):
    player: int
    id: int
    cost: int

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "mana", -self.cost)
        state.set_counter(self.id, "activated_on", state.turn)


@dataclass
class Activate(Command):
    card: int
    target: int | None = None

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        available = mana(game, player)
        for card, text in _usable(game, player).items():
            if text.stats["cost"] <= available:
                yield cls(player, card)

    def text(self, game: Game) -> Card:
        return _usable(game, self.player)[self.card]

    def refusal(self, game: Game) -> Refusal | None:
        if (text := _usable(game, self.player).get(self.card)) is None:  # [activate.own]
            return Refusal("NoAbility", f"You have no ability to use on card {self.card}.")
        return (
            self._price_refusal(game, text)
            or requirement_refusal(game, self.card, text)  # module 15
        )

    def target_refusal(self, game: Game) -> Refusal | None:
        text = self.text(game)
        return (
            targeting_refusal(game, self.card, text, self.target)
            or costs_refusal(game, self.card, text, self.begin)  # module 15
        )

    def legal_targets(self, game: Game) -> Sequence[int | None]:
        text = self.text(game)
        targets = legal_targets_for(game, self.card, text)
        if text.costs:  # module 15
            return [id for id in targets if not replace(self, target=id).target_refusal(game)]
        return targets

    def _price_refusal(self, game: Game, text: Card) -> Refusal | None:
        if game.state.entities[self.card].counter("activated_on") == game.state.turn:
            return Refusal("AlreadyUsed", "It has been used this turn.")  # [hero.power]
        if text.stats["cost"] > mana(game, self.player):
            return Refusal("NotEnoughMana", f"It costs {text.stats['cost']}.")
        return None

    def begin(self, game: Game) -> None:
        cost = self.text(game).stats["cost"]
        game.emit(TargetChosen(self.card, () if self.target is None else (self.target,)))
        game.emit(Activated(self.player, self.card, cost))

    def perform(self, game: Game) -> None:
        run_phases(game, frame(_use, self, self.text(game)))


def _use(game: Game, command: Activate, text: Card) -> None:
    context = Context.of(game, command.card)
    command.begin(game)
    pay_all(game, context, text.costs)  # module 15
    run_effects(game, text.effects, context)  # [activate.sequence]


@memoised
def _usable(game: Game, player: int) -> dict[int, Card]:
    cards = game.state.entities
    usable = {id: cards[id].card for id in game.state.zones[player, POWER]}
    for id, ability in game.state.active_abilities["activated"]:
        if cards[id].player == player:
            usable[id] = ability.text
    return usable


def _read_activated(read: Reader, json: Json) -> list[Activatable]:
    text = Card(
        name="",
        type="ability",
        stats={"cost": json["cost"]},
        effects=read.effects(json["effects"]),
        target=read.filter(json["target"]) if "target" in json else None,
    )
    for reshape in read.keys("card", json):  # module 15
        text = reshape(text)
    return [Activatable(BOARD, "activated", text)]


def _with_power(read: Reader, power: str) -> list[Callable[[Card], Card]]:
    return [lambda card: replace(card, brings=(power,))]


@dataclass(frozen=True)
class SummonMissing:
    names: tuple[str, ...]

    def apply(self, game: Game, context: Context) -> None:
        missing = self._missing(game, context)  # [hero.totems]
        if missing and not is_full(game, context.player, BOARD):
            Summon(missing[roll(game, len(missing))], Number(1)).apply(game, context)

    def holds(self, game: Game, context: Context) -> bool:  # module 15
        return bool(self._missing(game, context))

    def _missing(self, game: Game, context: Context) -> list[str]:
        board = game.state.zones[context.player, BOARD]
        present = {game.state.entities[id].card.name for id in board}
        return [name for name in self.names if name not in present]


RULES = Ruleset(
    events=(HeroAssigned, Activated),
    commands={"activate": Activate},
    words={
        "card.power": _with_power,
        "abilities.activated": _read_activated,
        "effect.summonMissing": lambda read, it: SummonMissing(tuple(it["cards"])),
        "condition.anyMissing": lambda read, names: SummonMissing(tuple(names)),  # module 15
    },
)
