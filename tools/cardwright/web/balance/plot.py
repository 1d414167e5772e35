"""Where everything goes in the plot of effect against cost.

Across is in percent and down is in pixels, so that the plot fits any width and its text stays
the same size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor

from cardwright.analysis.balance.estimating import CardEffect

HEIGHT, TOP, BOTTOM = 380, 12, 352
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_MOST_TICKS, _MOST_COLUMNS, _MOST_NAMED = 9, 13, 6
# How much of its column the cards of one cost spread over.
_SPREAD = 0.7
_LINE = 15


@dataclass(frozen=True)
class Dot:
    card: CardEffect
    rank: int
    x: float
    y: float
    top: float
    bottom: float
    # Where its name is written, if it is.
    label_y: float | None = None


@dataclass(frozen=True)
class Plot:
    dots: list[Dot]
    # Each is a label and its place.
    columns: list[tuple[str, float]]
    ticks: list[tuple[str, float]]
    # The top and bottom of the tolerance.
    band: tuple[float, float]


def plot_of(cards: Sequence[CardEffect], costs: Mapping[str, float], tolerance: float) -> Plot:
    """With no costs at all, the cards stand in the order of their rank."""
    ranks = {card.name: rank for rank, card in enumerate(cards, 1)}
    known = [card for card in cards if card.is_known]
    least = min([-1.25 * tolerance, *(card.low for card in known)])
    most = max([1.25 * tolerance, *(card.high for card in known)])
    step = next((each for each in _STEPS if (most - least) / each < _MOST_TICKS), _STEPS[-1])
    first, last = floor(least / step), ceil(most / step)

    def y(effect: float) -> float:
        return round(TOP + (BOTTOM - TOP) * (last - effect / step) / (last - first), 1)

    keys = {card.name: costs.get(card.name) if costs else ranks[card.name] for card in cards}
    columns = _columns(set(keys.values()))
    width, dots = 100 / len(columns), []
    for at, column in enumerate(columns):
        sharing = sorted((c for c in known if keys[c.name] == column), key=lambda c: c.name)
        for place, card in enumerate(sharing):
            x = round(width * (at + 0.5 + _SPREAD * ((place + 0.5) / len(sharing) - 0.5)), 2)
            dots.append(Dot(card, ranks[card.name], x, y(card.effect), y(card.high), y(card.low)))
    labels = [
        ("none" if column is None else f"{column:g}", round(width * (at + 0.5), 2))
        for at, column in enumerate(columns)
    ]
    ticks = [(f"{100 * n * step:+.0f}" if n else "0", y(n * step)) for n in range(first, last + 1)]
    shown = labels[:: ceil(len(labels) / _MOST_COLUMNS)]
    return Plot(_with_names(dots), shown, ticks, (y(tolerance), y(-tolerance)))


def _columns(keys: set[float | None]) -> list[float | None]:
    """Whole numbers keep their gaps, unless those would crowd the rest."""
    numbers = {key for key in keys if key is not None}
    if numbers and max(numbers) - min(numbers) < _MOST_COLUMNS:
        numbers |= {*range(ceil(min(numbers)), ceil(max(numbers)))}
    return [*sorted(numbers), *[None] * (None in keys)]


def _with_names(dots: list[Dot]) -> list[Dot]:
    """Names the furthest outliers, each where no other name is."""
    taken: list[float] = []
    named = []
    for dot in sorted(dots, key=lambda dot: -abs(dot.card.effect)):
        is_free = len(taken) < _MOST_NAMED and all(abs(dot.y - y) >= _LINE for y in taken)
        if is_named := is_free and dot.card.verdict in ("strong", "weak"):
            taken.append(dot.y)
        named.append(replace(dot, label_y=dot.y if is_named else None))
    return named[::-1]  # The outliers are drawn last, on top.
