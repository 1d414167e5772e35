"""Least squares, with robust (HC2) standard errors for any weighted sum of the coefficients."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

Vector = list[float]
# Lets the matrix be inverted where the data fix only the differences between coefficients.
_RIDGE = 1e-4
# The squared error of one more deal, won outright, is shared among the real ones. A few deals that
# happen to agree then prove nothing.
_DOUBT = 0.25


class Observation(NamedTuple):
    """One deal. Its two games are not independent, so they are never counted apart."""

    # 1 for a card that only the first deck was given, and -1 for the second deck's.
    difference: Mapping[str, int]
    # The first deck's win rate over both games, less a half. A draw is half a win.
    lead: float


class Regression:
    def __init__(self, names: Sequence[str], observations: Sequence[Observation]) -> None:
        self._index = index = {name: at for at, name in enumerate(names)}
        rows = [[(index[name], x) for name, x in each.difference.items()] for each in observations]
        size, leads = len(names), [each.lead for each in observations]
        gram = _weighted_gram(size, ((row, 1.0) for row in rows))
        self._seen = [round(gram[at][at]) for at in range(size)]
        self._spare = len(rows) - size
        for at in range(size):
            gram[at][at] += _RIDGE
        self._inverse = inverse = _inverted(gram)
        totals = [0.0] * size
        for row, lead in zip(rows, leads, strict=True):
            for at, x in row:
                totals[at] += x * lead
        self._fitted = fitted = _times(inverse, totals)

        def squared_error(row: list[tuple[int, int]], lead: float) -> float:
            residual = lead - sum(x * fitted[at] for at, x in row)
            leverage = sum(x * y * inverse[i][j] for i, x in row for j, y in row)
            return residual**2 / max(1 - leverage, _RIDGE) + _DOUBT / len(rows)

        meat = _weighted_gram(size, zip(rows, map(squared_error, rows, leads), strict=True))
        # A row of the inverse, times the meat. Another row times that is a covariance.
        self._half = [_times(meat, row) for row in inverse]

    def coefficient(self, name: str) -> float:
        return self._fitted[self._index[name]]

    def mean(self, names: Sequence[str]) -> tuple[float, float]:
        """Of these coefficients, with its standard error."""
        value, row, half = self._mean(names)
        return value, sqrt(max(0.0, _dot(row, half)))

    def against(self, names: Sequence[str], baseline: Sequence[str]) -> list[tuple[float, float]]:
        """Each coefficient less the mean of the baseline's, with its standard error."""
        mean, mean_row, mean_half = self._mean(baseline)
        found = []
        for at in map(self._index.__getitem__, names):
            row, half = _minus(self._inverse[at], mean_row), _minus(self._half[at], mean_half)
            found.append((self._fitted[at] - mean, sqrt(max(0.0, _dot(row, half)))))
        return found

    def degrees_of_freedom(self, name: str) -> int:
        return min(self._seen[self._index[name]] - 1, self._spare)

    def _mean(self, names: Sequence[str]) -> tuple[float, Vector, Vector]:
        weights = [(name in names) / max(len(names), 1) for name in self._index]
        row = _times(self._inverse, weights)
        half = [_dot(column, weights) for column in zip(*self._half, strict=True)]
        return _dot(weights, self._fitted), row, half


def t_quantile(chance: float, freedom: int) -> float:
    """Of Student's t, by the Cornish-Fisher series. It is within 1% from 4 degrees of freedom."""
    z = NormalDist().inv_cdf(chance)
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + sum(term / freedom**power for power, term in enumerate((*terms, third), 1))


def _weighted_gram(size: int, rows: Iterable[tuple[list[tuple[int, int]], float]]) -> list[Vector]:
    gram = [[0.0] * size for _ in range(size)]
    for row, weight in rows:
        for i, x in row:
            line, scaled = gram[i], weight * x
            for j, y in row:
                line[j] += scaled * y
    return gram


def _inverted(matrix: list[Vector]) -> list[Vector]:
    """By Gauss-Jordan, in place. A positive definite matrix needs no pivoting."""
    for at in range(len(matrix)):
        pivot, matrix[at][at] = matrix[at][at], 1.0
        matrix[at] = top = [each / pivot for each in matrix[at]]
        for other, row in enumerate(matrix):
            if other != at and (factor := row[at]):
                row[at] = 0.0
                matrix[other] = [a - factor * b for a, b in zip(row, top, strict=True)]
    return matrix


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    total: float = sum(map(mul, first, second))
    return total


def _times(matrix: list[Vector], vector: Vector) -> Vector:
    return [_dot(row, vector) for row in matrix]


def _minus(first: Vector, second: Vector) -> Vector:
    return [a - b for a, b in zip(first, second, strict=True)]
