"""More ways to change what is in play."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.auras import Bonus
from engine.kernel.cards import Card, Json
from engine.kernel.contributions import Enchanted, fold
from engine.kernel.events import CounterSet, Moved, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.grants import moved_to_zone
from engine.kernel.interceptors import Cap
from engine.kernel.language import Context, Effect, Number, Reader, Selector, Value, Word
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import SEAT
from engine.kernel.selectors import SELF
from engine.kernel.state import BOARD, NOWHERE, State
from engine.tavern.battlecry import BattlecryCalled
from engine.tavern.effects import Damage
from engine.tavern.enchantments import enchant_word
from engine.tavern.full_set.new_cards import NewCard, name_of, read_new_card
from engine.tavern.heroes import set_hero_power
from engine.tavern.keyword_effects import lose_keyword
from engine.tavern.keywords import keyword_aura
from engine.tavern.lifetimes import with_lasts_key
from engine.tavern.play_area import WEAPON, in_play, is_character
from engine.tavern.players import MAX_MANA, crystals, hero, mana
from engine.tavern.secrets import announce_minion
from engine.tavern.table import max_health
from engine.tavern.weapons import DurabilityLost


@dataclass
class CardReplaced(PrivateEvent):
    """The same entity with another card's print, and all that it had been given."""

    id: int
    name: str

    affects_health = True

    def apply(self, state: State) -> None:
        card, old = state.library[self.name], state.entities[self.id]
        if "damaged_from" not in old.counters:  # Its damage was counted from the old print.
            state.set_counter(self.id, "damaged_from", old.card.stats["health"])
        given = tuple(each for each in state.entities[self.id].abilities if each.timestamp)
        state.update(self.id, card=card, abilities=card.abilities + given)


@dataclass(frozen=True)
class Become:
    name: NewCard
    to: Selector = SELF
    # Whether a new hero takes over from the minion whose text this is.
    inherits: bool = False

    def apply(self, game: Game, context: Context) -> None:
        for id in self.to.select(game, context):
            old = game.state.entities[id]
            if not is_character(game, id):
                continue
            name = name_of(game, context, self.name, (old.card.type,))
            if name is None or game.state.library[name].type != old.card.type:
                continue
            if old.zone == BOARD:
                game.emit(CardReplaced(id, name))  # [set.become]
                continue
            game.push(
                frame(_replace_hero, name, context._replace(player=old.player), self.inherits)
            )
            # A played minion will have no after-play phase, so it is announced now. [set.hero]
            if self.inherits and isinstance(context.event, BattlecryCalled):
                announce_minion(game, context.source)


def _replace_hero(game: Game, name: str, context: Context, inherits: bool = True) -> None:
    seat, card = hero(context.player), game.state.library[name]
    maximum, wound = card.stats["health"], 0
    if inherits and (minion := game.state.entities[context.source]).zone == BOARD:  # [set.hero]
        maximum = fold(maximum, minion.enchantments, "health")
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
                game.needs_check = True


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
class UnlockCrystals:
    def apply(self, game: Game, context: Context) -> None:
        seat = game.state.entities[hero(context.player)]
        if seat.counter("locked_on") == game.state.turn:  # [set.unlock]
            total = min(seat.counter("mana") + seat.counter("locked"), MAX_MANA)
            game.emit(CounterSet(seat.id, "mana", total))
            game.emit(CounterSet(seat.id, "locked", 0))
        game.emit(CounterSet(seat.id, "overload", 0))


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


def _with_by_key(damage: Word) -> Word:
    """Extend `damage`, so that a card may name another character as the dealer."""

    def read_damage(read: Reader, json: Json) -> Effect:
        plain: Damage = damage(read, json)
        if "by" not in json:
            return plain
        return DamageBy(read.selector(json["by"]), plain.to, plain.amount)

    return read_damage


def _read_stat_changes(read: Reader, changes: Json) -> list[Bonus]:
    """Any stat may change in the ways that a cost may. [set.stat-change]"""
    return [
        bonus._replace(stat=stat)
        for stat, change in changes.items()
        for bonus in read.word("aura", {"cost": change})
    ]


def _with_hero_text(as_hero: Word) -> Word:
    def reshape(card: Card) -> Card:
        return replace(
            card, abilities=moved_to_zone(card.abilities, BOARD, SEAT)
        )  # [set.hero-text]

    return lambda read, power: [*as_hero(read, power), reshape]


def _shown_as(read: Reader, label: str) -> list[Callable[[Card], Card]]:
    return [lambda card: replace(card, label=label)]


RULES = Ruleset(
    events=(CardReplaced,),
    words={
        "card.shownAs": _shown_as,
        "effect.become": lambda read, it: Become(
            read_new_card(read, it["card"]), read.selector(it.get("to", "self")), "inherit" in it
        ),
        "effect.replacePower": lambda read, it: ReplacePower(it["card"]),
        "effect.setCurrentHealth": lambda read, it: SetCurrentHealth(
            read.selector(it["to"]), read.value(it["amount"])
        ),
        "effect.loseAttack": with_lasts_key(enchant_word("attack", "subtract")),
        "effect.loseKeyword": lambda read, it: LoseKeyword(read.selector(it["to"]), it["keyword"]),
        "effect.loseDurability": lambda read, it: LoseDurability(read.selector(it["to"])),
        "effect.loseCrystals": lambda read, it: LoseCrystals(read.value(it["amount"])),
        "effect.unlockCrystals": lambda read, _: UnlockCrystals(),
        "change.atMost": lambda read, limit: Cap(read.value(limit)),
        "aura.change": _read_stat_changes,
        "aura.turnSeconds": lambda read, n: [Bonus("turnSeconds", Number(n), "set")],
        "keyword.cannotAttack": lambda read, _: [keyword_aura("cannotAttack")],
        "keyword.elusive": lambda read, _: [keyword_aura("elusive")],
    },
    extensions={"effect.damage": _with_by_key, "card.power": _with_hero_text},
)
