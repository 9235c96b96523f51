"""Measurements that no tool makes: python -m quadrat.peers.drivers TOOLS --batch POINTS.yaml.

Each point names its driver, and gets a JSON file of the columns that it adds to a table. Lists in
it are no columns, but for table steps.
"""

import importlib.util
import json
import subprocess
import sys
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from quadrat.base import machine
from quadrat.base.errors import exit_status_of
from quadrat.base.files import sha256_of_file, write_if_changed
from quadrat.peers import PEERS
from quadrat.peers.timing import Point, Setting, keep_to_cores
from quadrat.storage.journal import read_batch
from quadrat.storage.results import read_description


def benchmarks(tools: Path) -> Path:
    return tools.parent / "benchmarks"


def skip_reason(driver: str, tools: Path) -> str | None:
    """Why the driver cannot run here, if it cannot."""
    if peer := PEERS.get(driver):
        is_there = importlib.util.find_spec(peer.module)
        return None if is_there else f"the optional package {peer.package} is not installed"
    program = {"peaks": "machine_benchmark", "ping-pong": "ping_pong"}[driver]
    return None if (benchmarks(tools) / program).is_file() else f"{program} was not built"


def time_peer(point: Point, _tools: Path) -> dict[str, Any]:
    if cores := point.get("threads", point.get("ranks")):
        keep_to_cores(cores)
    setting = _best_setting(json.dumps({**point, "output": ""}))
    measured = setting.measure()
    package = PEERS[point["driver"]].package
    return measured | {
        "total_seconds": measured["seconds"],
        "peer": f"{package} {version(package)}",
        "peer_setting": setting.name,
    }


@lru_cache(maxsize=1)
def _best_setting(described: str) -> Setting:
    """A point's repetitions share a process, and so the search, which falls into the warm-up."""
    point = json.loads(described)
    return PEERS[point["driver"]].at_its_best(point)


def measure_peaks(point: Point, tools: Path) -> dict[str, float]:
    printed = subprocess.check_output(
        [
            benchmarks(tools) / "machine_benchmark",
            "--benchmark_format=json",
            "--benchmark_min_time=0.1",
            point.get("device", "cpu"),
        ],
        stderr=subprocess.DEVNULL,
    )
    return {
        case["name"].partition("/")[0]: case["rate"] for case in json.loads(printed)["benchmarks"]
    }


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


DRIVERS = {"peaks": measure_peaks, "ping-pong": ping_pong} | dict.fromkeys(PEERS, time_peer)


def run_batch(tools: Path, batch: Path) -> None:
    """Prints what a tool does under --journal."""
    for point in read_batch(batch):
        text = json.dumps(DRIVERS[point["driver"]](point, tools))
        write_if_changed(Path(point["output"]), text)
        paths = [*point.get("input", []), *([point["query"]] if "query" in point else [])]
        inputs = [read_description(Path(path)).digest for path in paths]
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
