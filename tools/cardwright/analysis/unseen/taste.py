"""How likely each word is to be picked, where several would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from random import Random

from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.language import Narrowing
from cardwright.analysis.unseen.routes import Unfit
from cardwright.analysis.unseen.scope import Pending, Scope

# At this depth only plain words are written, so that a card ends.
_DEEPEST = 4
# How much likelier a word is for being the level's own, or for having just been given a meaning.
_NEWEST, _BOUND = 3, 3
_PLAIN_KEY = 0.4


@dataclass(frozen=True)
class Taste:
    chance: Random
    # How often it picks among all words, and not only the plain ones.
    daring: float

    def word(self, words: Sequence[Term], scope: Scope) -> Term:
        language = scope.language
        if self.chance.random() >= self.daring or len(scope.slots) >= _DEEPEST:
            words = [word for word in words if language.hints(word).plain] or words
        if not words:
            raise Unfit
        return self.chance.choices(words, [self._weight(word, scope) for word in words])[0]

    def keys(self, optional: Sequence[Term], scope: Scope) -> list[Term]:
        rare = self.daring * min(0.5, 1.2 / (len(optional) + 1)) * (len(scope.slots) < _DEEPEST)
        hints = map(scope.language.hints, optional)
        odds = [each.weight * (_PLAIN_KEY if each.plain else rare) for each in hints]
        return [
            key for key, each in zip(optional, odds, strict=True) if self.chance.random() < each
        ]

    def narrowing(self, ways: Sequence[Narrowing], scope: Scope) -> Narrowing:
        rare, hints = self.daring / 3 + 0.01, scope.language.hints
        odds = [prod(1 if hints(word).plain else rare for word in way.words) for way in ways]
        return self.chance.choices(ways, odds)[0]

    def length(self, term: Term, scope: Scope, is_featured: bool) -> int:
        # What follows a word shows whether the engine has kept its place.
        more = (0.15 if is_featured else 0.03) + self.daring * 0.3 / (1 + len(scope.slots))
        more = 0.7 if term.form == "card name" else more
        return max(term.fewest or 0, 1) + sum(self.chance.random() < more for _ in range(2))

    def zero(self) -> bool:
        return self.chance.random() < 0.03 + self.daring / 15

    def risks_a_loop(self) -> bool:
        return self.chance.random() < 0.15

    def _weight(self, word: Term, scope: Scope) -> float:
        is_new = self.daring > 0.5 and word.module == scope.language.level.module
        weight = scope.language.hints(word).weight * (_NEWEST if is_new else 1)
        return weight * (_BOUND if isinstance(scope.bound.get(word.name), Pending) else 1)
