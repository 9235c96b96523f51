"""The consensus motif of several series."""

from typing import Any

from quadrat.api.tool import Several, prepare
from quadrat.stumpy.arguments import as_floats, metric_of, require_derived


def ostinato(
    Ts: list[Any], m: int, normalize: bool = True, p: float = 2.0, Ts_subseq_isconstant: Any = None
) -> tuple[float, int, int]:
    """Returns its radius, the number of its series, and its index in that."""
    if not isinstance(Ts, list):
        raise ValueError(f"`Ts` is of type `{type(Ts)}` but a `list` is expected")
    series = [as_floats(T) for T in Ts]
    for one, given in zip(series, Ts_subseq_isconstant or [None] * len(Ts), strict=True):
        require_derived("Ts_subseq_isconstant", given, one, m)
    keywords = {"window": m, "missing_marker": "none"} | metric_of(normalize, p)
    stored = prepare("consensus", Several(series, "series"), keywords).run(warns=False)
    centre = stored["summary"]["centre"]
    return stored["summary"]["radius"], centre, int(stored["arrays"]["start"][centre])
