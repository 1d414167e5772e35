"""The card language: its parts of speech, and the reader that compiles JSON into them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, cast

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.filters import Filter
from engine.kernel.frames import frame
from engine.kernel.full_set.bounds import weight_of
from engine.kernel.game import Game


class Context(NamedTuple):
    """Whose text is running. The same compiled text serves every copy of a card."""

    source: int
    player: int
    it: int | None = None  # module 10
    remembered: int = 0  # module 10
    event: Event | None = None  # module 14
    subject: int | None = None  # module 14
    amount: int = 0  # module 18
    # One for each slot, with `None` where the target is no longer legal.
    targets: tuple[int | None, ...] = ()  # module 17
    # What `remember` has read under a name, newest first.
    named: tuple[tuple[str, int], ...] = ()  # full set

    @classmethod
    def of(cls, game: Game, source: int) -> Context:
        return cls(source, game.state.entities[source].player)


class Effect(Protocol):
    """A verb: something that happens."""

    def apply(self, game: Game, context: Context) -> None: ...


class Selector(Protocol):
    """A noun: whom it happens to."""

    def select(self, game: Game, context: Context) -> Sequence[int]: ...


class Value(Protocol):
    """A number: how much."""

    def evaluate(self, game: Game, context: Context) -> int: ...


class Condition(Protocol):  # module 10
    """A question: whether."""

    def holds(self, game: Game, context: Context) -> bool: ...


Effects = tuple[Effect, ...]


@dataclass(frozen=True)
class Number:
    number: int

    def evaluate(self, game: Game, context: Context) -> int:
        return self.number


def run_effects(game: Game, effects: Effects, context: Context) -> None:
    """Give each effect a step of its own, in printed order. [effects.in-order]"""
    game.push(*[frame(_apply, effect, context) for effect in effects])


def _apply(game: Game, effect: Effect, context: Context) -> None:
    effect.apply(game, context)


# Builds what runs from a word's JSON argument, using the reader for the words inside it.
Word = Callable[["Reader", Any], Any]


@dataclass(frozen=True)
class Reader:
    """Compiles card JSON, once, by looking each word up under a name like `effect.damage`."""

    words: Mapping[str, Word]

    def effects(self, effects: Iterable[Json]) -> Effects:
        return tuple(self.word("effect", effect) for effect in effects)

    def selector(self, json: str | Json) -> Selector:
        return cast(Selector, self.word("selector", json))

    def value(self, json: int | str | Json) -> Value:
        return Number(json) if isinstance(json, int) else cast(Value, self.word("value", json))

    def filter(self, json: Json) -> Filter:  # module 05
        return Filter(
            tests=tuple(self.word("filter", {key: x}) for key, x in json.items()),
            zone=json.get("zone"),  # module 15
            source=self.selector(json["from"]) if "from" in json else None,  # full set
            weight=weight_of(json),  # full set
        )

    def condition(self, json: str | Json) -> Condition:  # module 10
        return cast(Condition, self.word("condition", json))

    def meaning(self, name: str, thing: object) -> Reader:  # module 17
        """A reader for a part of a card in which one bare word stands for something else."""
        return Reader({**self.words, name: lambda read, _: thing})

    def keys(self, part: str, json: Json) -> list[Any]:  # module 06
        """All that an object's keys give, for those keys that are words, like `triggers`."""
        known = [key for key in json if f"{part}.{key}" in self.words]
        return [each for key in known for each in self.word(part, {key: json[key]})]

    def word(self, part: str, json: str | Json) -> Any:
        """Compile one word.

        A word stands bare, as in `"self"`, or is the one key of an object.
        """
        [(word, argument)] = [(json, None)] if isinstance(json, str) else json.items()
        return self.words[f"{part}.{word}"](self, argument)
