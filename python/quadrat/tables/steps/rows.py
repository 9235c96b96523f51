"""The table as the steps see it."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import Any

Row = dict[str, Any]

MEASURED, PUBLISHED, PREDICTED = "measured", "published", "predicted"


def measured(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["origin"] == MEASURED and row["status"] == "done"]


def grouped(rows: Iterable[Row], *keys: str) -> dict[tuple[Any, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row.get(key) for key in keys)].append(row)
    return groups


def peer_name(row: Row) -> str | None:
    return row.get("peer") or row.get("driver")


def middle(rows: Iterable[Row], column: str) -> float:
    return float(median(row[column] for row in rows))
