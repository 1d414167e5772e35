"""Where the writer of a card has got to: which words have a meaning there, and what they ask for.

A word such as `chosen` is written before what it stands for. Each use narrows what it may be, and
the card's `target` is then written to suit them all.
"""

from typing import NamedTuple

from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.guide import Frame, Kinds
from cardwright.analysis.unseen.language import FILTER, PICKERS, SELECTORS, Language, Want
from cardwright.analysis.unseen.routes import Unfit
from cardwright.course.schema import JsonPath


class Draft:
    """An object that is being written, and what its finished keys ask of the others."""

    def __init__(self, term: Term, aim: str = "") -> None:
        self.term = term
        # The key that says whom it is aimed at.
        self.aim = aim
        # Each key that must be written to suit -> a want, or one for each item of a list.
        self.wants: dict[str, list[Want]] = {}
        # A key -> the words that it may be, each with what its subject must then be.
        self.words: dict[str, dict[str, str]] = {}
        self.shunned: tuple[str, ...] = ()

    def narrow(self, key: str, want: Want, index: int = 0) -> None:
        wants = self.wants.setdefault(key, [])
        wants[index : index + 1] = [wants[index] & want if index < len(wants) else want]
        if not wants[index].useful:
            raise Unfit

    def allow_only(self, key: str, words: tuple[str, ...]) -> None:
        allowed = dict(each.partition("=")[::2] for each in words)
        before = self.words.get(key, allowed)
        self.words[key] = {
            word: allowed[word] or before[word] for word in allowed if word in before
        }


class Pending(NamedTuple):
    """A meaning that a key, yet to be written, will decide."""

    draft: Draft
    key: str


class Scope(NamedTuple):
    language: Language
    frame: Frame
    # What a selector here may pick.
    want: Want
    # Each word that has a meaning here -> what it stands for.
    bound: dict[str, Kinds | Pending]
    around: tuple[Draft, ...] = ()
    slots: tuple[Term, ...] = ()
    # What a filter here is tested on, unless it searches.
    shown: Kinds | None = None
    unreadable: frozenset[str] = frozenset()
    path: JsonPath = ()

    @classmethod
    def of_a_card(cls, language: Language, frame: Frame) -> "Scope":
        bound = {word: language.kinds(kinds) for word, kinds in frame.binds.items()}
        return cls(language, frame, language.anything, dict(bound))

    @property
    def place(self) -> Term | None:
        return self.slots[-1] if self.slots else None

    def at(self, step: str | int, want: Want | None = None) -> "Scope":
        return self._replace(path=(*self.path, step), want=want or self.want)

    def inside(self, slot: Term) -> "Scope":
        is_own_text = self.language.hints(slot).own_text
        bound = {} if is_own_text else dict(self.bound)
        # What gave a filter's word a meaning gives it none for what that word asks about.
        bound.pop(slot.name, None)
        for word, meaning in self.language.binders(slot):
            if meaning.startswith("="):
                bound[word] = self.language.kinds(meaning[1:])
            elif (draft := self._nearest_with(meaning)) and meaning not in self.frame.card:
                bound[word] = Pending(draft, meaning)
        if is_own_text:
            return Scope(
                self.language, self.frame, self.want, bound, (Draft(slot),), (slot,), path=self.path
            )
        return self._replace(bound=bound, slots=(*self.slots, slot))

    def fits(self, word: Term, is_featured: bool = False) -> bool:
        language = self.language
        hints = language.hints(word)
        if language.is_bound(word) and word.name not in self.bound:
            return False
        if hints.reads and not self.unreadable.isdisjoint(language.stats(hints.reads)):
            return False
        if word.name in language.frames_own_words and word.name not in self.frame.words:
            return False
        if hints.self_is and not self._can_be(language.self_word, language.exactly(hints.self_is)):
            return False
        if word.holds == FILTER and word.definition in PICKERS:
            return bool(language.narrowings(language.shown_to(word), self.want))
        if word.definition not in PICKERS:
            return True
        if word.name in self.bound:
            return self._can_be(word.name, self.want_for(word))
        kinds = language.selected_by(word)
        if kinds is not None and is_featured:  # It may be one that is to be passed over.
            return kinds <= self.want.allowed
        return kinds is None or self.want.is_met_by(kinds)

    def note(self, word: Term) -> None:
        """Tells the objects around a word what it needs of their other keys."""
        language = self.language
        hints, meaning = language.hints(word), self.bound.get(word.name)
        if isinstance(meaning, Pending) and word.form != "number":
            is_a_thing = word.definition in SELECTORS
            meaning.draft.narrow(
                meaning.key, self.want_for(word) if is_a_thing else language.anything
            )
        if hints.self_is and isinstance(holder := self.bound[language.self_word], Pending):
            holder.draft.narrow(holder.key, language.exactly(hints.self_is))
        if hints.reaches and not word.is_key and self.place:  # Such as a keyword for minions only.
            draft = self.around[-1]
            if draft.aim and self.place.parent is draft.term:
                draft.narrow(draft.aim, language.want_of(word))
        for key, words in hints.needs.items():
            if owner := self._nearest_with(key):
                owner.allow_only(key, words)

    def want_for(self, word: Term) -> Want:
        """A word's hints for one place may say that its card will have been moved by then."""
        moved = self.language.hints(word, self.place).was
        return self.language.exactly(moved) if moved else self.want

    def _nearest_with(self, key: str) -> Draft | None:
        return next((each for each in reversed(self.around) if key in each.term.keys), None)

    def _can_be(self, word: str, want: Want) -> bool:
        meaning = self.bound.get(word)
        if not isinstance(meaning, Pending):
            return meaning is not None and want.is_met_by(meaning)
        so_far = meaning.draft.wants.get(meaning.key)
        is_a_list = meaning.draft.term.keys[meaning.key].fewest is not None
        return is_a_list or not so_far or bool((so_far[0] & want).useful)
