"""One way in which an engine differs: a shrunk case, and where the course explains it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.causes import (
    Evidence,
    Features,
    is_about,
    is_vague,
    rare_words,
    terms_in,
    words_of,
)
from cardwright.analysis.unseen.cells import ACTION, Cell
from cardwright.analysis.unseen.grammar import Term
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.shrinking import USUAL_EFFORT, Shrinker
from cardwright.analysis.unseen.symptoms import Symptom, symptom_of
from cardwright.analysis.unseen.trying import Parting, parting_in
from cardwright.course.rulebook import rules
from cardwright.engines.connection import Engine
from cardwright.play.mismatch import Mismatch

_MOST_RULES, _ENOUGH_RULES = 3, 2
# Where most effects stand, which says nothing about one.
_TEXT = "card.effects"


@dataclass
class UnseenDifference:
    case: Case
    # That of the case before it was shrunk. None for a random game.
    cell: Cell | None
    # None if the case differed among others, and does not when it is played alone.
    parting: Parting | None
    # What marks out the cases that fail in this way, and how many there were.
    signature: Features = frozenset()
    count: int = 1

    @property
    def symptom(self) -> Symptom | None:
        """None unless the engine gave a wrong result."""
        problem = self.parting and self.parting.problem
        return symptom_of(problem) if isinstance(problem, Mismatch) else None

    @property
    def symptom_rules(self) -> list[str]:
        """Those that such a result breaks whatever the cards are, as with the order of triggers."""
        level, keys = self.case.level, self.symptom.hint_keys if self.symptom else ()
        named = [rule for key in keys for rule in guide_of(level.game).hints(key).rules]
        return _taught(named, level.module)

    @property
    def subject(self) -> Cell | Symptom | None:
        """What it seems to be about: its cell, unless shrinking has shown that to be innocent."""
        case, module, terms = self.case, self._first_module, self._telling_terms()
        if case.calls:
            return Cell(module, case.calls[0], topic=module)
        is_legal = self.symptom == Symptom("legal_actions")
        if self.symptom_rules and not (terms if is_legal else self._has_a_guilty_word):
            return self.symptom
        if self.cell and is_about(self.cell, case, self.signature):
            return replace(self.cell, place="") if self.cell.place == _TEXT else self.cell
        for term, place in (each for each in terms[:1] if not is_vague(each[0].name)):
            is_placed = (
                place
                and place.name != _TEXT
                and (
                    term.definition != "effect" or f"{term.name} in {place.name}" in self.signature
                )
            )
            return Cell(module, term.name, place.name if place and is_placed else "")
        return Cell(module, ACTION + case.moves[-1]["action"]) if case.moves else None

    @property
    def module(self) -> int:
        subject = self.subject
        return max(subject.module if isinstance(subject, Cell) else 0, self._first_module)

    @property
    def rules(self) -> list[str]:
        """The likeliest first: those of its calls, of what marks it out, and of its other words."""
        case, subject, guide = self.case, self.subject, guide_of(self.case.level.game)
        words = [each.name for term, _ in self._telling_terms() for each in reversed(term.chain)]
        words += [ACTION + move["action"] for move in reversed(case.moves)]
        cell = subject if isinstance(subject, Cell) else Cell(0, "")
        own, marks = [cell.word, cell.place], words_of(self.signature)
        telling = [
            word
            for names in (own, [mark for mark in marks if not mark.startswith(ACTION)])
            for word in words
            if word != _TEXT and any(f"{each}.".startswith(f"{word}.") for each in names)
        ]
        lists = [each for word in (*case.calls, *telling) if (each := guide.hints(word).rules)]
        if circumstance := guide.circumstances.get(cell.circumstance):
            lists.insert(1, circumstance.rules)
        lists.insert(1, () if case.calls else tuple(self.symptom_rules[:1]))
        first = self.symptom_rules if isinstance(subject, Symptom) else []
        likely = _taught([*first, *_firsts_then_the_rest(lists)], case.level.module)
        others = [rule for word in words for rule in guide.hints(word).rules]
        every = _taught([*likely, *self.symptom_rules, *others], case.level.module)
        # Cases that needed nothing of its module have passed, so the bug is most likely there.
        module = self.module
        newest = [rule for rule in every or rules() if rules()[rule].module == module][:1]
        count = min(_MOST_RULES, max(_ENOUGH_RULES, len(likely)))
        count = 1 if case.calls and not self._has_a_guilty_word else count
        is_pinned = case.calls or cell.circumstance or self._has_a_guilty_word
        return list(dict.fromkeys([*([] if is_pinned and every else newest), *every]))[:count]

    @property
    def _has_a_guilty_word(self) -> bool:
        return not rare_words(self.case).isdisjoint(words_of(self.signature))

    @property
    def _first_module(self) -> int:
        """The first that has all its words, moves, calls and events."""
        case, parting = self.case, self.parting
        needed = {*case.calls, *(move["action"] for move in case.moves)}
        needed |= {event["event"] for event in parting.expected[-1].log} if parting else set()
        needed |= {self.symptom.aspect} if self.symptom else set()
        adds = [
            module.number
            for module in case.level.modules
            for table in ("calls", "actions", "events")
            if not needed.isdisjoint(module.contract.get(table, ()))
        ]
        words = (term.module for term, _ in terms_in(case))
        return min(case.level.module, max([case.level.game.first_module, *adds, *words]))

    def _telling_terms(self) -> list[tuple[Term, Term | None]]:
        """The words of its cards: those that mark it out, then the rarer and the newer."""
        marks, rare = words_of(self.signature), rare_words(self.case)

        def rank(term: Term) -> tuple[int, ...]:
            word, is_marked = term.chain[0], term.name in marks
            is_common = word.name not in rare
            return (
                is_vague(word.name),
                is_common,
                not is_marked,
                -term.module,
                term.definition != "effect",
            )

        text = (each for each in terms_in(self.case) if not each[0].required)
        return sorted(text, key=lambda each: rank(each[0]))


def look_into(
    engine: Engine,
    case: Case,
    cell: Cell | None,
    status: str,
    effort: int = USUAL_EFFORT,
    evidence: Evidence | None = None,
) -> UnseenDifference:
    if (parting := parting_in(engine, case)) is None:
        return UnseenDifference(case, cell, None)
    case = replace(case, moves=case.moves[: parting.agreed])
    smaller = Shrinker(engine, effort, evidence).shrink(case, status, parting.result.symptom)
    if found := parting_in(engine, smaller):
        return UnseenDifference(replace(smaller, moves=smaller.moves[: found.agreed]), cell, found)
    return UnseenDifference(case, cell, parting)


def _firsts_then_the_rest(lists: Sequence[Sequence[str]]) -> list[str]:
    return [*(each[0] for each in lists if each), *(rule for each in lists for rule in each[1:])]


def _taught(ids: Sequence[str], module: int) -> list[str]:
    return [each for each in dict.fromkeys(ids) if rules()[each].module <= module]
