"""Interceptors on any effect: they change one of its numbers, or disable it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.interceptors import Interceptor, Proposal, intercept
from engine.kernel.language import Context, Effect, Number, Reader, Word
from engine.kernel.ruleset import Ruleset

# A number's key on a card -> its field in the compiled effect.
_FIELDS = {
    "amount": "amount",
    "count": "count",
    "value": "value",
    "min": "least",  # module 17
    "max": "most",  # module 17
}


@dataclass
class Disabled(Event):
    """An effect of this card's text was stopped. `name` is the effect's word."""

    source: int
    name: str

    is_prevention = True


@dataclass(frozen=True)
class Increase:
    amount: int
    rank: ClassVar[int] = -1  # [intercept.add]

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        return proposal._replace(amount=proposal.amount + self.amount)


@dataclass(frozen=True)
class Interceptable:
    """Any effect, with the word and the numbers by which an interceptor may ask for it."""

    word: str
    numbers: tuple[str, ...]
    effect: Effect

    def apply(self, game: Game, context: Context) -> None:
        watching, effect = game.state.active_abilities, self.effect
        kind = _kind(self.word)
        if watching[kind] and intercept(game, Proposal(kind, context.source, None, 1)) is None:
            game.emit(Disabled(context.source, self.word))  # [intercept.disable]
            return
        for number in self.numbers:
            if watching[kind := _kind(self.word, number)]:  # [intercept.number]
                effect = _adjusted(game, context, effect, kind, _FIELDS[number])
        effect.apply(game, context)


def _kind(word: str, number: str = "") -> str:
    return f"effect {word} {number}"


def _adjusted(game: Game, context: Context, effect: Any, kind: str, field: str) -> Any:
    """The same effect, with one number as the interceptors leave it."""
    if not hasattr(effect, field):  # It only wraps the effect that has the number.
        return replace(effect, effect=_adjusted(game, context, effect.effect, kind, field))
    printed = getattr(effect, field)
    is_plain = isinstance(printed, int)
    amount = printed if is_plain else printed.evaluate(game, context)
    outcome = intercept(game, Proposal(kind, context.source, None, amount))
    amount = outcome.amount if outcome else 0
    return replace(effect, **{field: amount if is_plain else Number(amount)})


def _has_field(effect: object, field: str) -> bool:
    inner = getattr(effect, "effect", None)
    return hasattr(effect, field) or (inner is not None and _has_field(inner, field))


def with_interceptable_effects(words: Mapping[str, Word]) -> dict[str, Word]:
    """The same table, in which every effect passes its interceptors. No effect knows of it."""

    def interceptable(name: str, word: Word) -> Word:
        def read_effect(read: Reader, json: Json) -> Interceptable:
            effect = word(read, json)
            numbers = tuple(key for key, field in _FIELDS.items() if _has_field(effect, field))
            return Interceptable(name.removeprefix("effect."), numbers, effect)

        return read_effect

    return {
        name: interceptable(name, word) if name.startswith("effect.") else word
        for name, word in words.items()
    }


def _with_effect_moment(word: Word) -> Word:
    def read_interceptors(read: Reader, every: list[Json]) -> list[Interceptor]:
        return [
            replace(each, key=_kind(json["effect"], json.get("number", "")))
            if json["on"] == "effect"
            else each
            for each, json in zip(word(read, every), every, strict=True)
        ]

    return read_interceptors


RULES = Ruleset(
    events=(Disabled,),
    words={"change.add": lambda read, amount: Increase(amount)},
    extensions={"abilities.interceptors": _with_effect_moment},
)
