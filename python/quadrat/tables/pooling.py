"""Keeps a plot from mixing rows that differ in a key which it does not show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from quadrat.base.errors import InputError

MAX_FACETS = 12

Row = Mapping[str, Any]


def shown_keys(spec: Mapping[str, Any]) -> list[str]:
    """These place a row in the figure. A heatmap's y is one of them, and a curve's is its value."""
    return [spec[key] for key in ("x", "y" if "value" in spec else "by", "facet") if key in spec]


def hidden_keys(rows: Sequence[Row], labels: Iterable[str], spec: Mapping[str, Any]) -> list[str]:
    """Returns the keys to facet by, and refuses a figure that would need too many panels."""
    pool = spec.get("pool", [])
    pooled = {"repetition", *([pool] if isinstance(pool, str) else pool)}
    shown = ["origin", *shown_keys(spec)]
    hidden: list[str] = []
    for key in labels:
        if key not in pooled and _varies_in_one_place(rows, key, [*shown, *hidden]):
            hidden.append(key)
    facets = [*hidden, *([spec["facet"]] if "facet" in spec else [])]
    if hidden and (count := len({_values(row, facets) for row in rows})) > MAX_FACETS:
        raise InputError(
            f"its rows also differ in {' and '.join(hidden)}, which would take {count} panels; "
            f"choose some with 'where', or mix them with 'pool: [{', '.join(hidden)}]'"
        )
    return hidden


def _values(row: Row, keys: Iterable[str]) -> tuple[str, ...]:
    """Returns them as text, since an absent value is NaN, which differs even from itself."""
    return tuple(str(row.get(key)) for key in keys)


def _varies_in_one_place(rows: Sequence[Row], key: str, place: list[str]) -> bool:
    seen = defaultdict(set)
    for row in rows:
        seen[_values(row, place)].add(_values(row, [key]))
    return any(len(values) > 1 for values in seen.values())
