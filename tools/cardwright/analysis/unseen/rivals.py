"""Rivals of a card: the same card with one word removed or changed.

A word matters in a case if the reference plays that case differently with a rival.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardwright.analysis.unseen.grammar import ROOT, Term, allows_keys
from cardwright.analysis.unseen.language import FILTER, SELECTORS, Language, Want
from cardwright.analysis.unseen.routes import Route, Unfit
from cardwright.course.schema import JsonPath
from cardwright.support.json_values import REMOVED, Json, replaced_at, value_at

# The definitions whose items each do something of their own, and can be left out of their list.
TEXTS = ("effect", "aura", "trigger", "interceptor", "cost")


@dataclass(frozen=True)
class Rival:
    card: Json
    # If not, telling the two apart shows only that the text around the word did something.
    proves: bool = True


def rivals_of(
    language: Language, card: Json, route: Route, path: JsonPath, strictly: bool
) -> list[Rival]:
    """`path` leads to the route's word. Unless `strictly`, it is enough that its text acts."""
    rivals = [Rival(each) for each in _changed(language, card, route, path) if each != card]
    text = innermost(route, path, TEXTS)
    text = None if _passed_over(language, route) else text
    # Two stand-ins that both differ have shown already that the text does something.
    if text is None or (
        strictly and len(language.guide.stand_ins.get(route[-1].definition, ())) > 1
    ):
        return rivals
    idle = Rival(
        replaced_at(card, text, REMOVED),
        proves=not (rivals and strictly) or route[-1].definition in SELECTORS,
    )
    return [*rivals, idle] if strictly or route[-1].definition == FILTER else [idle]


def opposites_of(language: Language, card: Json, word: Term, path: JsonPath) -> list[Rival]:
    """For a filter's word that everything passes where it stands, so that it cannot be missed."""
    if word.is_key or word.definition != FILTER or word.parent is None:
        return []
    others = [each for each in language.parts(word.parent) if each is not word]
    return [Rival(replaced_at(card, path, each.schema["const"])) for each in others[:1]]


def without(language: Language, card: Json, key: str, path: JsonPath) -> Rival:
    """The card without a key that stands beside the way to its word."""
    for use in language.grammar.uses(card):
        if use.term.name == key and use.path[:-1] == path[: len(use.path) - 1]:
            return Rival(replaced_at(card, use.path, REMOVED))
    raise Unfit


def innermost(route: Route, path: JsonPath, definitions: tuple[str, ...]) -> JsonPath | None:
    """The nearest item, of a list of one of these, in which the route's word stands."""
    keys = iter(term for term in route if term.is_key)
    found = None
    for at, step in enumerate(path[:-1]):
        term = next(keys) if isinstance(step, str) else None
        if term and term.holds in definitions and isinstance(path[at + 1], int):
            found = path[: at + 2]
    return found


def one_by_one(language: Language, card: Json, route: Route, path: JsonPath) -> Json:
    """The card with the word's effect made to take what it selects in turn."""
    effect = next(term for term in reversed(route) if term.definition == "effect").chain[0]
    aims = [key for key, term in effect.keys.items() if term.holds in SELECTORS]
    at = innermost(route, path, ("effect",)) or ()
    [(word, keys)] = value_at(card, at).items() if at else [("", {})]
    if word != effect.spelling or not aims or not isinstance(keys[aim := aims[0]], dict):
        raise Unfit
    each = {"of": keys[aim], "effects": [{word: keys | {aim: "it"}}]}
    changed: Json = replaced_at(card, at, {"forEach": each})
    return changed


def _changed(language: Language, card: Json, route: Route, path: JsonPath) -> Iterator[Json]:
    word = route[-1]
    holder = word.parent
    assert holder is not None
    if word.form == "number" and (not word.is_key or holder.form == "object"):
        yield replaced_at(card, path, value_at(card, path) + 1)
    elif holder.parent is None and holder.form == "choice":  # One of a definition's words.
        at = path[:-1] if word.is_key else path
        stand_ins: tuple[Any, ...] = language.guide.stand_ins.get(holder.name, ())
        if want := _passed_over(language, route):
            words = language.narrowings(None, want)[0].words
            stand_ins = ({"each": {each.chain[0].spelling: each.spelling for each in words}},)
        yield from (replaced_at(card, at, each) for each in stand_ins)
    elif word.is_key:
        kept = frozenset(value_at(card, path[:-1]).keys() - {word.spelling})
        if holder.definition == ROOT or allows_keys(holder, kept):
            yield replaced_at(card, path, REMOVED)
    elif _is_optional(holder) and holder.definition == FILTER:
        yield replaced_at(card, path, REMOVED)
    else:
        others = [each for each in language.parts(holder) if each is not word]
        yield from (replaced_at(card, path, each.schema["const"]) for each in others[:1])
        if _is_optional(holder):
            yield replaced_at(card, path, REMOVED)


def _passed_over(language: Language, route: Route) -> Want | None:
    """What is wanted where the route's word stands, if it selects only what must be left alone."""
    kinds = language.selected_by(route[-1]) if route[-1].definition in SELECTORS else None
    slot = next((term for term in reversed(route[:-1]) if term.form == "slot"), None)
    if not (kinds and slot and kinds.isdisjoint((want := language.want_in(slot)).useful)):
        return None
    return want


def _is_optional(key: Term) -> bool:
    return not key.required and key.parent is not None and key.parent.form == "object"
