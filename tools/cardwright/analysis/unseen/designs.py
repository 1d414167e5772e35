"""A card for a cell, with all else that is the same in each of its positions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from cardwright.analysis.unseen.cells import ACTION, Cell, fits_pattern
from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.guide import Circumstance, Hints
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.rivals import Rival, innermost, one_by_one, rivals_of
from cardwright.analysis.unseen.routes import Route, Unfit, random_route
from cardwright.analysis.unseen.supply import FEATURED, Supply
from cardwright.analysis.unseen.writer import CardWriter
from cardwright.course.card_sets import frame_keys
from cardwright.course.schema import JsonPath
from cardwright.support.json_values import Json, replaced_at, value_at

# What surrounds a cell's word is nearly all plain, so that a narrow bug fails only its own cells.
_DARING = 0.04
_MOST_DRAFTS = 300
# How often a cell gets a circumstance by the way, and how much likelier its own module's is.
_BY_THE_WAY, _OWN_MODULE = 0.3, 4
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

    def design(self, cell: Cell, is_hard: bool) -> Design | None:
        """A cell that `is_hard` to make matter gets stranger surroundings."""
        for _ in range(_MOST_DRAFTS):
            with suppress(Unfit):
                return self._draft(cell, is_hard)
        return None

    def _draft(self, cell: Cell, is_hard: bool) -> Design:
        language, supply, chance = self._language, self._supply, self._chance
        circumstance = self._guide.circumstances.get(cell.circumstance, _USUAL)
        word, route = language.grammar.terms.get(cell.word), Route()
        frames = self._frames_for(cell, word, circumstance)
        if word:
            place = language.grammar.terms.get(cell.place)
            route = random_route(language, word, place, circumstance.inside, frames, chance)
        frames = tuple(f for f in frames if not route or route[0] in language.keys_of_frame(f))
        if not frames:
            raise Unfit
        [frame] = chance.choices(frames, [language.frames[name].weight for name in frames])
        supply.shuffle_stats()
        writer = CardWriter(language, supply, chance, _DARING * (4 if is_hard else 1))
        card, path = writer.card(frame, route, circumstance.keys), writer.path
        uses = list(language.grammar.uses(card))
        hints = [language.hints(use.term, use.place) for use in uses]
        if not cell.circumstance:
            words = [cell.word, *(use.term.name for use in uses)]
            circumstance = self._by_the_way(frame, words, hints, is_hard)
        if circumstance.before and (at := innermost(route, path, ("effect",))):
            card, path = self._preceded(card, at, path, circumstance)
        elif circumstance.before and cell.circumstance:
            raise Unfit
        at_once = cell.circumstance and circumstance.all_at_once
        controls = [one_by_one(language, card, route, path)] if at_once else []
        card = supply.add(card)
        controls = [card | each for each in controls]
        rivals = rivals_of(language, card, route, path, not cell.circumstance) if route else []
        design = Design(frame, [card], hints, rivals, circumstance, controls=controls)
        if not route:
            design.action = cell.word.removeprefix(ACTION)
        self._add_props(design)
        if cell.circumstance and circumstance.must_join_in:
            others = (supply.cards[name] for name in design.companions if name != design.carrier)
            design.controls += map(self._blank, others)
        return design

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
            and not (each.inside or each.all_at_once or each.keys)
            and any(fits_pattern(word, each.words) for word in words)
        ]
        weights = [_OWN_MODULE if each.since == module else 1 for each in suited]
        return chance.choices(suited, weights)[0] if suited else _USUAL

    def _preceded(
        self, card: Json, effect: JsonPath, path: JsonPath, circumstance: Circumstance
    ) -> tuple[Json, JsonPath]:
        """The card with another effect before this one, and the path as it is then."""
        row, at = list(value_at(card, effect[:-1])), int(effect[-1])
        known = [
            each for each in circumstance.before if self._language.can_write({"effects": [each]})
        ]
        row.insert(at, self._supply.filled(self._chance.choice(known)))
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
        groups = [each.split() for each in circumstance.beside]
        if groups := [group for group in groups if all(map(self._language.has_prop, group))]:
            design.companions = [
                design.carrier if each == FEATURED else supply.prop(each)
                for each in self._chance.choice(groups)
            ]

    def _blank(self, card: Json) -> Json:
        kept = {*frame_keys(self._language.level.game), "durability", "secret"}
        return {key: value for key, value in card.items() if key in kept}
