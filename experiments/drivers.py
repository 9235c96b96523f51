"""Measurements that no tool makes: python -m experiments.drivers TOOLS --batch POINTS.yaml.

Each point names its driver, and gets a JSON file of the columns that it adds to a table. Lists in
it are no columns, but for table steps.
"""

import importlib.util
import json
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from experiments import machine
from experiments.errors import exit_status_of
from experiments.files import sha256_of_file, write_if_changed
from experiments.journal import read_batch
from experiments.peers.bccd import fci
from experiments.peers.mp import scamp
from experiments.results import open_file, read_description

Point = Mapping[str, Any]

# The package and the module that a driver needs.
_PEERS = {"scamp": ("pyscamp", "pyscamp"), "fci": ("causal-learn", "causallearn")}


def benchmarks(tools: Path) -> Path:
    return tools.parent / "benchmarks"


def obstacle(driver: str, tools: Path) -> str | None:
    """Why the driver cannot run here, if it cannot."""
    if driver in _PEERS:
        package, module = _PEERS[driver]
        is_there = importlib.util.find_spec(module)
        return None if is_there else f"the optional package {package} is not installed"
    program = {"peaks": "machine_benchmark", "ping-pong": "ping_pong"}[driver]
    return None if (benchmarks(tools) / program).is_file() else f"{program} was not built"


def time_scamp(point: Point, _tools: Path) -> dict[str, float]:
    with open_file(Path(point["input"][0])) as file:
        series = file["values"][:, 0]
    start = time.perf_counter()
    distances = scamp(series, point["window"], point["ranks"])
    seconds = time.perf_counter() - start
    side = len(distances) - -(-point["window"] // 4)
    return {
        "windows": len(distances),
        "profile_sum": float(distances.astype(float).sum()),
        "cells": side * (side - 1) // 2,
        "seconds": seconds,
        "total_seconds": seconds,
    }


def run_fci(point: Point, _tools: Path) -> dict[str, Any]:
    with open_file(Path(point["input"][0])) as file:
        table = file["values"][()]
    table = table[~np.isnan(table).any(axis=1)]
    marks, seconds = fci(table, point["alpha"])
    return {
        "samples": table.shape[0],
        "variables": table.shape[1],
        "edge_count": int(np.count_nonzero(marks)) // 2,
        "seconds": seconds,
        "total_seconds": seconds,
        "adjacency": marks.tolist(),
        "input": point["input"],
    }


def measure_peaks(_point: Point, tools: Path) -> dict[str, float]:
    printed = subprocess.check_output(
        [
            benchmarks(tools) / "machine_benchmark",
            "--benchmark_format=json",
            "--benchmark_min_time=0.1",
        ],
        stderr=subprocess.DEVNULL,
    )
    return {case["name"]: case["rate"] for case in json.loads(printed)["benchmarks"]}


def ping_pong(point: Point, tools: Path) -> dict[str, float]:
    size = point["message-bytes"]
    command = [
        *machine.local_mpi_launcher(),
        "-n",
        "2",
        str(benchmarks(tools) / "ping_pong"),
        str(size),
    ]
    seconds = float(subprocess.check_output(command))
    return {"seconds": seconds, "bytes_per_second": 2 * size / seconds}


DRIVERS: dict[str, Callable[[Point, Path], dict[str, Any]]] = {
    "fci": run_fci,
    "scamp": time_scamp,
    "peaks": measure_peaks,
    "ping-pong": ping_pong,
}


def run_batch(tools: Path, batch: Path) -> None:
    """Prints what a tool does under --journal."""
    for point in read_batch(batch):
        text = json.dumps(DRIVERS[point["driver"]](point, tools))
        write_if_changed(Path(point["output"]), text)
        inputs = [read_description(Path(path)).digest for path in point.get("input", [])]
        entry = {
            "output": point["output"],
            "digest": sha256_of_file(Path(point["output"])),
            "computed": True,
            "provenance": {"executable": sha256_of_file(Path(__file__))},
            "input_digests": inputs,
        }
        print(json.dumps(entry), flush=True)


if __name__ == "__main__":
    sys.exit(
        exit_status_of("quadrat driver", lambda: run_batch(Path(sys.argv[1]), Path(sys.argv[3])))
    )
