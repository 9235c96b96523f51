"""Measurements that no tool makes: python -m quadrat.peers.drivers --batch POINTS.yaml.

Each point names its driver, and gets a JSON file of the columns that it adds to a table. Lists in
it are no columns, but for table steps.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from quadrat.base import machine
from quadrat.base.errors import exit_status_of
from quadrat.base.files import sha256_of_file, short_digest, write_if_changed
from quadrat.base.paths import TOOLS
from quadrat.base.project import is_installed
from quadrat.peers import PEERS
from quadrat.peers.timing import Point, Setting, keep_to_cores
from quadrat.storage.journal import read_batch
from quadrat.storage.results import read_description

_PROGRAMS = {
    "peaks": TOOLS.parent / "benchmarks/machine_benchmark",
    "ping-pong": TOOLS.parent / "benchmarks/ping_pong",
}


@cache
def skip_reason(driver: str, device: str = "cpu") -> str | None:
    """Returns why the driver cannot run here, if it cannot."""
    if peer := PEERS.get(driver):
        # Under Snakemake, quadrat.pyrqa would pass for the module pyrqa.
        if not is_installed(peer.package):
            return f"the optional package {peer.package} is not installed"
        is_able = device != "gpu" or (peer.has_gpu is not None and peer.has_gpu())
        return None if is_able else f"a build of {peer.package} for GPUs is not installed"
    return None if _PROGRAMS[driver].is_file() else f"{_PROGRAMS[driver].name} was not built"


@cache
def identity_of(driver: str) -> str | None:
    """Changes with the drivers' code and with what they time, so that no stale timing is kept."""
    if skip_reason(driver):
        return None
    timed = version(PEERS[driver].package) if driver in PEERS else sha256_of_file(_PROGRAMS[driver])
    return short_digest([timed, *map(sha256_of_file, sorted(Path(__file__).parent.glob("*.py")))])


def time_peer(point: Point) -> dict[str, Any]:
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


def measure_peaks(point: Point) -> dict[str, float]:
    printed = subprocess.check_output(
        [
            _PROGRAMS["peaks"],
            "--benchmark_format=json",
            "--benchmark_min_time=0.1",
            point.get("device", "cpu"),
        ],
        stderr=subprocess.DEVNULL,
    )
    return {
        case["name"].partition("/")[0]: case["rate"] for case in json.loads(printed)["benchmarks"]
    }


def ping_pong(point: Point) -> dict[str, float]:
    size = point["message-bytes"]
    command = [machine.mpirun() or "mpirun", "-n", "2", str(_PROGRAMS["ping-pong"]), str(size)]
    seconds = float(subprocess.check_output(command, env=machine.mpi_environment()))
    return {"seconds": seconds, "bytes_per_second": 2 * size / seconds}


DRIVERS: dict[str, Callable[[Point], dict[str, Any]]]
DRIVERS = {"peaks": measure_peaks, "ping-pong": ping_pong} | dict.fromkeys(PEERS, time_peer)


def _is_up_to_date(output: Path, inputs: list[str]) -> bool:
    try:
        columns = json.loads(output.read_text())
        return bool(columns.pop("checksum") == [short_digest([columns, inputs])])
    except (OSError, ValueError, KeyError):
        return False


def run_batch(batch: Path) -> None:
    """Keeps and prints what a tool does under --journal."""
    for point in read_batch(batch):
        output = Path(point["output"])
        paths = [*point.get("input", []), *([point["query"]] if "query" in point else [])]
        inputs = [read_description(Path(path)).digest for path in paths]
        if is_due := not _is_up_to_date(output, inputs):
            columns = DRIVERS[point["driver"]](point)
            write_if_changed(
                output, json.dumps(columns | {"checksum": [short_digest([columns, inputs])]})
            )
        entry = {
            "output": point["output"],
            "digest": sha256_of_file(output),
            "computed": is_due,
            "provenance": {"executable": point["identity"]},
        }
        print(json.dumps(entry), flush=True)


if __name__ == "__main__":
    sys.exit(exit_status_of("quadrat driver", lambda: run_batch(Path(sys.argv[2]))))
