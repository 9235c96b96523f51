"""The values of one key of a grid: a single one, a list or a range."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from quadrat.base.errors import InputError

MAX_POINTS = 100_000

Value = str | int | float | bool


def range_values(axis: Mapping[str, Any], are_whole: bool) -> list[float]:
    """Both ends are included. Values that are spread by a count are rounded."""
    # It counts in decimal, so that three steps of 0.1 end on 0.3.
    first, last, step = (Decimal(str(x)) for x in (axis["from"], axis["to"], axis.get("step", 1)))
    is_log = axis.get("log", False)
    if last < first:
        raise InputError("has no values, as 'from' is above 'to'; swap them")
    if is_log and ("count" not in axis or first <= 0):
        raise InputError("is a logarithmic range; give a count, and ends above 0")
    if axis.keys() >= {"count", "step"}:
        raise InputError("has both a count and a step; leave one out")
    count = int(axis.get("count", math.floor((last - first) / step) + 1))
    if count > MAX_POINTS:
        raise InputError(f"has over {MAX_POINTS} values; take a longer step or a lower count")
    if "count" not in axis:
        return [float(first + i * step) for i in range(count)]
    shares = (Decimal(i) / (count - 1) for i in range(count))
    if is_log:
        low, high = math.log(first), math.log(last)
        values = [math.exp(low + float(share) * (high - low)) for share in shares]
    else:
        values = [float(first + share * (last - first)) for share in shares]
    return [round(value) if are_whole else float(f"{value:.12g}") for value in values]


def distinct(values: list[Value]) -> list[Value]:
    """10.0 and 10 are one point, with one place on disk."""
    return list(
        dict.fromkeys(
            int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 2**53 else v
            for v in values
        )
    )
