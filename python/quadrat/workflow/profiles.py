"""A Snakemake profile, with what Quadrat adds to it: how to size the jobs."""

import argparse
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quadrat.base.errors import InputError, suggest
from quadrat.base.paths import CONFIGS
from quadrat.base.yaml_file import YamlFile
from quadrat.study.definition import schema

BUNDLED = CONFIGS / "profiles"
# It lies beside Snakemake's file, which may hold none but its own keys.
SIZES_FILE = "jobs.yaml"
# Snakemake's Slurm plugin lets up to 180 s pass between two looks at the queue.
MIN_JOB_AGE = 200


@dataclass(frozen=True)
class Sizes:
    """configs/profiles/slurm/jobs.yaml explains the fields."""

    # This says whether jobs run on other machines, of which this one says nothing.
    is_cluster: bool
    job_seconds: float
    threads: int
    gpus: int = 0
    time_margin: float = 1
    extra_minutes: int = 0
    memory_margin: float = 1
    extra_memory_mb: int = 0
    mpi_launcher: list[str] | None = None
    exclusive: str = ""


def load_sizes(own_file: str | None, is_cluster: bool) -> Sizes:
    """What a user's file leaves unsaid is as in the bundled profile of its sort."""
    usual = BUNDLED / ("slurm" if is_cluster else "local") / SIZES_FILE
    sizes: dict[str, Any] = {}
    for file in (YamlFile(Path(name)) for name in (usual, own_file) if name):
        file.validate(schema()["$defs"]["sizing"], file.content or {})
        sizes |= {key.replace("-", "_"): value for key, value in (file.content or {}).items()}
    return Sizes(is_cluster, **sizes)


class Profile:
    def __init__(self, name: str | None, options: list[str]) -> None:
        """An executor among Snakemake's options goes before that of the profile."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("-e", "--executor", nargs="?")
        executor = parser.parse_known_args(options)[0].executor
        self._path, files = _find(name or ("slurm" if executor == "slurm" else "local"))
        named = ((YamlFile(file).content or {}).get("executor") for file in files)
        self._executor = executor or next(filter(None, named), "local")
        own = files[0].with_name(SIZES_FILE)
        self.sizes_file = str(own) if own.is_file() and not own.is_relative_to(BUNDLED) else None
        self.sizes = load_sizes(self.sizes_file, is_cluster=self._executor != "local")

    def snakemake_options(self) -> list[str]:
        status = (
            [f"--slurm-status-command={_status_command()}"] if self._executor == "slurm" else []
        )
        return [f"--profile={self._path}", *status]


def _find(name: str) -> tuple[Path, list[Path]]:
    """Looks among ours, and where Snakemake does. Returns the profile and its files."""
    own = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    for parent in (BUNDLED, Path(), own / "snakemake", Path("/etc/xdg/snakemake")):
        path = (parent / name).resolve()
        files = [*path.glob("profile*.yaml"), *path.glob("config*.yaml")]
        if files or path.is_file():
            return path, files or [path]
    advice = suggest(name, sorted(folder.name for folder in BUNDLED.iterdir()))
    raise InputError(f"--profile {name}: is no folder with a profile.yaml or config.yaml; {advice}")


def _status_command() -> str:
    """Snakemake would wait for ever on a job whose end it cannot see."""
    if subprocess.getstatusoutput("sacct --noheader --allocations --starttime=now")[0] == 0:
        return "sacct"
    age = re.search(r"MinJobAge\s*=\s*(\d+)", subprocess.getoutput("scontrol show config"))
    if age and 0 < int(age[1]) < MIN_JOB_AGE:
        raise InputError(
            f"this cluster has no accounting, and forgets a job after {age[1]} s; ask for a "
            f"MinJobAge of {MIN_JOB_AGE} s or more, or run inside one allocation without --profile"
        )
    return "squeue"
