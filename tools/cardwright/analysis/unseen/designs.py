"""A card for a cell, with all else that is the same in each of its positions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from cardwright.analysis.unseen.cells import ACTION, Cell, fits_pattern
from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.guide import Circumstance, Hints
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.rivals import (
    TEXTS,
    Rival,
    innermost,
    one_by_one,
    opposites_of,
    rivals_of,
    without,
)
from cardwright.analysis.unseen.routes import Route, Unfit, random_route
from cardwright.analysis.unseen.supply import FEATURED, Supply
from cardwright.analysis.unseen.validity import passes_lint
from cardwright.analysis.unseen.writer import CardWriter
from cardwright.course.card_sets import frame_keys
from cardwright.course.schema import JsonPath
from cardwright.support.json_values import Json, replaced_at, value_at

# What surrounds a cell's word is nearly all plain, so that a narrow bug fails only its own cells.
_DARING = 0.04
_MOST_DRAFTS = 300
# How often a cell gets a circumstance by the way, and how much likelier its own module's is.
_BY_THE_WAY, _OWN_MODULE = 0.3, 4
_MANY_TURNS = 840
_Choice = TypeVar("_Choice")
_USUAL = Circumstance(says="", words=())


@dataclass
class Design:
    frame: str
    # The card itself, and then any that were made for it.
    cards: list[Json]
    # Of each of its words.
    hints: list[Hints]
    rivals: list[Rival]
    circumstance: Circumstance
    # The kind of action that the cell is about, if it is about no word.
    action: str = ""
    # The names of what is put in place, of a prop that brings the card in, and of one beside it.
    carrier: str = ""
    bringer: str = ""
    companions: list[str] = field(default_factory=list)
    # A position counts only if it tells these from the cards of the same names, too.
    controls: list[Json] = field(default_factory=list)


class Designer:
    def __init__(self, language: Language, supply: Supply, chance: Random) -> None:
        self._language, self._supply, self._chance = language, supply, chance
        self._guide = language.guide

    def design(self, cell: Cell, is_hard: bool = False, turn: int = 0) -> Design | None:
        """A cell that `is_hard` to make matter gets stranger surroundings."""
        circumstance = self._guide.circumstances.get(cell.circumstance, _USUAL)
        for _ in range(_MOST_DRAFTS):
            with suppress(Unfit):
                return self._draft(cell, self._one_way(circumstance, turn), is_hard)
        return None

    def _one_way(self, circumstance: Circumstance, turn: int) -> Circumstance:
        """With one choice left in each list, of those that the level has the words for."""
        language = self._language

        def taken(choices: Sequence[_Choice]) -> tuple[_Choice, ...]:
            return (choices[turn % len(choices)],) if choices else ()

        before = [each for each in circumstance.before if language.can_write({"effects": [each]})]
        lists = {
            key: getattr(circumstance, key) for key in ("beside", "first", "then", "responses")
        }
        known = {key: [*filter(language.has_props, each)] for key, each in lists.items()}
        return replace(
            circumstance, before=taken(before), **{k: taken(v) for k, v in known.items()}
        )

    def _draft(self, cell: Cell, circumstance: Circumstance, is_hard: bool) -> Design:
        language, supply = self._language, self._supply
        frame, route = self._way_to(cell, circumstance)
        supply.shuffle_stats()
        writer = CardWriter(language, supply, self._chance, _DARING * (4 if is_hard else 1))
        card = writer.card(frame, route, circumstance.also)
        uses = list(language.grammar.uses(card))
        hints = [language.hints(use.term, use.place) for use in uses]
        if not cell.circumstance:
            words = [cell.word, *(use.term.name for use in uses)]
            circumstance = self._by_the_way(frame, words, hints, is_hard)
            circumstance = self._one_way(circumstance, self._chance.randrange(_MANY_TURNS))
        card, rivals, controls = self._varied(card, route, writer.path, cell, circumstance, is_hard)
        card = supply.add(card)
        if not passes_lint(card, language.level, supply.cards.values()):
            supply.forget([card])
            raise Unfit
        named = {"name": card["name"], **language.level.game.marker}
        design = Design(frame, [card], hints, [], circumstance)
        design.action = "" if route else cell.word.removeprefix(ACTION)
        self._add_props(design)
        design.controls = [named | each for each in controls]
        if cell.circumstance and circumstance.must_join_in:
            others = (supply.cards[name] for name in design.companions if name != design.carrier)
            design.controls += map(self._blank, others)
        design.rivals = [Rival(named | each.card, each.proves) for each in rivals]
        if route and not rivals and circumstance.comes_to_nothing:
            design.rivals = list(map(Rival, design.controls))
        return design

    def _way_to(self, cell: Cell, circumstance: Circumstance) -> tuple[str, Route]:
        """A frame for the card, and a route within it. A cell about an action has no route."""
        language = self._language
        word, route = language.grammar.terms.get(cell.word), Route()
        frames = self._frames_for(cell, word, circumstance)
        if word:
            place = language.grammar.terms.get(cell.place)
            route = random_route(language, word, place, circumstance.inside, frames, self._chance)
        frames = tuple(f for f in frames if not route or route[0] in language.keys_of_frame(f))
        if not frames:
            raise Unfit
        [frame] = self._chance.choices(frames, [language.frames[name].weight for name in frames])
        return frame, route

    def _varied(
        self,
        card: Json,
        route: Route,
        path: JsonPath,
        cell: Cell,
        setting: Circumstance,
        is_hard: bool,
    ) -> tuple[Json, list[Rival], list[Json]]:
        """The card as its circumstance would have it, its rivals, and its controls."""
        language, unhindered = self._language, card
        if not route:
            return card, [], []
        if setting.before and (at := innermost(route, path, ("effect",))):
            card, path = self._preceded(card, at, path, setting)
        elif setting.before and cell.circumstance:
            raise Unfit
        if setting.comes_to_nothing and cell.circumstance:
            return card, [Rival(unhindered)] if setting.before else [], []
        if setting.repeated and (at := innermost(route, path, TEXTS)):
            twice = [*value_at(card, at[:-1]), value_at(card, at)]
            return replaced_at(card, at[:-1], twice), [Rival(card)], []
        if setting.also and setting.must_join_in:
            return card, [without(language, card, setting.also[-1], path)], []
        rivals = rivals_of(language, card, route, path, strictly=not cell.circumstance)
        rivals += opposites_of(language, card, route[-1], path) if is_hard else []
        return (
            card,
            rivals,
            [one_by_one(language, card, route, path)] if setting.all_at_once else [],
        )

    def _frames_for(
        self, cell: Cell, word: Term | None, circumstance: Circumstance
    ) -> tuple[str, ...]:
        frames = self._language.frames
        if cell.place in frames:
            return (cell.place,)
        names = [name for name in circumstance.frames or frames if name in frames]
        for each in word.chain if word else ():
            needed = self._language.self_word if self._language.hints(each).self_is else each.name
            homes = [name for name in names if needed in (*frames[name].binds, *frames[name].words)]
            # Text that is granted has a `self` of its own, whatever card grants it.
            names = names if circumstance.inside else homes or names
        return tuple(name for name in names if frames[name].weight)

    def _by_the_way(
        self, frame: str, words: Sequence[str], hints: Sequence[Hints], is_hard: bool
    ) -> Circumstance:
        """One that suits some word of the card, so that words meet each in many places."""
        module, chance = self._language.level.module, self._chance
        known = {
            name: each for name, each in self._guide.circumstances.items() if each.since <= module
        }
        helps = [known[each.helped_by] for each in hints if each.helped_by in known]
        if helps and chance.random() < 0.7:
            return chance.choice(helps)
        if chance.random() >= _BY_THE_WAY * (2 if is_hard else 1):
            return _USUAL
        suited = [
            each
            for each in known.values()
            if frame in (each.frames or [frame])
            and not (each.inside or each.all_at_once or each.also or each.repeated or each.calls)
            and any(fits_pattern(word, each.words) for word in words)
        ]
        weights = [_OWN_MODULE if each.since == module else 1 for each in suited]
        return chance.choices(suited, weights)[0] if suited else _USUAL

    def _preceded(
        self, card: Json, effect: JsonPath, path: JsonPath, circumstance: Circumstance
    ) -> tuple[Json, JsonPath]:
        """The card with another effect before this one, and the path as it is then."""
        row, at = list(value_at(card, effect[:-1])), int(effect[-1])
        row.insert(at, self._supply.filled(circumstance.before[0]))
        return replaced_at(card, effect[:-1], row), (*effect[:-1], at + 1, *path[len(effect) :])

    def _add_props(self, design: Design) -> None:
        supply, circumstance, name = self._supply, design.circumstance, design.cards[0]["name"]

        def made_for_it(template: Json) -> str:
            design.cards.append(supply.add(supply.filled(template, name)))
            return str(design.cards[-1]["name"])

        carrier = self._language.frames[design.frame].carrier
        design.carrier = made_for_it(carrier) if carrier else name
        if circumstance.arrives:
            design.bringer = made_for_it(self._guide.props[circumstance.arrives])
        design.companions = [
            design.carrier if each == FEATURED else supply.prop(each)
            for group in circumstance.beside
            for each in group.split()
        ]

    def _blank(self, card: Json) -> Json:
        kept = {*frame_keys(self._language.level.game), "durability", "secret"}
        return {key: value for key, value in card.items() if key in kept}
