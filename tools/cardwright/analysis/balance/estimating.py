"""From results to each card's effect, and a verdict on the set."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, log10
from statistics import median, median_low
from typing import Literal

from cardwright.analysis.balance.design import DECK, Design
from cardwright.analysis.balance.playing import Results
from cardwright.analysis.balance.regression import Regression, t_quantile

CardVerdict = Literal["strong", "weak", "fine", "unsure"]

TOLERANCE_A_COPY = 0.02
_CHANCE_OF_ERROR = 0.05
# The degrees of freedom that it takes to give an interval, and to give a verdict. Most deals are
# split, so a dozen say little about the spread.
_FEWEST_DEGREES, _DEGREES_FOR_A_VERDICT = 8, 25
# The variance of a deal's result that is assumed of a run too short to show its own.
_USUAL_VARIANCE = 0.1
# An interval's width is itself an estimate, so the games that are advised allow for more.
_TO_SPARE = 1.15


@dataclass(frozen=True)
class Interval:
    """A change in win rate, with its 95% interval."""

    effect: float
    low: float
    high: float

    @property
    def is_known(self) -> bool:
        """Whether there were games enough to say anything at all."""
        return (self.low, self.high) != (-1, 1)


@dataclass(frozen=True)
class CardEffect(Interval):
    name: str
    verdict: CardVerdict
    # The games in which it was put in a deck, and the share of those in which it was played.
    games: int
    played: float | None
    # The median turn on which it was first played.
    turn: int | None


@dataclass(frozen=True)
class Estimate:
    # Strongest first.
    cards: list[CardEffect]
    # The set's average card in place of the background's, if the two can be told apart.
    whole_set: Interval | None
    tolerance: float
    # About how many games would leave no card unsure. None if none is.
    games_needed: int | None

    @property
    def outliers(self) -> list[CardEffect]:
        return [card for card in self.cards if card.verdict in ("strong", "weak")]

    @property
    def unsure(self) -> list[CardEffect]:
        return [card for card in self.cards if card.verdict == "unsure"]


@dataclass(frozen=True)
class _Contrast:
    effect: float
    # Half of its own 95% interval, and of the wider one that holds for all the cards at once.
    reach: float
    margin: float

    @property
    def interval(self) -> tuple[float, float, float]:
        if self.reach == inf:
            return 0.0, -1.0, 1.0
        effect, reach = self.effect, self.reach
        return _rate(effect), _rate(effect - reach), _rate(effect + reach)

    @property
    def blur(self) -> float:
        """The smallest tolerance by which the card could be called fine."""
        return max(2 * self.reach, self.margin)

    def verdict(self, tolerance: float) -> CardVerdict:
        if abs(self.effect) > max(tolerance, self.margin):
            return "strong" if self.effect > 0 else "weak"
        return "fine" if self.blur <= tolerance else "unsure"


def estimate(design: Design, results: Results, tolerance: float) -> Estimate:
    names = [card["name"] for card in design.measured]
    fit = Regression(names, results.observations)
    contrasts: dict[str, _Contrast] = {}
    whole_set = None
    for key, group in design.groups.items():
        baseline = _baseline(fit, group, len(names), tolerance)
        contrasts |= _contrasts(fit, group, baseline, len(names))
        if key == DECK and baseline and design.has_own_background:
            freedom = min(map(fit.degrees_of_freedom, baseline))
            whole = _contrast(*fit.mean(baseline), freedom, 1)
            whole_set = Interval(*whole.interval) if whole.reach < inf else None
    cards = []
    can_see_plays = any("card" in (*a.required, *a.optional) for a in design.game.actions.values())
    for name, contrast in contrasts.items():
        games, turns = results.usage[name].games, results.usage[name].turns
        played = round(len(turns) / games, 4) if games and can_see_plays else None
        use = games, played, median_low(turns) if turns else None
        cards.append(CardEffect(*contrast.interval, name, contrast.verdict(tolerance), *use))
    cards.sort(key=lambda card: (-card.effect, card.name))
    blurs = [contrasts[card.name].blur for card in cards if card.verdict == "unsure"]
    needed = _games_needed(design, results.games, max(blurs), tolerance) if blurs else None
    return Estimate(cards, whole_set, tolerance, needed)


def _baseline(fit: Regression, group: list[str], tests: int, tolerance: float) -> list[str]:
    """The cards whose average the effects are measured from: the set, less its outliers.

    One monster would otherwise make every fair card look weak. At least half of the cards stay.
    A lone card has no set, and is measured from the background.
    """
    if len(group) == 1:
        return []
    known = [name for name in group if fit.degrees_of_freedom(name) >= _FEWEST_DEGREES] or group
    middle = median(map(fit.coefficient, known))
    nearest = sorted(known, key=lambda name: abs(fit.coefficient(name) - middle))
    core = nearest[: max(2, ceil(len(known) / 2))]
    contrasts = _contrasts(fit, known, core, tests)
    return [n for n in known if n in core or contrasts[n].verdict(tolerance) in ("fine", "unsure")]


def _contrasts(
    fit: Regression, names: Sequence[str], baseline: Sequence[str], tests: int
) -> dict[str, _Contrast]:
    return {
        name: _contrast(effect, error, fit.degrees_of_freedom(name), tests)
        for name, (effect, error) in zip(names, fit.against(names, baseline), strict=True)
    }


def _contrast(effect: float, error: float, freedom: int, tests: int) -> _Contrast:
    """The margin shares the chance of a false alarm among the tests, by Bonferroni's rule."""
    if freedom < _FEWEST_DEGREES or not error:
        return _Contrast(0.0, inf, inf)
    reach, margin = (error * t_quantile(1 - _CHANCE_OF_ERROR / 2 / n, freedom) for n in (1, tests))
    return _Contrast(effect, reach, margin if freedom >= _DEGREES_FOR_A_VERDICT else inf)


def _games_needed(design: Design, games: int, blur: float, tolerance: float) -> int:
    """An interval shrinks with the square root of the games."""
    count = len(design.measured)
    if blur == inf or games < 10 * count + 100:
        blur, games = _expected_blur(design)
    needed = games * (blur / tolerance) ** 2 * _TO_SPARE
    unit = 10 ** max(1, floor(log10(needed)) - 1)
    return int(ceil(needed / unit) * unit)


def _expected_blur(design: Design) -> tuple[float, int]:
    """And the games that it is expected of, going by how often the rarest card is dealt."""
    seen = dict.fromkeys((card["name"] for card in design.measured), 0)
    deals = 200 + 20 * len(seen)
    for deal in map(design.deal, range(deals)):
        for name in (*deal.cards_of(0), *deal.cards_of(1)):
            seen[name] += 1
    error = (_USUAL_VARIANCE / max(1, min(seen.values()))) ** 0.5
    return _contrast(0, error, deals, len(seen)).blur, 2 * deals


def _rate(change: float) -> float:
    return round(min(1.0, max(-1.0, change)), 4) + 0.0  # The sum turns -0.0 into 0.0.
