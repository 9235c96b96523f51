"""Judges a study's claims by its table."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from experiments.study import matches
from experiments.table_steps.rows import MEASURED
from reports.style import readable

HOLDS, FAILS, UNTESTABLE = "holds", "does not hold", "not testable here"


@dataclass(frozen=True)
class Verdict:
    text: str
    outcome: str
    evidence: str


def select(table: pd.DataFrame, where: Mapping[str, Any]) -> pd.DataFrame:
    chosen = [
        matches({str(key): value for key, value in row.items()}, where)
        for row in table.to_dict("records")
    ]
    return table.loc[np.array(chosen, dtype=bool)]


def judge(
    claim: Mapping[str, Any], table: pd.DataFrame, scale: str | None = None, stand_in: bool = False
) -> Verdict:
    """A claim is about this run's rows, unless it chooses another origin."""
    if stand_in and claim.get("original-data"):
        return Verdict(claim["text"], UNTESTABLE, "it needs the original data")
    if scale not in claim.get("scales", [scale]):
        return Verdict(
            claim["text"], UNTESTABLE, f"it needs the scale {' or '.join(claim['scales'])}"
        )
    rows = select(table, {"origin": MEASURED} | claim.get("where", {}))
    ratio = claim.get("ratio")
    needed = [select(rows, ratio[side]) for side in ("of", "to")] if ratio else [rows]
    for part in needed:
        reasons = sorted(set((table if part.empty else part)["status"]) - {"done"})
        if reasons or part.empty:
            return Verdict(
                claim["text"], UNTESTABLE, "; ".join(reasons) or "the table has no such rows"
            )
    if "identical" in claim and len(rows) < 2:
        return Verdict(claim["text"], UNTESTABLE, "there is only one row to compare")
    findings = list(_findings(claim, rows))
    outcome = HOLDS if all(holds for holds, _ in findings) else FAILS
    return Verdict(claim["text"], outcome, "; ".join(evidence for _, evidence in findings))


def _findings(claim: Mapping[str, Any], rows: pd.DataFrame) -> Iterator[tuple[bool, str]]:
    for column, wanted in claim.get("expect", {}).items():
        values = _values(rows, column)
        found = " to ".join(dict.fromkeys(map(readable, (float(min(values)), float(max(values))))))
        yield (
            all(_meets(value, wanted) for value in values),
            f"{column}: claimed {_words(wanted)}, found {found}",
        )
    if column := claim.get("identical"):
        kinds = rows[column].nunique(dropna=False)
        yield (
            kinds == 1,
            f"{len(rows)} rows have {'the same' if kinds == 1 else f'{kinds} values of'} {column}",
        )
    if ratio := claim.get("ratio"):
        above, below = (select(rows, ratio[side])[ratio["value"]].median() for side in ("of", "to"))
        quotient = float(above / below)
        yield (
            _meets(quotient, ratio),
            f"ratio of the medians: claimed {_words(ratio)}, found {quotient:.3g}",
        )


def _values(rows: pd.DataFrame, column: str) -> list[float]:
    """One for each point: the median, if it was repeated."""
    if "repetition" not in rows or rows["repetition"].isna().any():
        return list(rows[column])
    return list(rows.groupby((rows["repetition"] == 1).cumsum())[column].median())


def _meets(value: float, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(value == wanted)
    return bool(wanted.get("at-least", -math.inf) <= value <= wanted.get("at-most", math.inf))


def _words(wanted: Any) -> str:
    if not isinstance(wanted, dict):
        return readable(wanted)
    return " and ".join(
        f"{bound.replace('-', ' ')} {readable(wanted[bound])}"
        for bound in ("at-least", "at-most")
        if bound in wanted
    )
