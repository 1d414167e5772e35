"""One way in which an engine differs: a shrunk case, and where the course explains it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.causes import Features, terms_in
from cardwright.analysis.unseen.cells import ACTION, Cell
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.shrinking import USUAL_EFFORT, Shrinker
from cardwright.analysis.unseen.trying import Parting, parting_in
from cardwright.course.rulebook import rules
from cardwright.engines.connection import Engine

_MOST_RULES = 3


@dataclass
class UnseenDifference:
    case: Case
    # None for a random game.
    cell: Cell | None
    # None if the case differed among others, and does not when it is played alone.
    parting: Parting | None
    # What marks out the cases that fail in this way, and how many there were.
    signature: Features = frozenset()
    count: int = 1

    @property
    def module(self) -> int:
        """That of its cell, or else the first that has all its words, moves and calls."""
        if self.cell:
            return self.cell.module
        case = self.case
        needed = {*case.calls, *(move["action"] for move in case.moves)}
        adds = [
            module.number
            for module in case.level.modules
            if needed & {*module.contract.get("calls", ()), *module.contract.get("actions", ())}
        ]
        words = (term.module for term, _ in terms_in(case))
        return min(case.level.module, max([case.level.game.first_module, *adds, *words]))

    @property
    def rules(self) -> list[str]:
        """The likeliest first: those of its calls, of what marks it out, and of its other words."""
        case, guide = self.case, guide_of(self.case.level.game)
        terms = sorted((term for term, _ in terms_in(case)), key=lambda term: -term.module)
        words = [each.name for term in terms for each in reversed(term.chain)]
        words += [ACTION + move["action"] for move in reversed(case.moves)]
        marks = [part for feature in sorted(self.signature) for part in feature.split(" in ")]
        own = [self.cell.word, self.cell.place] if self.cell else []
        telling = [word for word in words if any(each.startswith(word) for each in (*marks, *own))]
        circumstance = guide.circumstances.get(self.cell.circumstance if self.cell else "")
        lists = [guide.hints(word).rules for word in (*case.calls, *telling)]
        lists.insert(len(case.calls) + 1, circumstance.rules if circumstance else ())
        others = [rule for word in words for rule in guide.hints(word).rules]
        return _taught([*_firsts_then_the_rest(lists), *others], case.level.module)[:_MOST_RULES]


def look_into(
    engine: Engine, case: Case, cell: Cell | None, status: str, effort: int = USUAL_EFFORT
) -> UnseenDifference:
    if (parting := parting_in(engine, case)) is None:
        return UnseenDifference(case, cell, None)
    case = replace(case, moves=case.moves[: parting.agreed])
    smaller = Shrinker(engine, effort).shrink(case, status)
    if found := parting_in(engine, smaller):
        return UnseenDifference(replace(smaller, moves=smaller.moves[: found.agreed]), cell, found)
    return UnseenDifference(case, cell, parting)


def _firsts_then_the_rest(lists: Sequence[Sequence[str]]) -> list[str]:
    return [*(each[0] for each in lists if each), *(rule for each in lists for rule in each[1:])]


def _taught(ids: Sequence[str], module: int) -> list[str]:
    known = [each for each in dict.fromkeys(ids) if rules()[each].module <= module]
    return known or [next(rule.id for rule in rules().values() if rule.module == module)]
