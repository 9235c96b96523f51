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
    # It would bind all threads of a rank to one core, and every job's ranks to the same cores.
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "PRTE_MCA_hwloc_default_binding_policy": "none",
}
_ALLOCATION = "QUADRAT_SLURM_ALLOCATION"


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


def remember_allocation() -> None:
    """Snakemake's Slurm plugin removes the variables from which mpirun learns its nodes."""
    if "SLURM_JOB_NODELIST" in os.environ:
        given = {name: value for name, value in os.environ.items() if name.startswith("SLURM_")}
        os.environ[_ALLOCATION] = json.dumps(given)


def mpi_environment() -> dict[str, str]:
    """Returns the environment for a launcher. A user's own settings go first."""
    allocation: dict[str, str] = json.loads(os.environ.get(_ALLOCATION, "{}"))
    # Some versions of srun do not take this over from the job.
    threads = {"SRUN_CPUS_PER_TASK": allocation.get("SLURM_CPUS_PER_TASK", "1")}
    return _MPI_ENVIRONMENT | allocation | threads | dict(os.environ)
