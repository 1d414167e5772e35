"""Heroes, and activated abilities. A Hero Power is a card that is nothing but one of those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.kernel.abilities import Activatable
from engine.kernel.cards import Card, Json
from engine.kernel.commands import Command, Refusal, accepted, aimed
from engine.kernel.costs import pay_all
from engine.kernel.dice import roll
from engine.kernel.events import Event, Moved, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Number, Reader, run_effects
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, NOWHERE, State
from engine.tavern.costs import costs_refusal, requirement_refusal
from engine.tavern.effects import Summon
from engine.tavern.full_set.powers import WORKS_AS, power_under_auras
from engine.tavern.lifetimes import use_up_discounts
from engine.tavern.phases import run_phases
from engine.tavern.players import NOT_ENOUGH_MANA, hero, mana
from engine.tavern.targeting import TargetChosen, legal_targets_for, targeting_refusal
from engine.tavern.zones import is_full

POWER = "power"
_ALREADY_USED = Refusal("AlreadyUsed", "It has been used this turn.")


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
    # Left out of the log for a card's only ability.
    ability: int | None = None

    def to_json(self) -> Json:
        return {key: x for key, x in super().to_json().items() if x is not None}

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "mana", -self.cost)
        state.set_counter(self.id, _last_use(self.ability), state.turn)


@dataclass
class AbilityUsed(PrivateEvent):  # full set
    id: int


def _last_use(ability: int | None) -> str:
    """The counter that holds the turn on which it was last used. [activate.several]"""
    return "activated_on" if ability is None else f"activated_on {ability}"


@dataclass
class Activate(Command):
    card: int
    target: int | None = None
    ability: int | None = None

    @classmethod
    def legal(cls, game: Game, stem: Json) -> list[Json]:
        actions = []
        for (id, ability), text in _usable(game, stem["player"]).items():
            if _ability_refusal(game, id, ability, text) is None:
                actions += _ways_to_use(game, stem, id, ability, text)
        return actions

    def text(self, game: Game) -> Card:
        return _usable(game, self.player)[self.card, self.ability]

    def refusal(self, game: Game) -> Refusal | None:
        if (text := _usable(game, self.player).get((self.card, self.ability))) is None:
            # [activate.own]
            return Refusal("NoAbility", f"You have no such ability to use on card {self.card}.")
        return _ability_refusal(game, self.card, self.ability, text)

    def target_refusal(self, game: Game) -> Refusal | None:
        text = self.text(game)
        return (
            targeting_refusal(game, self.card, text, self.target)
            or costs_refusal(game, self.card, text, self.begin)  # module 15
        )

    def legal_targets(self, game: Game) -> Sequence[int | None]:  # module 15
        targets = legal_targets_for(game, self.card, self.text(game))
        return [id for id in targets if not replace(self, target=id).target_refusal(game)]

    def begin(self, game: Game) -> None:
        cost, targets = self.text(game).stats["cost"], () if self.target is None else (self.target,)
        if targets != game.state.entities[self.card].targets:
            game.emit(TargetChosen(self.card, targets))
        if game.state.entities[self.card].zone == POWER:  # full set
            use_up_discounts(game, self.card)
        game.emit(Activated(self.player, self.card, cost, self.ability))

    def perform(self, game: Game) -> None:
        run_phases(
            game,
            frame(_use, self, self.text(game)),
            frame(Game.announce, AbilityUsed(self.card)),  # full set
        )


def _ability_refusal(game: Game, id: int, ability: int | None, text: Card) -> Refusal | None:
    """The reason why an ability cannot be used on anything, if there is one."""
    holder = game.state.entities[id]
    if holder.counters.get(_last_use(ability)) == game.state.turn:  # [hero.power]
        return _ALREADY_USED
    if text.stats["cost"] > mana(game, holder.player):
        return NOT_ENOUGH_MANA
    if text.requires:  # module 15
        return requirement_refusal(game, id, text)
    return None


def _ways_to_use(game: Game, stem: Json, id: int, ability: int | None, text: Card) -> list[Json]:
    if text.costs:  # module 15
        return accepted(game, stem, [Activate(stem["player"], id, ability=ability)])
    action = {**stem, "card": id} if ability is None else {**stem, "card": id, "ability": ability}
    return aimed(action, legal_targets_for(game, id, text))


def _use(game: Game, command: Activate, text: Card) -> None:
    context = Context.of(game, command.card)
    command.begin(game)
    pay_all(game, context, text.costs)  # module 15
    run_effects(game, text.effects, context)  # [activate.sequence]


def _usable(game: Game, player: int) -> dict[tuple[int, int | None], Card]:
    """The text of each ability that a player has, by its card and its number there."""
    cards, active = game.state.entities, game.state.active_abilities
    usable: dict[tuple[int, int | None], Card] = {}
    for id in game.state.zones[player, POWER]:
        usable[id, None] = cards[id].card
        if active["cost"] or active[WORKS_AS] or cards[id].enchantments:  # full set
            usable[id, None] = power_under_auras(game, id)
    for id, ability in active["activated"]:
        if cards[id].player == player:
            usable[id, ability.number] = ability.text
    return usable


def _read_activated(read: Reader, json: Json, number: int | None = None) -> Activatable:
    text = Card(
        name="",
        type="ability",
        stats={"cost": json["cost"]},
        effects=read.effects(json["effects"]),
        target=read.filter(json["target"]) if "target" in json else None,
    )
    for reshape in read.keys("card", json):  # module 15
        text = reshape(text)
    return Activatable(BOARD, "activated", text, number)


def _read_abilities(read: Reader, every: list[Json]) -> list[Activatable]:
    return [_read_activated(read, json, number) for number, json in enumerate(every)]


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
    events=(
        HeroAssigned,
        Activated,
        AbilityUsed,  # full set
    ),
    commands={"activate": Activate},
    words={
        "card.power": _with_power,
        "abilities.activated": lambda read, it: [_read_activated(read, it)],
        "abilities.abilities": _read_abilities,
        "effect.summonMissing": lambda read, it: SummonMissing(tuple(it["cards"])),
        "condition.anyMissing": lambda read, names: SummonMissing(tuple(names)),  # module 15
    },
)
