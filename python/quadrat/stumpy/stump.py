"""The matrix profile of one series or two."""

from typing import Any

import numpy as np

from quadrat.stumpy import config
from quadrat.stumpy.arguments import (
    Floats,
    as_floats,
    metric_of,
    profile_of,
    require_derived,
    second_series,
)
from quadrat.stumpy.mparray import mparray


def stump(
    T_A: Any,
    m: int,
    T_B: Any = None,
    ignore_trivial: bool = True,
    normalize: bool = True,
    p: float = 2.0,
    k: int = 1,
    T_A_subseq_isconstant: Any = None,
    T_B_subseq_isconstant: Any = None,
) -> mparray:
    """Returns the k nearest neighbours of each window of T_A, in T_B or in T_A itself."""
    series = as_floats(T_A)
    against = second_series(series, T_B, ignore_trivial or T_B is None)
    require_usual_constants(series, against, m, T_A_subseq_isconstant, T_B_subseq_isconstant)
    return _join(series, m, against, k, **metric_of(normalize, p))


def gpu_stump(
    T_A: Any,
    m: int,
    T_B: Any = None,
    ignore_trivial: bool = True,
    device_id: int | list[int] = 0,
    normalize: bool = True,
    p: float = 2.0,
    k: int = 1,
    T_A_subseq_isconstant: Any = None,
    T_B_subseq_isconstant: Any = None,
) -> mparray:
    """Does the same on the first GPU."""
    if np.ravel(device_id).tolist() != [0]:
        raise NotImplementedError(
            "quadrat.stumpy takes only device_id=0; quadrat.mp() takes any device by its name"
        )
    series = as_floats(T_A)
    against = second_series(series, T_B, ignore_trivial or T_B is None)
    require_usual_constants(series, against, m, T_A_subseq_isconstant, T_B_subseq_isconstant)
    return _join(series, m, against, k, device="gpu", **metric_of(normalize, p))


def require_usual_constants(
    T: Floats, against: Floats | None, m: int, of_T: Any, of_against: Any
) -> None:
    require_derived("T_A_subseq_isconstant", of_T, T, m)
    require_derived("T_B_subseq_isconstant", of_against, T if against is None else against, m)


def _join(T: Floats, m: int, against: Floats | None, k: int, **keywords: Any) -> mparray:
    arrays = profile_of(T, m, against, neighbours=k, **keywords).arrays
    out = np.full((len(arrays["index"]), 2 * k + 2), -1, object)
    out[:, :k], out[:, k:-2] = (arrays[name].reshape(-1, k) for name in ("distance", "index"))
    if against is None:
        out[:, -2], out[:, -1] = (
            arrays[f"{side}_index"].reshape(-1, k)[:, 0] for side in ("left", "right")
        )
    return mparray(out, m, k, config.STUMPY_EXCL_ZONE_DENOM)
