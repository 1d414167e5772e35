"""The card language at one level, and what each of its words can be aimed at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from cardwright.analysis.unseen.grammar import Term, allows_on_card, allows_word, grammar_of
from cardwright.analysis.unseen.guide import (
    IN_PLAY,
    Frame,
    Hints,
    Kinds,
    guide_of,
    kinds_in,
    listed,
    type_of,
    zone_of,
)
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.support.json_values import Json

# The definitions that name or test things on the table. Every game's schema calls them so.
SELECTORS = ("selector", "character")
FILTER = "filter"
# Those whose words pick something out: a pattern picks the subject of an event.
PICKERS = (*SELECTORS, "pattern")


@dataclass(frozen=True)
class Want:
    """What a selector may pick, so that the rulebook says what happens."""

    allowed: Kinds
    # Those of them on which the word has an effect.
    useful: Kinds

    def __and__(self, other: "Want") -> "Want":
        return Want(self.allowed & other.allowed, self.useful & other.useful)

    def is_met_by(self, kinds: Kinds) -> bool:
        return kinds <= self.allowed and not kinds.isdisjoint(self.useful)


@dataclass(frozen=True)
class Narrowing:
    """The `zone` and `type` of a filter, and what can then pass it."""

    words: tuple[Term, ...]
    kinds: Kinds


class Language:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.grammar = grammar_of(level.game)
        self.guide = guide_of(level.game)
        self.everything = self.kinds("*")
        self.frames = {
            name: frame for name, frame in self.guide.frames.items() if frame.since <= level.module
        }
        # These caches last as long as the level's one Language does.
        self.parts = cache(self._parts)
        self.want_of = cache(self._want_of)
        self.narrowings = cache(self._narrowings)
        self.keys_of_frame = cache(self._keys_of_frame)
        self.has_props = cache(self._has_props)
        self.binders = cache(self._binders)
        frames, words = self.guide.frames.values(), self.guide.words.values()
        self.anything = Want(self.everything, self.everything)
        # The words that stand only on the cards whose frames name them.
        self.frames_own_words = {word for frame in frames for word in frame.words}
        self._bound_by_frames = {word for frame in frames for word in frame.binds}
        self.self_word = next(word for word in self._bound_by_frames if word.endswith(".self"))
        self._decide_meanings = {key for hints in words for key in hints.stands_for.values()}
        self._are_needed = {key for hints in words for key in hints.needs}

    def kinds(self, text: str) -> Kinds:
        return kinds_in(text, self.level)

    def exactly(self, text: str) -> Want:
        return Want(self.kinds(text), self.kinds(text))

    def is_a_branch(self, slot: Term) -> bool:
        """Whether a slot's filter is tested on whatever the filter around it is."""
        return slot.definition == FILTER and not self.hints(slot).shows

    def want_in(self, slot: Term) -> Want:
        holder = slot.parent
        is_a_key = holder is not None and holder.form == "object" and slot.holds in SELECTORS
        return self.want_of(holder if holder and is_a_key else slot)

    def stats(self, text: str) -> tuple[str, ...]:
        return listed(text, self.level.module)

    def hints(self, term: Term, place: Term | None = None) -> Hints:
        return self.guide.hints(term.name, place.name if place else "")

    def has(self, term: Term) -> bool:
        is_optional = any(each.name in self.guide.optional for each in term.chain)
        return term.module <= self.level.module and not is_optional

    def is_bound(self, word: Term) -> bool:
        """Whether it means something only inside certain words, or on certain cards."""
        hints = self.hints(word)
        return bool(hints.inside or hints.stands_for) or word.name in self._bound_by_frames

    def selected_by(self, word: Term) -> Kinds | None:
        """None if that depends on what is inside it, or around it."""
        if word.holds == FILTER or self.is_bound(word):
            return None
        return self.kinds(self.hints(word).selects or self.guide.usually)

    def shown_to(self, slot: Term) -> Kinds | None:
        """What a slot's filter is tested on. None for a filter that searches, and may say where."""
        return self.kinds(shows) if (shows := self.hints(slot).shows) else None

    def askable(self, words: Iterable[Term], place: Term | None) -> Kinds:
        """What all these words of a filter can be asked of."""
        kinds = self.everything
        for word in words:
            kinds &= self.kinds(self.hints(word, place).asks or "*")
        return kinds

    def can_write(self, card: Json) -> bool:
        return all(self.has(use.term) for use in self.grammar.uses(card))

    def _has_props(self, cues: str) -> bool:
        """Whether the level has the words of each prop among these cues."""
        props = (self.guide.props.get(cue.strip("^+"), {}) for cue in cues.split())
        return all(map(self.can_write, props))

    def frame_of(self, card: Json) -> str:
        """The first, of those that ask most of a card, that this one fits."""
        frames = {name: each.card for name, each in self.frames.items() if not each.is_held}
        fitting = [
            name
            for name, marks in frames.items()
            if all(card.get(key) == value for key, value in marks.items() if key != "target")
            and card.keys() >= {*self.frames[name].always}
        ]
        return max(fitting, key=lambda name: len(frames[name]))

    def with_what_they_bring(self, keys: Sequence[Term], allowed: Sequence[Term]) -> list[Term]:
        found = list(keys)
        for key in found:
            brought = self.hints(key).brings
            found += [each for each in allowed if each.spelling in brought and each not in found]
        return found

    def writing_order(self, key: Term, aim: str) -> tuple[bool, bool, bool]:
        """A key is written after those that can ask something of it."""
        name = key.spelling
        return name in self._are_needed, name != aim and name in self._decide_meanings, name == aim

    def _binders(self, slot: Term) -> list[tuple[str, str]]:
        """The words to which a slot gives a meaning, each as `stands_for` has it."""
        return [
            (word, hints.stands_for.get(slot.name, "="))
            for word, hints in self.guide.words.items()
            if slot.name in (*hints.inside, *hints.stands_for)
        ]

    def _parts(self, term: Term, slot: Term | None = None) -> tuple[Term, ...]:
        return tuple(
            part for part in term.parts if self.has(part) and (not slot or allows_word(slot, part))
        )

    def _want_of(self, word: Term) -> Want:
        """What a word may be aimed at. One that holds a filter itself only passes a want on."""
        hints = self.hints(word)
        searches = word.parent is not None and word.parent.form == "object" and not hints.shows
        is_neutral = word.holds == FILTER and (word.definition == FILTER or not searches)
        usual = "*" if is_neutral else self.guide.usually
        useful = self.kinds(usual if hints.reaches is None else hints.reaches)
        return Want(useful | self.kinds(f"{hints.passes_over} {self.guide.gone}"), useful)

    def _narrowings(self, shown: Kinds | None, want: Want) -> tuple[Narrowing, ...]:
        keys = self.grammar.definitions[FILTER].keys
        zones = self.parts(keys["zone"]) if shown is None and self.has(keys["zone"]) else ()
        found = []
        for zone in (None, *zones):
            name = zone.spelling if zone else IN_PLAY
            there = shown or frozenset(each for each in self.everything if zone_of(each) == name)
            for kind in (None, *self.parts(keys["type"])):
                kinds = frozenset(
                    each for each in there if not kind or type_of(each) == kind.spelling
                )
                if want.is_met_by(kinds):
                    found.append(Narrowing(tuple(filter(None, (zone, kind))), kinds))
        return tuple(found)

    def _keys_of_frame(self, name: str) -> tuple[Term, ...]:
        keys = frame_keys_of(self.level.game, name)
        lacking = {key.spelling for key in keys if not self.has(key)}
        return tuple(
            key for key in keys if lacking.isdisjoint([key.spelling, *self.hints(key).brings])
        )


@cache
def language_at(level: Level) -> Language:
    return Language(level)


@cache
def frame_keys_of(game: GameDefinition, name: str) -> list[Term]:
    """The keys that a card of this sort may have, besides those that make it one."""
    frames = guide_of(game).frames
    frame: Frame = frames[name]
    marks = {key for each in frames.values() for key, value in each.card.items() if value is True}
    taken = {"name", "game", *frame.card, *frame.without, *marks}
    keys = [term for key, term in grammar_of(game).card.keys.items() if key not in taken]
    if frame.only is not None:
        return [key for key in keys if key.spelling in (*frame.only, *frame.always)]
    return [key for key in keys if allows_on_card(frame.card, key)]
