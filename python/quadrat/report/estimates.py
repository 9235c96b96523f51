"""A value of a table with its noise, and how it stands to a claim's bounds."""

import math
import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from quadrat.report.words import CONTRADICTED, INCONCLUSIVE, REPRODUCED, SAME_DIRECTION, readable

# A few repetitions in a row agree better than two runs do, and one alone tells no noise at all.
MIN_NOISE = 0.02
NOISE_OF_ONE_REPETITION = 1 / 3
# A published factor is from other hardware, so ours may be this many times larger or smaller.
LEEWAY_OF_A_FACTOR = 2
_FROM_TIMES = re.compile(
    "second|speed|efficiency|share|percent|cost|gain|over_best|serial_fraction"
)


@dataclass(frozen=True)
class Estimate:
    middle: float
    low: float
    high: float

    def over(self, other: "Estimate") -> "Estimate":
        def quotient(above: float, below: float) -> float:
            return above / below if below else math.inf

        return Estimate(
            quotient(self.middle, other.middle),
            quotient(self.low, other.high),
            quotient(self.high, other.low),
        )


@dataclass(frozen=True)
class Bounds:
    least: float
    most: float
    # A factor that misses its bounds can still lie on their side of 1.
    is_factor: bool = False

    @classmethod
    def of(cls, wanted: Any, is_factor: bool = False) -> "Bounds":
        if not isinstance(wanted, dict):
            return cls(wanted, wanted)
        if "about" in wanted:
            factors = wanted["about"] if isinstance(wanted["about"], list) else [wanted["about"]]
            least = max(1, min(factors) / LEEWAY_OF_A_FACTOR)
            return cls(least, max(factors) * LEEWAY_OF_A_FACTOR, is_factor=True)
        return cls(wanted.get("at-least", -math.inf), wanted.get("at-most", math.inf), is_factor)

    def outcome(self, found: Estimate) -> str:
        if self.least <= found.low and found.high <= self.most:
            return REPRODUCED
        widest = self._side_of_one()
        if widest.least < found.low and found.high < widest.most:
            return SAME_DIRECTION
        is_outside = found.high < widest.least or found.low > widest.most
        return CONTRADICTED if is_outside else INCONCLUSIVE

    def _side_of_one(self) -> "Bounds":
        if self.is_factor and self.least >= 1:
            return Bounds(1, math.inf)
        return Bounds(-math.inf, 1) if self.is_factor and self.most <= 1 else self

    def __str__(self) -> str:
        least, most = readable(float(self.least)), readable(float(self.most))
        if self.most == math.inf:
            return f"at least {least}"
        if self.least == -math.inf:
            return f"at most {most}"
        return least if self.least == self.most else f"{least} to {most}"


def has_repetitions(rows: pd.DataFrame) -> bool:
    return "repetition" in rows and bool(rows["repetition"].notna().all())


def is_timed(rows: pd.DataFrame, column: str) -> bool:
    return has_repetitions(rows) and bool(_FROM_TIMES.search(column))


def estimate(rows: pd.DataFrame, column: str) -> Estimate:
    """Returns the median, between the least and the greatest that one repetition would give."""
    middle = float(rows[column].median())
    if not is_timed(rows, column):
        return Estimate(middle, middle, middle)
    rounds = rows.groupby("repetition")[column].median()
    margin = abs(middle) * (MIN_NOISE if len(rounds) > 1 else NOISE_OF_ONE_REPETITION)
    return Estimate(middle, min(middle - margin, *rounds), max(middle + margin, *rounds))


def span(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(readable(float(end)) for end in (min(values), max(values))))
