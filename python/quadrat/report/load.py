"""Tells from the control point, which is timed before each row, whether the machine was quiet."""

import pandas as pd

MAX_SLOWDOWN = 1.25
# A quiet machine too has the odd slow moment.
MAX_DISTURBED_SHARE = 0.1
MAX_DISTURBED_ROWS = 1


def disturbed_rows(table: pd.DataFrame) -> "pd.Index[int]":
    slowdowns = _slowdowns(table)
    return slowdowns.index[slowdowns > MAX_SLOWDOWN]


def describe_drift(table: pd.DataFrame) -> str:
    """Returns a sentence if the study's times are not to be trusted."""
    slowdowns, disturbed = _slowdowns(table), len(disturbed_rows(table))
    if disturbed <= max(MAX_DISTURBED_ROWS, MAX_DISTURBED_SHARE * len(slowdowns)):
        return ""
    return (
        f"The control point was slow before {disturbed} of {len(slowdowns)} rows, by up to "
        f"{slowdowns.max():.1f} times, so no verdict rests on these times."
    )


def _slowdowns(table: pd.DataFrame) -> "pd.Series[float]":
    """The time that the work got on a core is the measure, so that a steady load shows too."""
    controls = table.reindex(columns=["control_seconds", "control_cpu_seconds"]).dropna()
    return controls["control_seconds"].div(float(controls["control_cpu_seconds"].median()))
