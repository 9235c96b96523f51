"""Two-sided permutation tests of many measures at once, with their effect sizes.

A matrix has a row for each subject and a column for each test. NaN marks an undefined value.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

_VALUES_AT_ONCE = 2**21
# Arrangements whose statistics are equal but for rounding count as equally extreme.
_TIE = 1 - 1e-7
# This is a share of a column's mean square. Below it, a variance is only rounding.
_LEAST_VARIANCE = 1e-12


@dataclass(frozen=True)
class Outcome:
    """It has a value for each test."""

    effect_size: Matrix
    p: Matrix
    p_corrected: Matrix


def unpaired_test(first: Matrix, second: Matrix, permutations: int, seed: int) -> Outcome:
    """Exchanges subjects between the groups. The statistic is Welch's t, the effect Hedges' g."""
    both = np.vstack([first, second])
    counted = np.isfinite(both).astype(float)
    values = _scaled(both - _mean(both))

    def moments(members: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        return _moments(members @ counted, members @ values, members @ values**2)

    def welch_t(in_first: Matrix) -> Matrix:
        (n1, mean1, variance1), (n2, mean2, variance2) = moments(in_first), moments(1 - in_first)
        return np.asarray((mean2 - mean1) / np.sqrt(variance1 / n1 + variance2 / n2))

    own = (np.arange(len(both)) < len(first)).astype(float)
    if math.comb(len(both), len(first)) <= permutations + 1:
        chosen = combinations(range(len(both)), len(first))
        others: Iterator[Any] = (np.isin(range(len(both)), members) for members in chosen)
        next(others)
    else:
        random = _generator(seed)
        others = (random.permutation(own) for _ in range(permutations))
    with np.errstate(divide="ignore", invalid="ignore"):
        (n1, mean1, variance1), (n2, mean2, variance2) = moments(own), moments(1 - own)
        pooled = ((n1 - 1) * variance1 + (n2 - 1) * variance2) / (n1 + n2 - 2)
        return Outcome(_hedges_g(mean2 - mean1, pooled, n1 + n2 - 2), *_test(welch_t, own, others))


def paired_test(first: Matrix, second: Matrix, permutations: int, seed: int) -> Outcome:
    """Flips the signs of the subjects' differences, whose mean and deviation give the effect."""
    count = np.isfinite(second - first).sum(axis=0).astype(float)
    values = _scaled(second - first)
    squares = (values**2).sum(axis=0)

    def student_t(signs: Matrix) -> Matrix:
        _, mean, variance = _moments(count, signs @ values, squares)
        return np.asarray(mean / np.sqrt(variance / count))

    own = np.ones(len(values))
    if 2 ** len(own) <= permutations + 1:
        others: Iterator[Any] = islice(product((1, -1), repeat=len(own)), 1, None)
    else:
        random = _generator(seed)
        others = (1 - 2 * random.randint(2, size=len(own)) for _ in range(permutations))
    with np.errstate(divide="ignore", invalid="ignore"):
        _, mean, variance = _moments(count, own @ values, squares)
        return Outcome(_hedges_g(mean, variance, count - 1), *_test(student_t, own, others))


def _generator(seed: int) -> np.random.RandomState:
    """NumPy promises that this generator, unlike its newer ones, keeps its numbers."""
    return np.random.RandomState(seed)


def _mean(values: Matrix) -> Matrix:
    return np.asarray(np.ma.masked_invalid(values).mean(axis=0).filled(0))


def _scaled(values: Matrix) -> Matrix:
    """Gives each column the largest magnitude 1, and undefined values 0."""
    defined = np.where(np.isfinite(values), values, 0)
    largest = np.abs(defined).max(axis=0, initial=0)
    return np.asarray(defined / np.where(largest > 0, largest, 1))


def _moments(count: Matrix, total: Matrix, squares: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    variance = np.maximum((squares - total**2 / count) / (count - 1), _LEAST_VARIANCE)
    return count, total / count, np.where(count > 1, variance, np.nan)


def _hedges_g(difference: Matrix, variance: Matrix, freedom: Matrix) -> Matrix:
    effect = (1 - 3 / (4 * freedom - 1)) * difference / np.sqrt(variance)
    return np.where(variance > 2 * _LEAST_VARIANCE, effect, np.nan)


def _test(
    statistic: Callable[[Matrix], Matrix], own: Matrix, others: Iterator[Any]
) -> tuple[Matrix, Matrix]:
    """Returns the p-values, and those after Westfall and Young's step-down correction.

    That compares each statistic with the largest of an arrangement, among the tests that are no
    more extreme. Tests that move together, as neighbours in a grid do, so cost little power.
    """
    observed = np.abs(statistic(own[None])[0])
    order = np.argsort(observed, kind="stable")[: np.isfinite(observed).sum()]
    thresholds = _TIE * observed[order] - _LEAST_VARIANCE
    # The observed arrangement is one of them.
    total, alone, among_all = 1, np.ones(len(order)), np.ones(len(order))
    at_once = max(1, _VALUES_AT_ONCE // max(len(observed), len(own)))
    while some := list(islice(others, at_once)):
        found = np.nan_to_num(np.abs(statistic(np.array(some, dtype=float))))[:, order]
        alone += (found >= thresholds).sum(axis=0)
        among_all += (np.maximum.accumulate(found, axis=1) >= thresholds).sum(axis=0)
        total += len(some)
    p, corrected = np.full((2, len(observed)), np.nan)
    p[order] = alone / total
    corrected[order] = np.maximum.accumulate(among_all[::-1])[::-1] / total
    return p, corrected
