"""Telling which failing cases have one cause, by what they have that the passing ones lack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.language import language_at
from cardwright.analysis.unseen.supply import cards_behind
from cardwright.play.scenarios.table import cards_in
from cardwright.support.json_values import strings_in

Features = frozenset[str]

# Two small cases have one cause if what they share makes a case fail this often, and this many
# times as often as others do.
_TELLING_SHARE, _TELLING_LIFT = 0.06, 4


def features_of(case: Case) -> Features:
    """The words of the cards that take part, alone and with their places; the moves; the calls."""
    words = (name for term, place in terms_in(case) for name in _names(term, place))
    return frozenset((*words, *(f"action.{move['action']}" for move in case.moves), *case.calls))


def terms_in(case: Case) -> Iterator[tuple[Term, Term | None]]:
    language, used = language_at(case.level), {*strings_in(list(case.moves))}
    names = [
        card["card"]
        for side in case.setup.values()
        for zone, filling in language.guide.zones.items()
        for card in cards_in(side, zone)
        if card.get("as") in used or not (filling.waits or zone == "deck")
    ]
    names += [card["name"] for card in case.cards[:1]]
    for card in cards_behind(names, {card["name"]: card for card in case.cards}):
        yield from ((use.term, use.place) for use in language.grammar.uses(card))


def _names(term: Term, place: Term | None) -> Iterator[str]:
    yield term.name
    if place:
        yield f"{term.name} in {place.name}"
        if term.is_key and term.definition == "value":
            yield f"a value that is read in {place.name}"


@dataclass
class Evidence:
    """The features of cases that were tried."""

    passed: list[Features] = field(default_factory=list)
    failed: list[Features] = field(default_factory=list)

    def signature(self, features: Features) -> Features:
        """The few of a shrunk case's features that best tell failing cases from passing ones."""
        chosen, best = Features(), self._fit(Features())
        while features - chosen:
            wider = max((chosen | {each} for each in sorted(features - chosen)), key=self._fit)
            if (fit := self._fit(wider)) <= best:
                break
            chosen, best = wider, fit
        return chosen

    def have_one_cause(self, one: Features, other: Features) -> bool:
        failed, passed = self._counts(one & other)
        usual = len(self.failed) / (len(self.failed) + len(self.passed))
        share = failed / (failed + passed or 1)
        return share >= min(0.9, max(_TELLING_SHARE, _TELLING_LIFT * usual))

    def _fit(self, features: Features) -> float:
        """Ochiai's coefficient, as used to find faults from test coverage."""
        failed, passed = self._counts(features)
        return failed / sqrt(len(self.failed) * (failed + passed)) if failed else 0

    def _counts(self, features: Features) -> Sequence[int]:
        return [sum(features <= each for each in cases) for cases in (self.failed, self.passed)]
