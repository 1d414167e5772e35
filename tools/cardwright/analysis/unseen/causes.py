"""Telling which failing cases have one cause, by what they have that the passing ones lack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt

from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.cells import ACTION, Cell
from cardwright.analysis.unseen.grammar import ROOT, Term
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.language import language_at
from cardwright.analysis.unseen.supply import cards_behind
from cardwright.course.card_sets import frame_keys
from cardwright.play.scenarios.table import cards_in
from cardwright.support.json_values import strings_in

Features = frozenset[str]

# Words are to blame if so many of the cases that have them fail, beyond those that would anyway.
_GUILTY_SHARE = 0.3
_FEW_CARDS = 4
_NEARLY = 0.85
_VAGUE = ("type", "zone", "effects", "each", "target", "targets")


def features_of(case: Case) -> Features:
    """The words of the cards that take part, alone and with their places; the moves; the calls."""
    words = (name for term, place in terms_in(case) for name in _names(term, place))
    return frozenset((*words, *(ACTION + move["action"] for move in case.moves), *case.calls))


def terms_in(case: Case) -> Iterator[tuple[Term, Term | None]]:
    """Less those that could blame nothing: printed stats, plain numbers and the heroes."""
    language, used = language_at(case.level), {*strings_in(list(case.moves))}
    names = [
        card["card"]
        for side in case.setup.values()
        for zone, filling in language.guide.zones.items()
        for card in cards_in(side, zone)
        if card.get("as") in used or not (filling.waits or zone == "deck")
    ]
    is_shrunk = len(case.cards) <= _FEW_CARDS
    names += [card["name"] for card in (case.cards if is_shrunk else case.cards[:1])]
    frame = frame_keys(case.level.game)
    for card in cards_behind(names, {card["name"]: card for card in case.cards}):
        for use in language.grammar.uses(card):
            hints = language.hints(use.term)
            is_filler = hints.plain and (hints.selects == "hero" or use.term.spelling == "number")
            if not (is_filler or use.path[0] in frame):
                yield use.term, use.place


def rare_words(case: Case) -> Features:
    """Those that the generator does not use to surround others. A shrunk case needs each."""
    hints = guide_of(case.level.game).hints
    words = (term.chain[0] for term, _ in terms_in(case) if term.definition != ROOT)
    rare = (word.name for word in words if not (hints(word.name).plain or word.required))
    return frozenset(name for name in rare if not is_vague(name))


def words_of(features: Features) -> list[str]:
    """The words and the places that these name."""
    return [part for feature in sorted(features) for part in feature.split(" in ") if "." in part]


def is_about(cell: Cell, case: Case, signature: Features) -> bool:
    """Whether a case still has its cell's word, and that has to do with what marks the case out."""
    features = features_of(case)
    if cell.topic:
        return cell.word in features
    if cell.is_an_action:
        return cell.word in features and not (case.calls or any(terms_in(case)))
    if is_vague(cell.word):
        return False
    placed = f"{cell.word} in {cell.place}" if "." in cell.place else cell.word
    marks = [mark for mark in words_of(signature) if not mark.startswith(ACTION)]
    is_marked = not marks or _head(cell.word) in map(_head, marks)
    return placed in features and is_marked and not case.calls


def telling(features: Features) -> Features:
    """Without the moves, and the words that nearly every card has."""
    words = (each for each in features if not each.startswith(ACTION))
    return frozenset(each for each in words if not is_vague(each.partition(" in ")[0]))


def is_vague(word: str) -> bool:
    """Nearly every card has it."""
    return _head(word).rpartition(".")[2] in _VAGUE


def _head(name: str) -> str:
    """Such as "effect.summon", for "effect.summon.count"."""
    return ".".join(name.split(".")[:2])


def _names(term: Term, place: Term | None) -> Iterator[str]:
    yield term.name
    if place:
        yield f"{term.name} in {place.name}"
        if term.is_key and term.definition == "value":
            yield f"a value that is read in {place.name}"
            yield f"a value that is read in {place.definition}"


@dataclass
class Evidence:
    """The features of cases that were tried."""

    passed: list[Features] = field(default_factory=list)
    failed: list[Features] = field(default_factory=list)

    def signature(self, features: Features) -> Features:
        """The few of a shrunk case's features that best tell failing cases from passing ones."""
        # A word that most cards have would fit two bugs at once better than either's own does.
        features = telling(features) or features
        chosen, best = Features(), self._fit(Features())
        while features - chosen:
            wider = max((chosen | {each} for each in sorted(features - chosen)), key=self._fit)
            if (fit := self._fit(wider)) <= best:
                break
            chosen, best = wider, fit
        return chosen

    def blames(self, features: Features) -> bool:
        failed, passed = self._counts(features)
        usual = len(self.failed) / (len(self.failed) + len(self.passed))
        share = failed / (failed + passed or 1)
        return bool(features) and share >= usual + _GUILTY_SHARE * (1 - usual)

    def says_as_much(self, features: Features, others: Features) -> bool:
        """Whether these tell failing cases from passing ones nearly as well as the others do."""
        return bool(features) and self._fit(features) >= _NEARLY * self._fit(others)

    def _fit(self, features: Features) -> float:
        """Ochiai's coefficient, as used to find faults from test coverage."""
        failed, passed = self._counts(features)
        return failed / sqrt(len(self.failed) * (failed + passed)) if failed else 0

    def _counts(self, features: Features) -> Sequence[int]:
        return [sum(features <= each for each in cases) for cases in (self.failed, self.passed)]
