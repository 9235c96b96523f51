"""The analyses as functions. scripts/type_stubs.py writes their keywords out in analyses.pyi."""

from dataclasses import replace
from typing import Any

from quadrat.api.results import (
    BccdResult,
    ConsensusResult,
    DtwResult,
    MpResult,
    RegimesResult,
    Result,
    RqaResult,
    temporary_file,
)
from quadrat.api.tool import Several, prepare, with_keywords

# Below this, the recurrence plot would take longer and more memory than the analysis.
MAX_VALUES_WITHOUT_IMAGE = 50_000
_SLOW_TO_REPEAT = {"--surrogates", "--bootstrap", "--network"}


@with_keywords
def rqa(data: Any, **keywords: Any) -> RqaResult:
    """Quantifies the recurrences of a series, as a whole or in sliding windows.

    Give one of `radius`, `radius_fraction`, `rate` and `neighbours`, or `categorical=True`.
    """
    call = prepare("rqa", data, keywords)
    is_in_memory = len(call.frames) == len(call.flags.keys() & {"FILE", "--cross", "--joint"})
    size = sum(frame.size for frame in call.frames.values())
    is_quick = size <= MAX_VALUES_WITHOUT_IMAGE and not call.flags.keys() & _SLOW_TO_REPEAT
    if "--image" in call.flags or not is_in_memory or not is_quick:
        return RqaResult(call.run())
    with_image = replace(call, frames={name: frame.copy() for name, frame in call.frames.items()})
    return RqaResult(replace(with_image, flags=call.flags | {"--image": "0"}).run(), with_image)


@with_keywords
def mp(data: Any, **keywords: Any) -> MpResult:
    """Computes the matrix profile of a series, with its motifs and discords."""
    if not isinstance(earlier := keywords.get("extend"), Result):
        return MpResult(prepare("mp", data, keywords).run())
    with temporary_file(earlier) as path:
        return MpResult(prepare("mp", data, keywords | {"extend": path}).run())


@with_keywords
def regimes(data: Any, **keywords: Any) -> RegimesResult:
    """Finds the rows at which the behaviour of a series changes."""
    return RegimesResult(prepare("regimes", data, keywords).run())


@with_keywords
def consensus(data: Any, **keywords: Any) -> ConsensusResult:
    """Finds the motif that several series share, and MPdist between them.

    `data` is a list of series, a dictionary of them by their names, or a table with one in each
    column.
    """
    several = Several(data, "series") if isinstance(data, list | tuple | dict) else data
    return ConsensusResult(prepare("consensus", several, keywords).run())


@with_keywords
def dtw(data: Any, **keywords: Any) -> DtwResult:
    """Searches a series for a query under dynamic time warping.

    Give `query` or `queries`, and `band` or `band_samples`.
    """
    if (queries := keywords.pop("queries", None)) is not None:
        if keywords.get("query") is not None:
            raise TypeError("quadrat.dtw() takes either 'query' or 'queries'")
        keywords["query"] = Several(queries, "query")
    return DtwResult(prepare("dtw", data, keywords).run())


@with_keywords
def bccd(data: Any, **keywords: Any) -> BccdResult:
    """Finds a causal graph for a table that has a column for each variable."""
    return BccdResult(prepare("bccd", data, keywords).run())


@with_keywords
def suggest_embedding(data: Any, **keywords: Any) -> Result:
    """Suggests a `delay` and a `dimension` for rqa()."""
    return Result(prepare("suggest-embedding", data, keywords).run())
