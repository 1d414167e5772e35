"""Each way to take something from a generated card, that leaves a card which the rules settle."""

from collections.abc import Iterator
from typing import Any

from cardwright.analysis.unseen.grammar import Use
from cardwright.analysis.unseen.language import FILTER, SELECTORS, Language, language_at
from cardwright.course.levels import Level
from cardwright.support.json_values import REMOVED, Json, replaced_at, strings_in, value_at

# These say what a filter can find, or what sort of card it is. Without one, a word might be aimed
# at something for which the rulebook has no answer.
_KEPT = ("type", "zone")


def smaller_cards(card: Json, level: Level) -> Iterator[Json]:
    """The largest cuts first. Some do not fit the schema, and must be checked."""
    language = language_at(level)
    frame = language.frames[language.frame_of(card)]
    uses = [use for use in language.grammar.uses(card) if use.path[0] not in frame.card]
    for use in sorted(uses, key=lambda use: len(use.path)):
        term = use.term
        if term.definition in SELECTORS and len(term.chain) == 1:
            whole = use.path[:-1] if term.is_key else use.path
            for other in _plainer_selectors(language, use, value_at(card, use.path)):
                yield replaced_at(card, whole, other)
        if not term.is_key or term.spelling in _KEPT:
            continue
        value = value_at(card, use.path)
        if term.parent and term.parent.form == "object" and not term.required:
            yield replaced_at(card, use.path, REMOVED)
        for at in range(len(value)) if isinstance(value, list) and len(value) > 1 else ():
            yield replaced_at(card, (*use.path, at), REMOVED)
        if term.parent and term.parent.parent is None and term.parent.form == "choice":
            for other in _in_place_of(language, use, value):
                yield replaced_at(card, use.path[:-1], other)


def _plainer_selectors(language: Language, use: Use, argument: Any) -> Iterator[Any]:
    """Only in an effect that holds no other, since those might be about what it selects."""
    effect = use.place.parent if use.place else None
    if effect is None or effect.definition != "effect" or not use.place:
        return
    if any(key.holds not in ("", "value", *SELECTORS) for key in effect.keys.values()):
        return
    want, hints = language.want_of(effect), language.hints
    if hints(use.term).plain and hints(use.term).selects:
        return
    for word in language.parts(language.grammar.definitions[use.place.holds], use.place):
        kinds = language.selected_by(word)
        if hints(word).plain and not word.is_key and kinds and want.is_met_by(kinds):
            yield word.spelling
        elif hints(word).plain and word.holds == use.term.holds == FILTER and word is not use.term:
            yield {word.spelling: argument}


def _in_place_of(language: Language, use: Use, argument: Any) -> Iterator[Any]:
    """An effect from inside this one, or the plainest word of its kind."""
    term = use.term
    for key, inner in term.keys.items():
        if inner.holds == term.definition and key in argument:
            bound = {word.rpartition(".")[2] for word, _ in language.binders(inner)}
            held = argument[key] if inner.fewest is not None else [argument[key]]
            yield from (each for each in held if bound.isdisjoint(strings_in(each)))
    plainest = language.guide.plainest.get(term.definition, ())
    if not any(isinstance(each, dict) and term.spelling in each for each in plainest):
        yield from plainest
