"""Saying why a word can do nothing where it stands, and what would work."""

from collections.abc import Collection, Sequence
from typing import Any

from cardwright.documents.lint.kinds import OTHER, SELF, Kinds, Selection, Vocabulary, Word
from cardwright.support.text import one_of, quote

# A cause, and its fix.
Message = tuple[str, str]

_MARKS = {
    "friendly": "what is yours",
    "enemy": "what is the opponent's",
    SELF: "this card itself",
    OTHER: "another card",
}


def spelt(name: str) -> str:
    """A word as a card has it: "damage" for "effect.damage.to"."""
    return quote([*name.split("."), name][1])


class Wording:
    def __init__(
        self, vocabulary: Vocabulary, known_words: Collection[str], is_full_set: bool
    ) -> None:
        self._vocabulary, self._table, self._known = vocabulary, vocabulary.table, known_words
        self._is_full_set = is_full_set

    def passed_over(
        self, name: str, word: Word, selector: Any, found: Selection, reach: Kinds
    ) -> Message:
        """`name` reaches none of what its selector, or the one beside it, has `found`."""
        it = quote(selector) if isinstance(selector, str) else "its selector"
        what = self.describe(found.kinds, against=reach)
        cause = f"{name} does nothing with {what}, and {it} can be nothing else here."
        if selector == SELF and word.for_self:
            return cause, word.for_self
        kinds = self._vocabulary.kinds
        for text, other in word.instead.items():
            if found.kinds & kinds(text) and other in self._known:
                return cause, f"Use {quote(other)} for that."
        if self._is_full_set and found.route == "stopper" and found.kinds & kinds(word.sought):
            stopper = quote(self._table.stopper)
            return cause, f'Beside {stopper}, "it" is reached only in play. Use "move" instead.'
        if found.kinds & kinds(word.sought) and self._is_full_set:
            return cause, 'To reach a card there, select it by a filter that has that "zone".'
        return cause, self._aim_at(reach, found.kinds)

    def _aim_at(self, reach: Kinds, found: Kinds) -> str:
        wanted = f"Aim it at {self.describe(reach, against=found)}"
        zones = {kind.zone for kind in reach} if not _shapes(reach) & _shapes(found) else set()
        example = next((text for zone, text in self._table.examples.items() if zone in zones), "")
        return f"{wanted}, as with {example}." if example else f"{wanted}."

    def never_passes(
        self, key: str, passes: Kinds, shown: Kinds, zones: Sequence[str] | None
    ) -> Message:
        """`zones` are those that the filter could search instead. None if it does not search."""
        what = self.describe(shown, against=passes)
        cause = f"Nothing can pass this {quote(key)}: here it is asked only about {what}."
        elsewhere = [zone for zone in zones or () if any(kind.zone == zone for kind in passes)]
        if elsewhere and not _shapes(passes) & _shapes(shown) and key != "zone":
            return cause, f'Give the filter a "zone" of {one_of(elsewhere)}.'
        if key == "zone" and zones is None:
            return cause, '"zone" says where to look only at the top of a filter that searches.'
        if not passes:
            return cause, "Delete it."
        return cause, f"It is for {self.describe(passes, against=shown)}. Change it, or delete it."

    def never_heard(self, name: str, about: Kinds, own: Kinds) -> Message:
        cause = f"{spelt(name)} is about {self.describe(about)}, and this is {self.describe(own)}."
        return cause, "Use a pattern that takes a filter, and say whom it is about."

    def never_about_itself(self, name: str, word: Word, own: Kinds) -> Message:
        cause = (
            f"This text works while its card is {self.describe(own)}, and then {spelt(name)} is "
            "only about another card."
        )
        return cause, word.for_self

    def other_pattern(self, name: str, word: Word, wanted: Kinds) -> Message | None:
        """For a pattern that is never about these cards, if another is."""
        for text, other in word.instead.items():
            if wanted & self._vocabulary.kinds(text) and other in self._known:
                cause = f"{spelt(name)} is never about {self.describe(wanted)}."
                return cause, f"Use {quote(other)} for that."
        return None

    def never_runs(self, works_in: Kinds, can_be: Kinds) -> Message:
        types = {kind.type for kind in can_be}
        own = self._nouns(types)
        zones = {kind.zone for kind in works_in}
        if any(kind.type in types for kind in works_in):
            where = self._either(
                [text for zone, text in self._table.zones.items() if zone in zones]
            )
            cause = f"This text works only {where}, and its card is never there with it."
            return cause, 'Change or delete its "zone", or put it on a card that is there.'
        cause = f"This text never works on {own}."
        return cause, f"Put it on {self.describe(works_in)}."

    def lacks(self, name: str, bound: str, found: Kinds, wanted: Kinds) -> Message:
        what, works = self.describe(found, against=wanted), self.describe(wanted, against=found)
        cause = f"{name} needs {quote(bound)} to be {works}, and here it is {what}."
        return cause, "Move it to a text in which that holds, or delete it."

    def describe(self, kinds: Kinds, against: Kinds = frozenset()) -> str:
        """The kinds in words. If only a mark tells them from the others, that mark."""
        if shared := _shapes(kinds) & _shapes(against):
            ours, theirs = (
                {m for k in ks if k[:2] in shared for m in k[2:]} for ks in (kinds, against)
            )
            if marks := sorted(ours - theirs):
                return _MARKS[marks[0]]
        # A type that is there in every zone is named without any.
        missing = {type for _, type in _shapes(self._vocabulary.everything) - _shapes(kinds)}
        anywhere = {kind.type for kind in kinds} - missing
        places = {self._nouns(anywhere): [""]} if anywhere else {}
        for zone, where in self._table.zones.items():
            if types := {kind.type for kind in kinds if kind.zone == zone} - anywhere:
                places.setdefault(self._nouns(types), []).append(where)
        groups = [f"{nouns} {self._either(wheres)}".strip() for nouns, wheres in places.items()]
        return ", or ".join(groups) or "nothing"

    def _nouns(self, types: set[str]) -> str:
        types = types - {each for each, like in self._table.subtypes.items() if like in types}
        return self._either([text for type, text in self._table.types.items() if type in types])

    def _either(self, texts: Sequence[str]) -> str:
        *others, last = [each for each in dict.fromkeys(texts) if each] or [""]
        return f"{', '.join(others)} or {last}" if others else last


def _shapes(kinds: Kinds) -> set[tuple[str, ...]]:
    return {kind[:2] for kind in kinds}
