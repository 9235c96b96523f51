"""Times many small calls from Python, and the same RQA in PyRQA: python_calls.py [PYRQA_CALLS]."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import quadrat

CALLS = 10_000
POINTS = 1000


def series(seed: int) -> Any:
    noise = np.random.default_rng(seed).normal(size=POINTS)
    return np.sin(np.arange(POINTS) / 9) + 0.2 * noise


def timed(call: Callable[[Any], Any], count: int) -> tuple[float, list[Any]]:
    """Returns the seconds of a call, after one that warms up, and the results."""
    data = [series(seed) for seed in range(count)]
    call(data[0])
    start = time.perf_counter()
    results = [call(each) for each in data]
    return (time.perf_counter() - start) / count, results


def with_pyrqa(data: Any, **tuning: Any) -> Any:
    from pyrqa.computation import RQAComputation
    from pyrqa.neighbourhood import FixedRadius
    from pyrqa.settings import Settings
    from pyrqa.time_series import TimeSeries

    vectors = TimeSeries(data, embedding_dimension=3, time_delay=6)
    settings = Settings(vectors, neighbourhood=FixedRadius(0.5))
    return RQAComputation.create(settings, **tuning).run().determinism


def main(peer_calls: int) -> None:
    calls: dict[str, Callable[[Any], quadrat.Result]] = {
        "rqa": partial(quadrat.rqa, dimension=3, delay=6, radius=0.5),
        "mp": partial(quadrat.mp, window=48),
        "dtw": partial(quadrat.dtw, query=series(CALLS)[:64], band=0.05),
        "bccd": lambda data: quadrat.bccd(data.reshape(-1, 5) + data[::-1].reshape(5, -1).T),
    }
    ours = {}
    for name, call in calls.items():
        seconds, results = ours[name] = timed(call, CALLS if name == "rqa" else CALLS // 10)
        beyond = seconds - np.mean([result.seconds["compute"] for result in results])
        print(f"{name:5} {1e3 * seconds:.2f} ms a call, {1e3 * beyond:.2f} ms beyond computing")
    if not peer_calls:
        return
    from pyrqa.opencl import OpenCL

    seconds, results = ours["rqa"]
    for is_optimised in (False, True):
        tuning = {"opencl": OpenCL(), "variants_kwargs": {"optimisations_enabled": is_optimised}}
        theirs, answers = timed(partial(with_pyrqa, **tuning), peer_calls)
        np.testing.assert_allclose(answers, [each.DET for each in results[:peer_calls]], atol=1e-3)
        print(
            f"PyRQA, optimised {is_optimised}: {1e3 * theirs:.1f} ms, {theirs / seconds:.0f} times"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
