"""Judges a study's claims by its table. A time counts with its noise."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from quadrat.report.runs import select
from quadrat.report.words import FAILS, HOLDS, UNTESTABLE, label, readable
from quadrat.tables.steps.rows import MEASURED

# A few repetitions in a row agree better than two runs do, and one alone tells no noise at all.
MIN_NOISE = 0.02
NOISE_OF_ONE_REPETITION = 0.05


@dataclass(frozen=True)
class Verdict:
    outcome: str
    evidence: str
    # The indices of the rows that it rests on.
    rows: list[int] = field(default_factory=list)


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

    def against(self, wanted: Any) -> str:
        if not isinstance(wanted, dict):
            return HOLDS if self.middle == wanted else FAILS
        least, most = wanted.get("at-least", -math.inf), wanted.get("at-most", math.inf)
        if least <= self.low and self.high <= most:
            return HOLDS
        return FAILS if self.high < least or self.low > most else UNTESTABLE


def judge(
    claim: Mapping[str, Any], table: pd.DataFrame, scale: str | None = None, stand_in: bool = False
) -> Verdict:
    """A claim is about measured rows, unless it chooses another origin."""
    if stand_in and claim.get("original-data"):
        return Verdict(UNTESTABLE, "it needs the original data")
    if scale not in claim.get("scales", [scale]):
        return Verdict(UNTESTABLE, f"it needs the scale {' or '.join(claim['scales'])}")
    rows = select(table, {"origin": MEASURED} | claim.get("where", {}))
    ratio = claim.get("ratio")
    parts = [select(rows, ratio[side]) for side in ("of", "to")] if ratio else [rows]
    columns = [*claim.get("expect", {}), *([ratio["value"]] if ratio else [])]
    for part in parts:
        if reason := _lack(part, columns, table):
            return Verdict(UNTESTABLE, reason)
    if "identical" in claim and len(rows) < 2:
        return Verdict(UNTESTABLE, "there is only one row to compare")

    outcomes, evidence = zip(*_findings(claim, rows, parts), strict=True)
    outcome = _least_favourable(set(outcomes))
    doubt = "too close to tell from noise; " if outcome == UNTESTABLE else ""
    return Verdict(outcome, doubt + "; ".join(evidence), [i for part in parts for i in part.index])


def _lack(rows: pd.DataFrame, columns: list[str], table: pd.DataFrame) -> str:
    """Why these rows cannot tell, if they cannot. A missing value has its cause in other rows."""
    if not rows.empty and (reasons := set(rows["status"]) - {"done"}):
        return "; ".join(sorted(reasons))
    if rows.empty or rows.reindex(columns=columns).isna().any(axis=None):
        return "; ".join(sorted(set(table["status"]) - {"done"})) or "the table has no such values"
    return ""


def _findings(
    claim: Mapping[str, Any], rows: pd.DataFrame, sides: list[pd.DataFrame]
) -> Iterator[tuple[str, str]]:
    for column, wanted in claim.get("expect", {}).items():
        found = [_estimate(point, column) for point in _points(rows)]
        yield _compare(label(column), found, wanted)
    if column := claim.get("identical"):
        kinds = rows[column].nunique(dropna=False)
        yield (
            HOLDS if kinds == 1 else FAILS,
            f"{len(rows)} rows have {'the same' if kinds == 1 else f'{kinds} values of'} {column}",
        )
    if ratio := claim.get("ratio"):
        above, below = (_estimate(side, ratio["value"]) for side in sides)
        yield _compare("ratio of the medians", [above.over(below)], ratio)


def _compare(name: str, found: list[Estimate], wanted: Any) -> tuple[str, str]:
    middles = _span([each.middle for each in found])
    noisy = _span([end for each in found for end in (each.low, each.high)])
    noise = f" ({noisy} with noise)" if noisy != middles and isinstance(wanted, dict) else ""
    return (
        _least_favourable({each.against(wanted) for each in found}),
        f"{name}: claimed {_words(wanted)}, found {middles}{noise}",
    )


def _least_favourable(outcomes: set[str]) -> str:
    return next(outcome for outcome in (FAILS, UNTESTABLE, HOLDS) if outcome in outcomes)


def _is_timed(rows: pd.DataFrame) -> bool:
    return "repetition" in rows and bool(rows["repetition"].notna().all())


def _points(rows: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of each, which are its repetitions."""
    numbers = (rows["repetition"] == 1).cumsum() if _is_timed(rows) else rows.index.to_series()
    return [point for _, point in rows.groupby(numbers)]


def _estimate(rows: pd.DataFrame, column: str) -> Estimate:
    """The median, between the least and the greatest that one repetition alone would give."""
    middle = float(rows[column].median())
    if not _is_timed(rows):
        return Estimate(middle, middle, middle)
    rounds = rows.groupby("repetition")[column].median()
    margin = abs(middle) * (MIN_NOISE if len(rounds) > 1 else NOISE_OF_ONE_REPETITION)
    return Estimate(middle, min(middle - margin, *rounds), max(middle + margin, *rounds))


def _span(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(readable(float(end)) for end in (min(values), max(values))))


def _words(wanted: Any) -> str:
    if not isinstance(wanted, dict):
        return readable(wanted)
    return " and ".join(
        f"{bound.replace('-', ' ')} {readable(wanted[bound])}"
        for bound in ("at-least", "at-most")
        if bound in wanted
    )
