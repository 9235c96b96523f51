"""Turns PyRQA's settings into calls of Quadrat."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import quadrat._quadrat as native
from quadrat.api.engine import Stored
from quadrat.api.tool import prepare
from quadrat.base.errors import InputError
from quadrat.pyrqa.neighbourhood import FixedRadius, RadiusCorridor
from quadrat.pyrqa.settings import JointSettings, Settings
from quadrat.pyrqa.time_series import EmbeddedSeries, TimeSeries


def lines_of(settings: Settings | JointSettings) -> Stored:
    """Returns Quadrat's result, which has the histograms."""
    lines = {"theiler": settings.theiler_corrector, "image": 0}
    if isinstance(settings, Settings):
        second = {} if settings.is_matrix_symmetric else {"cross": settings.time_series_y}
        return _run("rqa", settings, second, lines)
    one, other = settings.settings_1, settings.settings_2
    is_plain = isinstance(one.neighbourhood, FixedRadius) and isinstance(
        other.neighbourhood, FixedRadius
    )
    is_alike = (one.similarity_measure, one.time_series_x.dtype) == (
        other.similarity_measure,
        other.time_series_x.dtype,
    )
    if (
        settings.is_matrix_symmetric
        and is_plain
        and is_alike
        and _share_delays(one.time_series_x, other.time_series_x)
    ):
        return _run(
            "rqa",
            one,
            {"joint": other.time_series_x},
            lines | {"joint_radius": _radii(other)["radius"]},
        )
    # Any other joint matrix is stored, as a cross matrix with a bit for each cell.
    window = "diagonal" if settings.is_matrix_symmetric else "upper-diagonal"
    return dict(native.quantify_matrix(_bits(settings), lines | {"theiler_lines": window}))


def cells_of(settings: Settings | JointSettings) -> NDArray[np.uint8]:
    bits = _bits(settings)["arrays"]["bits"]
    return np.unpackbits(bits, axis=1, count=settings.number_of_vectors_x, bitorder="little")


def distances_of(settings: Settings) -> NDArray[Any]:
    columns, rows = (
        each.get_vectors_as_rows() for each in (settings.time_series_x, settings.time_series_y)
    )
    metric = settings.similarity_measure.flag
    total = np.zeros((len(rows), len(columns)), columns.dtype)
    for down, across in zip(rows.T, columns.T, strict=True):
        term = np.abs(down[:, None] - across)
        (np.maximum if metric == "maximum" else np.add)(
            total, term * term if metric == "euclidean" else term, out=total
        )
    return np.sqrt(total) if metric == "euclidean" else total


def _bits(settings: Settings | JointSettings) -> Stored:
    if isinstance(settings, Settings):
        return _run("recurrence-matrix", settings, {"cross": settings.time_series_y}, {})
    one, other = _bits(settings.settings_1), _bits(settings.settings_2)
    return one | {"arrays": {"bits": one["arrays"]["bits"] & other["arrays"]["bits"]}}


def _run(
    tool: str, settings: Settings, second: dict[str, EmbeddedSeries], more: dict[str, Any]
) -> Stored:
    first = settings.time_series_x
    keywords = {
        "convention": "pyrqa",
        "metric": settings.similarity_measure.flag,
        "precision": 8 * first.data.itemsize,
        "missing_marker": "none",
        **_radii(settings),
        **more,
    }
    if isinstance(first, TimeSeries) and _share_delays(first, *second.values()):
        keywords |= {"dimension": first.embedding_dimension, "delay": first.time_delay}
        keywords |= {key: series.data for key, series in second.items()}
        return prepare(tool, first.data, keywords).run(warns=False)
    keywords |= {"dimension": 1, "delay": 1, "all_columns": True}
    keywords |= {key: series.get_vectors_as_rows() for key, series in second.items()}
    return prepare(tool, first.get_vectors_as_rows(), keywords).run(warns=False)


def _share_delays(*series: EmbeddedSeries) -> bool:
    delays = {
        (each.embedding_dimension, each.time_delay) if isinstance(each, TimeSeries) else None
        for each in series
    }
    return len(delays) == 1 and None not in delays


def _radii(settings: Settings) -> dict[str, float]:
    near = settings.neighbourhood
    if isinstance(near, RadiusCorridor):
        return {"inner_radius": near.inner_radius, "radius": near.outer_radius}
    if isinstance(near, FixedRadius):
        return {"radius": near.radius}
    raise InputError("this needs a FixedRadius or a RadiusCorridor")
