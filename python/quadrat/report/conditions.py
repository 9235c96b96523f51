"""Works out the conditions of a claim on some rows: `expect`, `identical`, `ratio` and `rank`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from quadrat.report.estimates import Bounds, Estimate, estimate, has_repetitions, is_timed, span
from quadrat.report.runs import select
from quadrat.report.words import label, least_favourable, readable
from quadrat.tables.steps.rows import PUBLISHED

Spec = Mapping[str, Any]


class MissingValuesError(Exception):
    """The rows that it carries lack what a condition needs."""


@dataclass(frozen=True)
class Finding:
    name: str
    found: list[Estimate]
    bounds: Bounds
    rows: pd.DataFrame
    is_timed: bool = False

    @property
    def outcome(self) -> str:
        return least_favourable(map(self.bounds.outcome, self.found))

    @property
    def value(self) -> str:
        return span([each.middle for each in self.found])

    def __str__(self) -> str:
        noisy = span([end for each in self.found for end in (each.low, each.high)])
        noise = f" ({noisy} with noise)" if noisy != self.value else ""
        return f"{self.name}: {self.value}{noise}"


def findings(claim: Spec, rows: pd.DataFrame) -> Iterator[Finding]:
    for column, wanted in claim.get("expect", {}).items():
        chosen = _having(rows, column)
        found = [estimate(point, column) for point in _points(chosen)]
        yield Finding(label(column), found, Bounds.of(wanted), chosen, is_timed(chosen, column))
    if column := claim.get("identical"):
        if len(chosen := _having(rows, column)) < 2:
            raise MissingValuesError(rows)
        kinds = chosen[column].nunique()
        name = f"values of {column} in {len(chosen)} rows"
        yield Finding(name, [Estimate(kinds, kinds, kinds)], Bounds(1, 1), chosen)
    yield from (_ratio(spec, rows) for spec in _ratios(claim))
    if "rank" in claim:
        yield _rank(claim["rank"], rows)


def thresholds(claim: Spec) -> list[str]:
    """Says in words what Quadrat asks of the rows, in the order of the findings."""
    asked = [f"{label(key)} {Bounds.of(wanted)}" for key, wanted in claim.get("expect", {}).items()]
    asked += [f"the same {claim['identical']} in all rows"] if "identical" in claim else []
    asked += [
        f"{label(spec['value'])}, {_name(spec)}: {Bounds.of(spec)}"
        + (f" for each {spec['each']}" if "each" in spec else "")
        for spec in _ratios(claim)
    ]
    return asked + ([f"rank {Bounds.of(claim['rank'])}"] if "rank" in claim else [])


def _ratios(claim: Spec) -> list[Spec]:
    ratios = claim.get("ratio", [])
    return ratios if isinstance(ratios, list) else [ratios]


def _name(ratio: Spec) -> str:
    def side(chosen: Spec, other: Spec) -> str:
        return ", ".join(
            _setting(key, value if isinstance(value, list) else [value])
            for key, value in chosen.items()
            if other.get(key) != value
        )

    of, to = ratio["of"], ratio["to"]
    shared = "".join(f" at {key} {readable(to[key])}" for key in of if of[key] == to.get(key))
    return f"{side(of, to)} over {side(to, of)}{shared}"


def _setting(key: str, values: list[Any]) -> str:
    """A name speaks for itself, unless it is as short as a design's letter."""
    is_name = isinstance(values[0], str) and len(values[0]) > len("off")
    return ("" if is_name else f"{key} ") + " or ".join(map(readable, values))


def _ratio(spec: Spec, rows: pd.DataFrame) -> Finding:
    column, key = spec["value"], spec.get("each")
    sides = [_having(select(rows, spec[side]), column) for side in ("of", "to")]
    pairs = [sides]
    # A side that names one value of the key is set against each value of the other.
    varies = [isinstance(spec[side].get(key, []), list) for side in ("of", "to")]
    if key and any(varies):
        values = _having(sides[varies.index(True)], key).loc[:, key].drop_duplicates()
        pairs = [
            [
                _having(part[part[key] == value], column) if is_varied else part
                for part, is_varied in zip(sides, varies, strict=True)
            ]
            for value in values
        ]
    found = [estimate(above, column).over(estimate(below, column)) for above, below in pairs]
    used = pd.concat(sides)
    return Finding(
        _name(spec), found, Bounds.of(spec, is_factor=True), used, is_timed(used, column)
    )


def _rank(spec: Spec, rows: pd.DataFrame) -> Finding:
    """The least value has rank 1."""
    column, chosen = spec["value"], _having(rows, spec["value"])
    own = _having(select(chosen, spec["of"]), column)
    one = estimate(own, column)
    others = [estimate(part, column) for _, part in chosen.drop(own.index).groupby(spec["among"])]
    rank = Estimate(
        1 + sum(other.middle < one.middle for other in others),
        1 + sum(other.high < one.low for other in others),
        1 + sum(other.low < one.high for other in others),
    )
    return Finding("rank", [rank], Bounds.of(spec), chosen, is_timed(chosen, column))


def _having(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    if rows.empty or set(rows["status"]) != {"done"} or column not in rows:
        raise MissingValuesError(rows)
    # Each published table has its own columns.
    if (rows["origin"] == PUBLISHED).all() and rows[column].notna().any():
        return rows.dropna(subset=column)
    if rows[column].isna().any():
        raise MissingValuesError(rows)
    return rows


def _points(rows: pd.DataFrame) -> list[pd.DataFrame]:
    """Returns the rows of each, which are its repetitions."""
    starts = rows["repetition"] == 1 if has_repetitions(rows) else pd.Series(True, rows.index)
    return [point for _, point in rows.groupby(starts.cumsum())]
