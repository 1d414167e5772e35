"""Words for cards in play that also reach a hand, a deck or a Secret, if the text looks there.

A minion that has only strayed into a hand is out of reach, as ever. So where a card's text looks is
settled as it is compiled: such a selector is wrapped in `OutsidePlay`. [set.reach]
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.cards import Json
from engine.kernel.contributions import Enchanted
from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.events import PrivateEvent
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Context, Effect, Reader, Selector, Word
from engine.kernel.primitives import create
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import SELF, It, Subject
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.tavern.full_set.moves import PLAY, Move
from engine.tavern.full_set.new_cards import HELD, NewCard, name_of, read_new_card
from engine.tavern.full_set.patterns import on_a_weapon
from engine.tavern.full_set.state_changes import Fixed
from engine.tavern.heroes import POWER
from engine.tavern.identity import ChangeCost, Transformed
from engine.tavern.keyword_effects import Grant
from engine.tavern.play_area import WEAPON, OutsidePlay, in_reach
from engine.tavern.weapons import Weapon

Extension = Callable[[Word], Word]

_BARE: Mapping[str, Selector] = {"self": SELF, "it": It(), "subject": Subject()}
# A pattern -> where the card that it is about has just gone.
_SUBJECT_ZONES = {"drawn": HAND, "discarded": GRAVEYARD}


def _filter_of(selector: Any) -> Filter:
    """The filter by which a selector searches. One that does not search has no tests."""
    found: Filter = getattr(getattr(selector, "among", selector), "filter", Filter(()))
    return found


def _searching(key: str | None = None) -> Extension:
    """For a selector that holds a filter: as its argument, or under this key."""

    def extend(word: Word) -> Word:
        def read_selector(read: Reader, json: Json) -> Any:
            selector, tests = word(read, json), json[key] if key else json
            source = _filter_of(selector).source
            inherited = source.zone if isinstance(source, OutsidePlay) else BOARD
            if (zone := tests.get("zone", inherited)) in (BOARD, WEAPON):
                return selector
            finds_no_minion = tests.get("type") == "weapon" or tests.get("printedWith") == "secret"
            return OutsidePlay(selector, zone, finds_no_minion)

        return read_selector

    return extend


def _always_in(zone: str) -> Extension:
    return lambda word: lambda read, json: OutsidePlay(word(read, json), zone)


def _binding(read: Reader, word: str, like: Selector | str | None) -> Reader:
    """A reader in which `self`, `it` or `subject` is found where a selector looks, or in a zone."""
    bound = _BARE[word]
    if isinstance(like, OutsidePlay):
        bound = replace(like, among=bound)
    elif isinstance(like, str):
        bound = OutsidePlay(bound, like)
    return read if read.selector(word) == bound else read.meaning(f"selector.{word}", bound)


def _puts_into_play(json: Any) -> bool:
    if isinstance(json, dict):
        return "putIntoPlay" in json or _puts_into_play(list(json.values()))
    return isinstance(json, list) and any(map(_puts_into_play, json))


def _binding_it(found: Callable[[Any], Selector | str | None], **fields: str) -> Extension:
    """For an effect that binds `it` in some lists of effects: key of the card -> its field."""

    def extend(word: Word) -> Word:
        def read_effect(read: Reader, json: Json) -> Any:
            bodies = {key: json[key] for key in fields if key in json}
            effect = word(read, json | {key: [] for key in bodies})
            for key, body in bodies.items():
                inner = _binding(read, "it", None if _puts_into_play(body) else found(effect))
                effect = replace(effect, **{fields[key]: inner.effects(body)})
            return effect

        return read_effect

    return extend


def _own_text(word: Word) -> Word:
    """For a card's abilities, which know nothing of the text that grants them."""

    def read_abilities(read: Reader, json: Any) -> Any:
        for each in _BARE:
            read = _binding(read, each, None)
        return word(read, json)

    return read_abilities


def _with_own_zone(word: Word) -> Word:
    def read_trigger(read: Reader, json: Json) -> Any:
        pattern = json["on"] if isinstance(json["on"], str) else next(iter(json["on"]))
        read = _binding(_binding(read, "it", None), "self", json.get("zone"))
        return word(_binding(read, "subject", _SUBJECT_ZONES.get(pattern)), [json])[0]

    return lambda read, every: [read_trigger(read, json) for json in every]


@dataclass
class Exchanged(PrivateEvent):
    """A card outside play is transformed: a new one takes its place in the pile."""

    id: int
    into: int

    def apply(self, state: State) -> None:
        old = state.entities[self.id]
        position = state.zones[old.player, old.zone].index(self.id)
        state.move(self.id, NOWHERE)
        state.move(self.into, old.zone, position)


@dataclass(frozen=True)
class TransformAnywhere:
    to: Selector
    name: NewCard

    def apply(self, game: Game, context: Context) -> None:
        zones = (BOARD, HAND, DECK, GRAVEYARD) if isinstance(self.to, OutsidePlay) else (BOARD,)
        for id in self.to.select(game, context):
            if (old := game.state.entities[id]).zone in zones:  # [set.transform]
                types = ("minion",) if old.zone == BOARD else HELD
                name = name_of(game, context._replace(it=id), self.name, types)
                if name and game.state.library[name].type in types:
                    event = Transformed if old.zone == BOARD else Exchanged
                    game.emit(event(id, create(game, name, old.player)))


def _transforming_anywhere(word: Word) -> Word:
    def read_transform(read: Reader, json: Json) -> Effect:
        plain = word(read, json)
        is_plain = isinstance(json["card"], str) and not isinstance(plain.to, OutsidePlay)
        card = read_new_card(_binding(read, "it", plain.to), json["card"])
        effect: Effect = plain if is_plain else TransformAnywhere(plain.to, card)
        return effect

    return read_transform


@dataclass(frozen=True)
class ChangeCostAnywhere(ChangeCost):
    def apply(self, game: Game, context: Context) -> None:
        amount = self.amount.evaluate(game, context)
        for id in self.cards.select(game, context):
            if amount and game.state.entities[id].zone in (HAND, DECK, POWER):
                game.emit(Enchanted(id, "cost", self.operation, amount, context.source, game.now))


def _changing_cost_anywhere(word: Word) -> Word:
    def read_change(read: Reader, json: Json) -> Effect:
        plain: ChangeCost = word(read, json)
        if isinstance(plain.cards, OutsidePlay):
            return ChangeCostAnywhere(plain.operation, plain.cards, plain.amount)
        return plain

    return read_change


def _as_a_move(
    key: str, move: Callable[[Selector], Move], when: Callable[[Any], bool]
) -> Extension:
    """For a word that moves minions, so that it moves the other cards that it is aimed at."""

    def extend(word: Word) -> Word:
        def read_effect(read: Reader, json: Json) -> Any:
            plain = word(read, json)
            return move(cards) if when(cards := getattr(plain, key)) else plain

        return read_effect

    return extend


def _looks_off_the_board(cards: Any) -> bool:
    return isinstance(cards, OutsidePlay | Weapon) or _filter_of(cards).zone == WEAPON


def _finds_no_minion(cards: Any) -> bool:
    return isinstance(cards, OutsidePlay) and cards.finds_no_minion


@dataclass(frozen=True)
class GrantAnywhere(Grant):
    def apply(self, game: Game, context: Context) -> None:
        for id in in_reach(game, context, self.to):
            is_a_weapon = game.state.entities[id].card.type == "weapon"
            text = tuple(map(on_a_weapon, self.abilities)) if is_a_weapon else self.abilities
            holder = OutsidePlay(Fixed((id,)), game.state.entities[id].zone)
            Grant(holder, text).apply(game, context)


def _granting_to_weapons(word: Word) -> Word:
    def read_grant(read: Reader, json: Json) -> Any:
        gift = word(read, json)
        plain = gift.effect if "lasts" in json else gift
        if not ("deathrattle" in json and _looks_off_the_board(plain.to)):
            return gift
        wider = GrantAnywhere(plain.to, plain.abilities)
        return replace(gift, effect=wider) if "lasts" in json else wider

    return read_grant


def _lasting_anywhere(word: Word) -> Word:
    """In a lifetime's `while`, `it` is the holder, and is found where the gift found it."""

    def read_gift(read: Reader, json: Json) -> Any:
        gift = word(read, json)
        if "while" not in json.get("lasts", ()):
            return gift
        inner = _binding(read, "it", gift.effect.to)
        return replace(gift, condition=inner.condition(json["lasts"]["while"]))

    return read_gift


_GIFTS = (
    *("gainAttack", "loseAttack", "setAttack", "multiplyAttack"),
    *("gainHealth", "setHealth", "gainKeyword"),
)
_IN_PLAY = _binding_it(lambda effect: None, then="then")

RULES = Ruleset(
    events=(Exchanged,),
    extensions={
        **{f"selector.{word}": _searching() for word in ("each", "random", "last", "oldestFirst")},
        "selector.several": _searching("among"),
        "selector.topOfDeck": _always_in(DECK),
        "selector.thisTurn": _always_in("anywhere"),
        "selector.thisGame": _always_in("anywhere"),
        "effect.forEach": _binding_it(lambda effect: effect.among, effects="effects"),
        "effect.choose": _binding_it(
            lambda effect: effect.among, effects="for_picked", rest="for_the_rest"
        ),
        "effect.draw": _binding_it(lambda effect: HAND, then="then"),
        "effect.addToHand": _binding_it(lambda effect: HAND, then="then"),
        "effect.addToDeck": _binding_it(lambda effect: DECK, then="then"),
        "effect.move": _binding_it(lambda move: None if move.to == PLAY else move.to, then="then"),
        **{f"effect.{word}": _IN_PLAY for word in ("summon", "summonFresh", "damage", "heal")},
        **{f"abilities.{key}": _own_text for key in ("deathrattle", "auras", "interceptors")},
        **{f"effect.{word}": _lasting_anywhere for word in _GIFTS},
        "effect.grant": lambda word: _lasting_anywhere(_granting_to_weapons(word)),
        "abilities.triggers": _with_own_zone,
        "effect.transform": _transforming_anywhere,
        "effect.raiseCost": _changing_cost_anywhere,
        "effect.lowerCost": _changing_cost_anywhere,
        "effect.putIntoPlay": _as_a_move(
            "cards", lambda cards: Move(cards, PLAY), _finds_no_minion
        ),
        "effect.returnToHand": _as_a_move(
            "to", lambda cards: Move(cards, HAND), _looks_off_the_board
        ),
        "effect.takeControl": _as_a_move(
            "of", lambda cards: Move(cards, None, friendly=True), _looks_off_the_board
        ),
    },
)
