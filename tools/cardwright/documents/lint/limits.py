"""Refusing a card that could never finish, or that is plainly too large. [set.bounds]"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import comb
from typing import Any

from cardwright.course.file_kinds import is_set
from cardwright.course.schema import JsonPath, SchemaMatch
from cardwright.documents.lint.kinds import Vocabulary
from cardwright.documents.problems import ProblemsAt
from cardwright.support.text import quote

MOST_VALUES = 2_000
# The reference's own limits.
LARGEST_NUMBER, MOST_STEPS, MOST_CARDS, MOST_ANSWERS = 2**31 - 1, 20_000, 2_000, 100_000
# A search in a filter is made again for each card that the filter tests.
DEEPEST_SEARCH = 3
# How many cards a search of a deck, or of all that has happened, may be expected to offer.
_USUAL_PILE = 30


def values_in(value: Any) -> Iterator[tuple[JsonPath, Any]]:
    waiting: list[tuple[JsonPath, Any]] = [((), value)]
    for path, each in waiting:
        yield path, each
        if isinstance(each, dict | list):
            parts = each.items() if isinstance(each, dict) else enumerate(each)
            waiting += [((*path, key), part) for key, part in parts]


def too_large(card: Any) -> ProblemsAt:
    """This needs no schema, so it can be asked before anything slow is."""
    if is_set(card):
        return
    values = list(values_in(card))
    if len(values) > MOST_VALUES:
        cause = f"The card has {len(values):,} JSON values, and the limit is {MOST_VALUES:,}."
        yield (), cause, "Say it in fewer words, or split it into several cards."
        return
    for path, value in values:
        if type(value) is int and abs(value) > LARGEST_NUMBER:
            yield path, f"No number may pass {LARGEST_NUMBER:,}.", "Write a smaller one."


def too_costly(found: Sequence[SchemaMatch], vocabulary: Vocabulary) -> ProblemsAt:
    """`found` are the parts of a card that fits its schema, outermost first."""
    words = [match for match in found if match.is_word]
    objects = {match.path: match.value for match in found}
    times = {
        match.path[:-1]: match.value
        for match in words
        if vocabulary.word(match.name).counts == "times" and type(match.value) is int
        if "while" not in objects[match.path[:-1]]
    }
    searches = {match.path for match in words if vocabulary.word(match.name).searches}
    for match in words:
        around = [match.path[:end] for end in range(len(match.path))]
        if (noun := vocabulary.word(match.name).counts) and type(match.value) is int:
            yield from _too_many(match, noun, [times[at] for at in around[:-1] if at in times])
        if match.path in searches and _depth(match.path, searches) == DEEPEST_SEARCH + 1:
            cause = f"Searches may be nested {DEEPEST_SEARCH} deep in filters, and this is deeper."
            yield match.path, cause, 'Search with "from", or "remember" a number before the search.'
        if match.name == "effect.choose":
            yield from _too_many_answers(match)


def _too_many(match: SchemaMatch, noun: str, rounds: list[int]) -> ProblemsAt:
    limit, what = (MOST_CARDS, "new cards") if noun == "cards" else (MOST_STEPS, "steps")
    outside = 1
    for each in rounds:
        outside *= each
    # A loop that is too long by itself has been reported.
    if outside < MOST_STEPS and (total := outside * match.value) >= limit:
        cause = f"This makes {total:,} {what}, and the engine stops an action at {limit:,}."
        yield match.path, cause, "Write a smaller number."


def _depth(path: JsonPath, searches: set[JsonPath]) -> int:
    """A filter's `from` is read only once, so what is in it is no deeper than the filter."""
    around = (end for end in range(len(path)) if path[:end] in searches)
    return 1 + sum(path[end] != "from" for end in around)


def _too_many_answers(match: SchemaMatch) -> ProblemsAt:
    least = match.value.get("min", 1)
    most, offer = max(least, match.value.get("max", 1)), match.value["from"]
    match offer:
        case {"topOfDeck": offered} | {"several": {"count": offered}}:
            offered = min(offered, MOST_CARDS)
        case {"each": {"zone": "deck"}} | {"oldestFirst": {"zone": "deck"}}:
            offered = _USUAL_PILE
        case _:
            return
    sizes = range(min(least, offered), min(most, offered) + 1)
    if sum(comb(offered, size) for size in sizes) > MOST_ANSWERS:
        cause = (
            f"A choice of {least} to {most} among {offered} cards has more answers than the "
            f"limit of {MOST_ANSWERS:,}."
        )
        yield match.path, cause, 'Lower "max", or offer fewer cards.'


def too_much_text(
    card: Mapping[str, Any],
    definitions: Mapping[str, Mapping[str, Any]],
    used_by: Callable[[Mapping[str, Any]], list[str]],
) -> ProblemsAt:
    """A keyword's text comes once for each time that it is reached, so it can double and double."""
    size, waiting = 0, [card]
    for file in waiting:
        size += sum(1 for _ in values_in(file))
        if size > MOST_VALUES:
            cause = (
                f"With its keywords written out, {quote(card['name'])} has more than "
                f"{MOST_VALUES:,} JSON values, which is the limit."
            )
            yield (), cause, "Use each keyword fewer times, or define it with fewer others."
            return
        waiting += [definitions[name] for name in used_by(file) if name in definitions]
