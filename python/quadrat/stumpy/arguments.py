"""Checks arguments as STUMPY does, and hands them to the core."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import quadrat._quadrat as native
from quadrat.api.results import MpResult
from quadrat.api.tool import prepare
from quadrat.stumpy import config

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
# It has the keywords of quadrat.mp() that choose the distance, and is empty for normalised ones.
Metric = dict[str, Any]


def as_floats(values: Any, dimensions: tuple[int, ...] = (1,)) -> Floats:
    """Returns a row for each dimension, as STUMPY has it. A data frame has a column for each."""
    array = np.array(values.to_numpy().T if hasattr(values, "columns") else values)
    if array.dtype != np.float64:
        raise TypeError(
            f"{np.float64} dtype expected but found {array.dtype} in input array\n"
            "Please change your input `dtype` with `.astype(np.float64)`"
        )
    if array.ndim not in dimensions:
        wanted = " or ".join(map(str, dimensions))
        raise ValueError(f"the series is {array.ndim}-dimensional and must be {wanted}-dimensional")
    return array


def exclusion_zone(m: int) -> int:
    return math.ceil(m / config.STUMPY_EXCL_ZONE_DENOM)


def metric_of(normalize: bool, p: float) -> Metric:
    """STUMPY documents that `p` applies only to distances that are not normalised."""
    if not normalize and p not in range(1, 9):
        raise NotImplementedError(f"quadrat.stumpy takes a whole number from 1 to 8 as p, not {p}")
    return {} if normalize else {"raw": True, "power": int(p)}


def require_derived(name: str, given: Any, T: Floats, m: int) -> None:
    """Accepts a fact about each window only if it is what the core derives by itself."""
    if given is None:
        return
    windows = sliding_window_view(T, m, axis=-1)
    is_finite = np.isfinite(windows).all(axis=-1)
    with np.errstate(invalid="ignore"):
        if name in ("M_T", "Σ_T"):
            own = windows.mean(axis=-1) if name == "M_T" else windows.std(axis=-1)
            size = np.abs(T[np.isfinite(T)]).max(initial=0)
            agrees = np.isclose(np.reshape(given, own.shape), own, atol=1e-7 * size) | ~is_finite
        elif name.endswith("isfinite"):
            agrees = np.reshape(given, is_finite.shape) == is_finite
        else:
            mask = (
                np.apply_along_axis(given, -1, T, m) if callable(given) else np.array(given, object)
            )
            is_comparable = np.size(mask) == is_finite.size and all(
                isinstance(flag, bool | np.bool_) for flag in mask.flat
            )
            is_constant = np.ptp(windows, axis=-1) == 0
            agrees = (
                is_comparable and (np.reshape(mask, is_finite.shape) == is_constant) | ~is_finite
            )
    if not np.all(agrees):
        raise NotImplementedError(
            f"quadrat.stumpy derives {name} from the series, and does not support other values"
        )


def refuse_constant_rule(function: Any) -> None:
    if function is not None:
        raise NotImplementedError("quadrat.stumpy does not support T_subseq_isconstant_func")


def second_series(T_A: Floats, T_B: Any, ignore_trivial: bool) -> Floats | None:
    """Returns the series that annotates the first, or None for a self-join."""
    other = None if T_B is None else as_floats(T_B)
    is_same = other is None or np.array_equal(T_A, other, equal_nan=True)
    if ignore_trivial and not is_same:
        warnings.warn(
            "Arrays T_A, T_B are not equal, which implies an AB-join. "
            "`ignore_trivial` has been automatically set to `False`.",
            stacklevel=3,
        )
    elif not ignore_trivial and is_same:
        warnings.warn(
            "Arrays T_A, T_B are equal, which implies a self-join. "
            "Try setting `ignore_trivial = True`.",
            stacklevel=3,
        )
    return None if ignore_trivial and is_same else other


def profile_of(T: Floats, m: int, against: Floats | None = None, **keywords: Any) -> MpResult:
    join = {"exclusion": exclusion_zone(m)} if against is None else {"against": against.T}
    as_it_is = {"all_columns": True, "missing_marker": "none", "top": 0}
    call = prepare("mp", T.T, {"window": m} | as_it_is | join | keywords)
    return MpResult(call.run(warns=False))


class DistanceMatrix:
    """Gives single cells, in each dimension if the series have several."""

    def __init__(
        self, T: Floats, m: int, against: Floats | None, metric: Metric, k: int = 1
    ) -> None:
        parameters = {"window": int(m), "neighbours": int(k)} | metric
        if against is None:
            parameters["exclusion"] = exclusion_zone(m)
        other = None if against is None else np.ascontiguousarray(against.T)
        self.native = native.DistanceMatrix(np.ascontiguousarray(T.T), other, parameters)
        self.shape = T.shape[-1] - m + 1, (T if against is None else against).shape[-1] - m + 1
        self._dimensions = T.shape[:-1]

    def at(self, rows: Any, columns: Any) -> Floats:
        pairs = np.broadcast_arrays(rows, columns)
        cells = self.native.cells(*(np.array(side, np.int64).ravel() for side in pairs))
        return np.array(cells).T.reshape(*self._dimensions, *pairs[0].shape)

    def row(self, window: Any) -> Floats:
        return self.at(window, np.arange(self.shape[1]))
