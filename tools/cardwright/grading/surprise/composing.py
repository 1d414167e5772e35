"""Composing a new card from pieces of the cards that have been handed out.

The schema says what kind of piece each part of a card is. Pieces are swapped only for their own
kind, so this file names few words of the card language, and a new module needs no change here.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

from cardwright.course.levels import level_of
from cardwright.course.schema import JsonPath, SchemaMatch, card_schema, matches, words_in
from cardwright.documents.card_checks import card_problems
from cardwright.documents.reading import Document
from cardwright.grading.surprise.drop import course_cards
from cardwright.support.json_values import Json
from cardwright.workspace.expansion.twin_cards import invent_name

_NOT_RULES = ("name", "flavor", "token", "class")
_PLAYED_TYPES = ("minion", "spell", "weapon")
_LARGEST_STAT = {"card.cost": 4, "card.attack": 6, "card.health": 7}
_LARGEST_AMOUNT = 4
_MOST_PARTS = 5
_NOTHING = {"draw": {"count": 0}}
_ANYONE = frozenset({"hero", "minion"})


class Composer:
    def __init__(self, module: int, random: Random) -> None:
        self._module, self._random, self._schema = module, random, card_schema(level_of(module))
        cards = list(course_cards(module).values())
        self._bases = [c for c in cards if c["type"] in _PLAYED_TYPES and not c.get("token")]
        self._words = set().union(*map(words_in, cards))
        self._shapes = {_shape(card) for card in cards}
        self._pieces: dict[str, list[Any]] = defaultdict(list)
        self._reach: dict[str, set[str]] = defaultdict(set)
        for card in cards:
            for match in self._matches(card):
                if kind := _kind(match):
                    self._pieces[kind].append(match.value)
                self._reach[match.name] |= _reach(match, card)
        earlier = course_cards(module - 1)
        self._newest = [card for card in self._bases if card["name"] not in earlier]
        self._new_words = set().union(*map(words_in, self._newest)) - set().union(
            *map(words_in, earlier.values())
        )
        self._unused = self._new_words
        self._has_text = "effect" in self._pieces

    def compose(self, topical: bool) -> Json | None:
        """A valid card unlike any so far, or None. A `topical` one uses the module's own words."""
        random = self._random
        base = random.choice(self._newest if topical and self._newest else self._bases)
        card = {"name": invent_name(base, random), **_rules_of(deepcopy(base))}
        for _ in range(random.randint(1, 3)):
            random.choice((self._swap, self._extend, self._graft))(card)
        self._renumber(card)
        if '"chosen"' not in json.dumps(card):
            card.pop("target", None)
        if self._has_text and (
            _shape(card) in self._shapes
            or not 1 < len(self._parts(card)) <= _MOST_PARTS
            or (topical and self._unused and self._unused.isdisjoint(words_in(card)))
        ):
            return None
        return card if self._is_sound(card) else None

    def keep(self, card: Json) -> None:
        """Later cards will differ from this one, and turn to the module's other words."""
        self._shapes.add(_shape(card))
        self._unused = self._unused - words_in(card) or self._new_words

    def weakened(self, card: Json) -> Iterator[Json]:
        """The card with each effect or aura in turn put out of action."""
        for part in self._parts(card):
            copy = deepcopy(card)
            if _kind(part) == "effect":
                _put(copy, part.path, _NOTHING)
            else:
                _put(copy, part.path, {"to": "self", "attack": 0})
            yield copy

    def _swap(self, card: Json) -> None:
        if slots := [match for match in self._matches(card) if _kind(match) in self._pieces]:
            slot = self._random.choice(slots)
            _put(card, slot.path, self._piece(_kind(slot)))

    def _extend(self, card: Json) -> None:
        items = [m for m in self._matches(card) if _kind(m) and isinstance(m.path[-1], int)]
        if items := [item for item in items if _kind(item) in self._pieces]:
            item = self._random.choice(items)
            row = _get(card, item.path[:-1])
            row.insert(self._random.randint(0, len(row)), self._piece(_kind(item)))

    def _graft(self, card: Json) -> None:
        donor = self._random.choice([c for c in self._bases if c["type"] == card["type"]])
        for key, value in deepcopy(_rules_of(donor)).items():
            if isinstance(value, list):
                card[key] = [*card.get(key, []), *value]
            else:
                card.setdefault(key, value)

    def _renumber(self, card: Json) -> None:
        for match in self._matches(card):
            if match.schema.get("type") == "integer" and type(match.value) is int:
                least = max(1, match.schema.get("minimum", 0))
                most = max(least, _LARGEST_STAT.get(match.name, _LARGEST_AMOUNT))
                _put(card, match.path, self._random.randint(least, most))
            elif "enum" in match.schema and self._random.random() < 0.25:
                _put(card, match.path, self._random.choice(match.schema["enum"]))

    def _is_sound(self, card: Json) -> bool:
        """A word reaches only what it does on some handed-out card: the rules may say no more."""
        found = self._matches(card)
        return (
            words_in(card) <= self._words
            and all(_reach(match, card) <= self._reach[match.name] for match in found)
            and all(match.schema.get("x-live", 0) <= self._module for match in found)
            and not card_problems([Document(Path("new.json"), card, {(): 1})], self._module)
        )

    def _piece(self, kind: str) -> Any:
        return deepcopy(self._random.choice(self._pieces[kind]))

    def _parts(self, card: Json) -> list[SchemaMatch]:
        return [match for match in self._matches(card) if _kind(match) in ("effect", "card aura")]

    def _matches(self, card: Json) -> list[SchemaMatch]:
        return list(matches(card, self._schema))


def _kind(match: SchemaMatch) -> str:
    """Such as "effect selector" or "pattern filter". An effect is at home wherever one stands."""
    definition: str = match.schema.get("$ref", "").removeprefix("#/$defs/")
    if definition in ("", "effect"):
        return definition
    return f"{match.name.partition('.')[0]} {definition}"


def _reach(match: SchemaMatch, card: Json) -> frozenset[str]:
    """The types of character that a selector could pick."""
    if not (match.is_word and _kind(match).endswith((" selector", " character"))):
        return frozenset()
    selector, tests = match.value, {}
    if selector == "chosen":
        tests = card.get("target", {})
    elif selector == "self" or (isinstance(selector, dict) and "adjacent" in selector):
        tests = {"type": "minion"}
    elif isinstance(selector, dict):
        tests = next((each for each in selector.values() if isinstance(each, dict)), {})
    elif selector.endswith("Hero"):
        tests = {"type": "hero"}
    if "tribe" in tests:
        return frozenset({"minion"})
    return frozenset({tests["type"]}) if "type" in tests else _ANYONE


def _rules_of(card: Json) -> Json:
    return {key: value for key, value in card.items() if key not in _NOT_RULES}


def _shape(card: Json) -> str:
    return re.sub(r"\d+", "N", json.dumps(_rules_of(card), sort_keys=True))


def _get(card: Json, path: JsonPath) -> Any:
    value: Any = card
    for step in path:
        value = value[step]
    return value


def _put(card: Json, path: JsonPath, value: Any) -> None:
    _get(card, path[:-1])[path[-1]] = value
