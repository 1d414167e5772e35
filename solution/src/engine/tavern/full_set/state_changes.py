"""More ways to change what is in play."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.auras import Bonus
from engine.kernel.cards import Card, Json
from engine.kernel.contributions import Enchanted, fold
from engine.kernel.dice import roll
from engine.kernel.events import CounterSet, Moved, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.interceptors import Proposal
from engine.kernel.language import Context, Effect, Number, Reader, Selector, Value, Word
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, NOWHERE, State
from engine.tavern.battlecry import BattlecryCalled
from engine.tavern.costs import OVERRIDE_LAYER
from engine.tavern.effects import Damage
from engine.tavern.enchantments import Enchant
from engine.tavern.heroes import set_hero_power
from engine.tavern.keyword_effects import lose_keyword
from engine.tavern.keywords import has, keyword_aura
from engine.tavern.play_area import WEAPON, in_play, is_character
from engine.tavern.players import crystals, hero, mana
from engine.tavern.secrets import announce_minion
from engine.tavern.table import health, max_health
from engine.tavern.weapons import DurabilityLost


@dataclass
class CardReplaced(PrivateEvent):
    """The same entity with another card's print, and all that it had been given."""

    id: int
    name: str

    def apply(self, state: State) -> None:
        card = state.library[self.name]
        given = tuple(each for each in state.entities[self.id].abilities if each.timestamp)
        state.update(self.id, card=card, abilities=card.abilities + given)


@dataclass(frozen=True)
class Become:
    name: str

    def apply(self, game: Game, context: Context) -> None:
        if game.state.entities[context.source].zone == BOARD:  # [set.become]
            game.emit(CardReplaced(context.source, self.name))


@dataclass(frozen=True)
class BecomeHero:
    name: str

    def apply(self, game: Game, context: Context) -> None:
        """Replace the hero.

        A played minion will have no after-play phase, so it is announced now. [set.hero]
        """
        game.push(frame(_replace_hero, self.name, context))
        if isinstance(context.event, BattlecryCalled):
            announce_minion(game, context.source)


def _replace_hero(game: Game, name: str, context: Context) -> None:
    seat, card = hero(context.player), game.state.library[name]
    maximum, wound = card.stats["health"], 0
    if (minion := game.state.entities[context.source]).zone == BOARD:  # [set.hero]
        maximum = fold(maximum, (each for each in minion.enchantments if each.stat == "health"))
        wound = minion.counter("damage")
        game.emit(Moved(minion.id, NOWHERE))
    lose_keyword(game, seat, "frozen")
    game.emit(CardReplaced(seat, name))
    _set_max_health(game, seat, maximum, context)
    game.emit(CounterSet(seat, "damage", wound))
    game.emit(CounterSet(seat, "armor", 0))
    for power in card.brings:
        set_hero_power(game, context.player, power)


def _set_max_health(game: Game, id: int, amount: int, context: Context) -> None:
    if amount != max_health(game, id):
        game.emit(Enchanted(id, "health", "set", amount, context.source, game.now))


@dataclass(frozen=True)
class ReplacePower:
    name: str

    def apply(self, game: Game, context: Context) -> None:
        set_hero_power(game, context.player, self.name)


@dataclass(frozen=True)
class SetCurrentHealth:
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for id in self.to.select(game, context):
            if is_character(game, id):  # [set.current-health]
                _set_max_health(game, id, max(amount, max_health(game, id)), context)
                game.emit(CounterSet(id, "damage", max_health(game, id) - amount))


@dataclass(frozen=True)
class LoseKeyword:
    to: Selector
    keyword: str

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            if in_play(game, id):
                lose_keyword(game, id, self.keyword)


@dataclass(frozen=True)
class LoseDurability:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            if game.state.entities[id].zone == WEAPON:
                game.emit(DurabilityLost(id))


@dataclass(frozen=True)
class LoseCrystals:
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        player = context.player
        had = crystals(game, player)
        left = max(0, had - self.amount.evaluate(game, context))
        full_ones_lost = max(0, min(mana(game, player), had) - left)  # [set.lose-crystals]
        game.emit(CounterSet(hero(player), "crystals", left))
        game.emit(CounterSet(hero(player), "mana", mana(game, player) - full_ones_lost))


@dataclass(frozen=True)
class DamageBy:
    dealer: Selector
    to: Selector
    amount: Value

    def apply(self, game: Game, context: Context) -> None:
        """Deal the damage from each dealer. Whom and how much are read as the card's own text."""
        amount = Number(self.amount.evaluate(game, context))
        victims = Fixed(tuple(self.to.select(game, context)))
        for dealer in self.dealer.select(game, context):
            if is_character(game, dealer):  # [set.dealt-by]
                Damage(victims, amount).apply(game, Context.of(game, dealer))


@dataclass(frozen=True)
class Fixed:
    ids: tuple[int, ...]

    def select(self, game: Game, context: Context) -> tuple[int, ...]:
        return self.ids


@dataclass(frozen=True)
class RollDamage:
    to: Selector
    amounts: tuple[int, ...]

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):  # [set.rolled-damage]
            amount = self.amounts[roll(game, len(self.amounts))]
            Damage(Fixed((id,)), Number(amount)).apply(game, context)


def _with_by_key(damage: Word) -> Word:
    """Extend `damage`, so that a card may name another character as the dealer."""

    def read_damage(read: Reader, json: Json) -> Effect:
        plain: Damage = damage(read, json)
        if "by" not in json:
            return plain
        return DamageBy(read.selector(json["by"]), plain.to, plain.amount)

    return read_damage


@dataclass(frozen=True)
class LeaveAtLeast:
    floor: int
    rank = 3

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        if proposal.target is None or has(game, proposal.target, "divineShield"):
            return proposal
        spare = max(0, health(game, proposal.target) - self.floor)  # [set.health-floor]
        return proposal._replace(amount=min(proposal.amount, spare))


def _shown_as(read: Reader, label: str) -> list[Callable[[Card], Card]]:
    return [lambda card: replace(card, label=label)]


RULES = Ruleset(
    events=(CardReplaced,),
    words={
        "card.shownAs": _shown_as,
        "effect.become": lambda read, it: Become(it["card"]),
        "effect.becomeHero": lambda read, it: BecomeHero(it["card"]),
        "effect.replacePower": lambda read, it: ReplacePower(it["card"]),
        "effect.setCurrentHealth": lambda read, it: SetCurrentHealth(
            read.selector(it["to"]), read.value(it["amount"])
        ),
        "effect.loseAttack": lambda read, it: Enchant(
            "attack", "subtract", read.selector(it["to"]), read.value(it["amount"])
        ),
        "effect.loseKeyword": lambda read, it: LoseKeyword(read.selector(it["to"]), it["keyword"]),
        "effect.loseDurability": lambda read, it: LoseDurability(read.selector(it["to"])),
        "effect.loseCrystals": lambda read, it: LoseCrystals(read.value(it["amount"])),
        "effect.rollDamage": lambda read, it: RollDamage(
            read.selector(it["to"]), tuple(it["amounts"])
        ),
        "change.leaveAtLeast": lambda read, floor: LeaveAtLeast(floor),
        "aura.attackIs": lambda read, it: [Bonus("attack", read.value(it), "set", OVERRIDE_LAYER)],
        "aura.turnSeconds": lambda read, n: [Bonus("turnSeconds", Number(n), "set")],
        "keyword.cannotAttack": lambda read, _: [keyword_aura("cannotAttack")],
        "keyword.elusive": lambda read, _: [keyword_aura("elusive")],
    },
    extensions={"effect.damage": _with_by_key},
)
