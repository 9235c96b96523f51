"""Time Quadrat beside SCAMP and STUMPY: python -m experiments.peers.mp.

Its speed on awkward series is shown too, among them the earthquake if QUADRAT_DATA has it.
"""

import argparse
import importlib
import os
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from experiments.peers.bench import Bench, Contender

WINDOW = 100
EARTHQUAKE = "earthquake_precision_test100K.txt"

Profile = Callable[[NDArray[np.float64], int], Any]


def scamp(series: NDArray[np.float64], window: int, threads: int = 1) -> Any:
    """In float64 and with the index, like the others."""
    return importlib.import_module("pyscamp").selfjoin(
        series, window, threads=threads, gpus=[], precision="double"
    )[0]


def stumpy(series: NDArray[np.float64], window: int) -> Any:
    return importlib.import_module("stumpy").stump(series, window)[:, 0]


def peer(package: str, profile: Profile, series: NDArray[np.float64]) -> Contender:
    profile(series[: 10 * WINDOW], WINDOW)  # compiles

    def run() -> tuple[float, float]:
        start = time.perf_counter()
        distances = profile(series, WINDOW)
        return time.perf_counter() - start, float(distances.astype(float).sum())

    return Contender(f"{package} {version(package)}", run)


def main() -> None:
    bench = Bench(argparse.ArgumentParser(description=__doc__), default_length=2**17)

    def race(title: str, file: Path, peers: list[Contender]) -> None:
        words = ["mp", str(file), f"--window={WINDOW}"]
        bench.race(
            title,
            [bench.quadrat("Quadrat", words, "profile_sum")],
            peers,
            bench.call(words)["cells"],
        )

    file, series = bench.generate("walk")
    race("walk", file, [peer("pyscamp", scamp, series), peer("stumpy", stumpy, series)])
    race("repeats", bench.generate("repeats")[0], [])
    if (earthquake := Path(os.environ.get("QUADRAT_DATA", ""), EARTHQUAKE)).is_file():
        race("earthquake", earthquake, [])


if __name__ == "__main__":
    main()
