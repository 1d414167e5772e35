"""The cards that several cases share: extras to fill a position, and props to set things off."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.names import Namer, as_keyword
from cardwright.analysis.unseen.routes import Unfit
from cardwright.analysis.unseen.writer import CardWriter
from cardwright.documents.lint.word_context import Lint
from cardwright.support.json_values import Json, strings_in

KEYWORD = "keyword"
# In a prop, the name of the card that a case is about.
FEATURED = "$card"


class Supply:
    def __init__(self, language: Language, chance: Random, given: Sequence[Json] = ()) -> None:
        """With `given` cards, those are the extras, and none is made."""
        self._language, self._chance = language, chance
        self._namer = Namer(chance, [card["name"] for card in given])
        self._types = language.level.game.extension("lint", "LINT", Lint()).named_types
        self._few: dict[object, Sequence[Any]] = {}
        self._props: dict[str, str] = {}
        self.cards: dict[str, Json] = {card["name"]: card for card in given}
        # A frame -> the names of the cards that fill a position.
        self.extras: dict[str, list[str]] = {name: [] for name in language.guide.frames}
        stats = [s for each in language.guide.words.values() for s in language.stats(each.gives)]
        self.stat_order = list(dict.fromkeys(stats))
        self.shuffle_stats()
        for card in given:
            self.add_extra(card)
        for name, frame in () if given else language.frames.items():
            for _ in range(frame.extras):
                self.extras[name].append(self.add(self._extra(name))["name"])

    def shuffle_stats(self) -> None:
        self._chance.shuffle(self.stat_order)

    def named(self, card: Json) -> Json:
        """The card under a new name, and marked as its game's."""
        name = self._namer.name(is_folk="health" in card or isinstance(card.get("power"), int))
        name = as_keyword(name) if card["type"] == KEYWORD else name
        return {**self._language.level.game.marker, "name": name, **card}

    def add(self, card: Json) -> Json:
        named = self.named(card)
        self.cards[named["name"]] = named
        return named

    def add_extra(self, card: Json) -> None:
        self.extras[self._language.frame_of(card)].append(card["name"])

    def forget(self, cards: Iterable[Json]) -> None:
        for card in cards:
            self._namer.release(self.cards.pop(card["name"])["name"])

    def prop(self, name: str) -> str:
        if name not in self._props:
            self._props[name] = self.add(self.filled(self._language.guide.props[name]))["name"]
        return self._props[name]

    def filled(self, template: Any, featured: str = "") -> Any:
        """Fills the blanks of a prop: "$card", "$FRAME" for an extra, "$PROP" and "$WORD"."""
        if isinstance(template, dict):
            return {key: self.filled(each, featured) for key, each in template.items()}
        if isinstance(template, list):
            return [self.filled(each, featured) for each in template]
        if not (isinstance(template, str) and template.startswith("$")):
            return template
        if template == FEATURED:
            return featured
        if (name := template[1:]) in self.extras:
            return self._chance.choice(self.extras[name])
        if name in self._language.guide.props:
            return self.prop(name)
        return CardWriter(self._language, self, self._chance, 0).value(name)

    def mentioned_in(self, value: object, instead: Mapping[str, Json] | None = None) -> list[Json]:
        """The cards that `value` names, those that they name, and so on."""
        return cards_behind(value, {**self.cards, **instead} if instead else self.cards)

    def card_name(self, term: Term) -> str:
        wanted = self._types.get(term.name, self._types.get("names", ((), "")))[0]
        names = [name for each in self.extras.values() for name in each]
        if not (names := [name for name in names if self.cards[name]["type"] in wanted[:1]]):
            raise Unfit
        return self._chance.choice(names)

    def keyword_name(self) -> str:
        props = self._language.guide.props
        return self.prop(self._chance.choice([n for n in props if props[n]["type"] == KEYWORD]))

    def few_of(self, values: Sequence[Any], count: int) -> Sequence[Any]:
        if not count:
            return values
        # A card's tribe and a filter's are different terms, which must use the same few.
        spellings = tuple(each.spelling if isinstance(each, Term) else each for each in values)
        if spellings not in self._few:
            self._few[spellings] = self._chance.sample(range(len(values)), count)
        return [values[at] for at in self._few[spellings]]

    def _extra(self, frame: str) -> Json:
        odds = self._language.frames[frame].extras_may_have
        while True:
            keys = [key for key, each in odds.items() if self._chance.random() < each]
            with suppress(Unfit):
                return CardWriter(self._language, self, self._chance, 0).card(frame, keys=keys)


def cards_behind(value: object, cards: Mapping[str, Json]) -> list[Json]:
    found: dict[str, Json] = {}
    waiting = [value]
    for each in waiting:
        for name in strings_in(each):
            if name in cards and name not in found:
                found[name] = cards[name]
                waiting.append(cards[name])
    return list(found.values())
