"""Times a stream, a range of windows and regimes on one core: monitoring.py stream|range|regimes.

`stream` needs STUMPY. `regimes` needs claspy, and as a further argument the folder `tssb/datasets`
of the Time Series Segmentation Benchmark (Ermshaus, Schäfer and Leser).
"""

import sys
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

import quadrat
from quadrat.peers.timing import keep_to_cores


def timed(call: Callable[..., Any], *arguments: Any, **keywords: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = call(*arguments, **keywords)
    return time.perf_counter() - start, answer


def walk(length: int) -> Any:
    return np.random.default_rng(0).normal(size=length).cumsum()


def stream() -> None:
    import stumpy

    known, window = 100_000, 100
    series = walk(known + 2001)
    ours = quadrat.Stream(series[:known], window=window)
    theirs = stumpy.stumpi(series[:known], window, egress=False)
    seconds = []
    for append in (ours.append, theirs.update):
        append(series[known])
        seconds.append(np.mean([timed(append, value)[0] for value in series[known + 1 :]]))
    np.testing.assert_allclose(ours.distance, theirs.P_, atol=1e-4)
    print(f"a point takes {1e6 * seconds[0]:.0f} µs, and in stumpi {1e6 * seconds[1]:.0f} µs")


def window_range() -> None:
    ecg = quadrat.dataset("mitbih-208")["value"].to_numpy()
    noise = np.random.default_rng(0).normal(size=2**15)
    lengths = range(200, 456, 8)
    for name, series in (
        ("ECG", ecg[: 2**15]),
        ("ECG", ecg),
        ("walk", walk(2**15)),
        ("noise", noise),
    ):
        apart = sum(timed(quadrat.mp, series, window=length)[0] for length in lengths)
        together, _ = timed(
            quadrat.mp, series, window=lengths[0], max_window=lengths[-1], window_step=lengths.step
        )
        print(f"{name} of {len(series)}: {together:.2f} s, and in 32 calls {apart:.2f} s")


def covering(true: Sequence[int], found: Sequence[int], length: int) -> float:
    """Returns the mean over rows of their true segment's best Jaccard index with a found one."""
    segments = list(pairwise([0, *sorted(found), length]))
    return (
        sum(
            (b - a) * max((min(b, d) - max(a, c)) / (max(b, d) - min(a, c)) for c, d in segments)
            for a, b in pairwise([0, *true, length])
        )
        / length
    )


def regimes(folder: str) -> None:
    from claspy.segmentation import BinaryClaSPSegmentation

    lines = [line.split(",") for line in Path(folder, "desc.txt").read_text().splitlines()]
    cases = [
        (np.loadtxt(Path(folder, f"{name}.txt")), [int(row) for row in rows if row])
        for name, _, *rows in lines
    ]
    methods: dict[str, Callable[[Any], Any]] = {
        "Quadrat": lambda series: quadrat.regimes(series, missing_marker="none").changes,
        "claspy": lambda series: BinaryClaSPSegmentation(n_jobs=1).fit_predict(series),
    }
    for name, method in methods.items():
        method(cases[1][0])
        runs = [(*timed(method, series), true, len(series)) for series, true in cases]
        score = np.mean([covering(true, found, length) for _, found, true, length in runs])
        print(f"{name}: covering {score:.3f} in {sum(run[0] for run in runs):.1f} s")


if __name__ == "__main__":
    keep_to_cores(1)
    benchmarks: dict[str, Callable[..., None]] = {
        "stream": stream,
        "range": window_range,
        "regimes": regimes,
    }
    benchmarks[sys.argv[1]](*sys.argv[2:])
