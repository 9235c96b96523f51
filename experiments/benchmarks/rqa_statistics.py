"""Measures RQA's statistics on one core: rqa_statistics.py surrogates|network|calibration.

`surrogates` and `network` need pyunicorn, and time it in the same run.
"""

import multiprocessing
import resource
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import quadrat
from quadrat.peers.timing import keep_to_cores

EMBEDDING: dict[str, Any] = {"dimension": 3, "delay": 8, "device": "cpu", "threads": 1, "image": 0}
PEER_EMBEDDING = {"dim": 3, "tau": 8, "metric": "euclidean", "silence_level": 2}


def ecg(length: int) -> Any:
    """Returns the first stretch whose ends match, so that the surrogates have all its rows."""
    whole = quadrat.dataset("mitbih-208")["value"].to_numpy()
    stretches = (whole[start : start + length] for start in range(len(whole) - length))
    options: dict[str, Any] = {
        "radius": 0,
        "surrogates": 1,
        "surrogate_method": "phase",
        "image": 0,
    }
    return next(x for x in stretches if "tested_rows" not in quadrat.rqa(x, **options).summary)


def surrogates() -> None:
    """pyunicorn's time is that of ten surrogates, times a hundred."""
    from pyunicorn.timeseries import RecurrencePlot, Surrogates

    series = ecg(5000)
    radius = quadrat.rqa(series, rate=0.05, **EMBEDDING).radius
    for own, theirs in (
        ({"radius": radius}, {"threshold": radius}),
        ({"rate": 0.05}, {"recurrence_rate": 0.05}),
    ):
        start = time.perf_counter()
        quadrat.rqa(series, surrogates=1000, **own, **EMBEDDING)
        ours, start = time.perf_counter() - start, time.perf_counter()
        maker = Surrogates(series[None], silence_level=2)
        for _ in range(10):
            [surrogate] = maker.refined_AAFT_surrogates(20, output="true_amplitudes")
            plot = RecurrencePlot(surrogate, **theirs, **PEER_EMBEDDING)
            plot.rqa_summary()
            plot.diag_entropy(), plot.trapping_time(), plot.white_vert_entropy()
        peer = 100 * (time.perf_counter() - start)
        print(f"{own}: {ours:.1f} s, and pyunicorn {peer:.0f} s, which is {peer / ours:.0f} times")


def own_transitivity(series: Any, radius: float) -> float:
    return float(quadrat.rqa(series, radius=radius, network=True, **EMBEDDING).transitivity)


def peer_transitivity(series: Any, radius: float) -> float:
    from pyunicorn.timeseries import RecurrenceNetwork

    return float(RecurrenceNetwork(series, threshold=radius, **PEER_EMBEDDING).transitivity())


def measured(call: Callable[[], float]) -> str:
    start = time.perf_counter()
    answer = call()
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{answer:.6f} in {seconds:.2f} s and {peak / 1024:.0f} MB"


def network() -> None:
    """Each runs in a process of its own, whose peak memory includes Python's."""
    series = quadrat.dataset("mitbih-208")["value"].to_numpy()[:20_000]
    radius = quadrat.rqa(series, rate=0.05, **EMBEDDING).radius
    for name, call in (("Quadrat", own_transitivity), ("pyunicorn", peer_transitivity)):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(name, pool.apply(measured, [partial(call, series, radius)]))


def calibration() -> None:
    """Gives the share of 200 series of 500 points in which 39 surrogates reject at 5%."""
    from scipy.signal import lfilter

    random = np.random.default_rng(0)

    def linear(*coefficients: float) -> Any:
        return lfilter([1], [1, *(-c for c in coefficients)], random.normal(size=1500))[1000:]

    def henon() -> Any:
        values = list(random.uniform(-0.1, 0.1, 2))
        while len(values) < 1500:
            values.append(1 - 1.4 * values[-1] ** 2 + 0.3 * values[-2])
        return values[1000:] + 0.2 * np.std(values) * random.normal(size=500)

    processes: dict[str, Callable[[], Any]] = {
        "white noise": linear,
        "AR(1), 0.6": partial(linear, 0.6),
        "AR(1), 0.95": partial(linear, 0.95),
        "AR(2), 1.8 and -0.9": partial(linear, 1.8, -0.9),
        "exp of AR(1), 0.9": lambda: np.exp(0.44 * linear(0.9)),
        "Hénon map, 20% noise": henon,
    }
    measures = ["DET", "L", "ENTR", "LAM", "TT"]
    print(f"{'':28}", *(f"{name:>6}" for name in measures))
    for name, make in processes.items():
        for method in ("iaaft", "phase"):
            options: dict[str, Any] = {"surrogates": 39, "surrogate_method": method, "image": 0}
            tests = [
                quadrat.rqa(make(), dimension=2, rate=0.05, seed=seed, **options).significance
                for seed in range(200)
            ]
            shares = [np.mean([test[key]["p"] <= 0.05 for test in tests]) for key in measures]
            print(f"{name:22}{method:6}", *(f"{share:6.1%}" for share in shares))


if __name__ == "__main__":
    keep_to_cores(1)
    warnings.simplefilter("ignore", quadrat.QuadratWarning)
    {"surrogates": surrogates, "network": network, "calibration": calibration}[sys.argv[1]]()
