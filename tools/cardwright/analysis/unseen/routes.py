"""Finding a way from the top of a card down to one word in one place."""

from collections.abc import Sequence
from functools import cache
from random import Random

from cardwright.analysis.unseen.grammar import ROOT, Term
from cardwright.analysis.unseen.language import Language

# The terms on the way, outermost first. The last is the word itself.
Route = tuple[Term, ...]

# How much less often a slot is taken for each step that it adds to the way.
_DETOUR = 0.1
_LONGEST = 7


class Unfit(Exception):
    """What has been drawn so far cannot be made into a card that means something."""


def random_route(
    language: Language,
    word: Term,
    place: Term | None,
    inside: Sequence[str],
    frames: tuple[str, ...],
    chance: Random,
) -> Route:
    """With no `place`, the word stands in any. It is somewhere within one of the slots `inside`."""
    slots = [place] if place else []

    def climb(stops: tuple[str, ...], crosses_texts: bool) -> None:
        while not any(slot.name in stops for slot in slots):
            below = (slots[-1] if slots else word).definition
            options, weights = _ways_up(language, below, stops, crosses_texts)
            if not any(weights) or len(slots) > _LONGEST:
                raise Unfit
            slots.extend(chance.choices(options, weights))

    around = homes_of(language, place) if place else ()
    for homes in filter(None, (homes_of(language, word, place), around)):
        climb(homes, crosses_texts=False)
    if inside and word.definition != ROOT:
        climb(tuple(inside), crosses_texts=False)
    if word.definition != ROOT:
        climb(_slots_on(language, frames), crosses_texts=True)
    return tuple(term for each in (*reversed(slots), word) for term in each.chain)


def homes_of(language: Language, word: Term, place: Term | None = None) -> tuple[str, ...]:
    """The slots within which a word must stand. None, if it may stand anywhere on some card."""
    if any(word.name in frame.binds for frame in language.guide.frames.values()):
        return ()
    hints = (language.hints(term, place) for term in word.chain)
    return tuple(slot for each in hints for slot in (*each.inside, *each.stands_for))


def can_stand(language: Language, place: Term, homes: tuple[str, ...]) -> bool:
    return not homes or place in _distances(language, homes, False)


@cache
def _slots_on(language: Language, frames: tuple[str, ...]) -> tuple[str, ...]:
    keys = (key for frame in frames for key in language.keys_of_frame(frame))
    return tuple(dict.fromkeys(key.name for key in keys if key.form == "slot"))


@cache
def _ways_up(
    language: Language, definition: str, stops: tuple[str, ...], crosses_texts: bool
) -> tuple[list[Term], list[float]]:
    """The slots that hold a definition and lead to one of the stops, and how good each is."""
    distances = _distances(language, stops, crosses_texts)
    options = [slot for slot in distances if definition in _held_by(language, slot)]
    return options, [_weight(language, slot) * _DETOUR ** distances[slot] for slot in options]


def _weight(language: Language, slot: Term) -> float:
    weight = 1.0
    for term in slot.chain:
        weight *= language.hints(term).weight
    return weight


def _held_by(language: Language, slot: Term) -> set[str]:
    return {
        slot.holds,
        *(word.definition for word in language.grammar.definitions[slot.holds].parts),
    }


@cache
def _distances(language: Language, stops: tuple[str, ...], crosses_texts: bool) -> dict[Term, int]:
    """How deep each slot can be below one of the stops."""
    slots = [slot for slot in language.grammar.slots if language.has(slot)]
    nearest = [slot for slot in slots if slot.name in stops]
    open_to_them = [slot for slot in slots if crosses_texts or not language.hints(slot).own_text]
    distances: dict[Term, int] = {}
    while nearest:
        distances |= dict.fromkeys(nearest, max(distances.values(), default=-1) + 1)
        held = {slot.holds for slot in nearest}
        nearest = [s for s in open_to_them if s.definition in held and s not in distances]
    return distances
