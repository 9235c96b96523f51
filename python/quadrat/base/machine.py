"""What this machine can run."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from quadrat.base.paths import ROOT

# Open MPI's own checks would refuse a container's root, and a machine whose cores are hardware
# threads. A timed point never gets more ranks than there are cores.
_MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
}


def cores() -> int:
    return len(os.sched_getaffinity(0))


@cache
def devices(tools: Path, device: str) -> list[dict[str, str]]:
    """Returns the devices that fit this value of --device."""
    asked = subprocess.run(
        [tools / "devices", f"--device={device}", "--json"], capture_output=True, check=False
    )
    return list(json.loads(asked.stdout)["devices"]) if asked.returncode == 0 else []


def count_devices(tools: Path, device: str) -> int:
    return len(devices(tools, device))


def has_device(tools: Path, device: str) -> bool:
    return count_devices(tools, device) > 0


@cache
def mpirun() -> str | None:
    """That of the conda environment, if the tools were built in it."""
    return shutil.which("mpirun", path=ROOT / ".conda/bin") or shutil.which("mpirun")


def local_mpi_launcher() -> list[str]:
    settings = (f"{name}={value}" for name, value in _MPI_ENVIRONMENT.items())
    return ["env", *settings, mpirun() or "mpirun"]
