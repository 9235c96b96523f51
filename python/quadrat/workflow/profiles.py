"""A Snakemake profile, with what Quadrat adds to it: how to size the jobs."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quadrat.base.errors import InputError, suggest
from quadrat.base.paths import CONFIGS
from quadrat.base.yaml_file import YamlFile
from quadrat.study.definition import schema

BUNDLED = CONFIGS / "profiles"
# Beside Snakemake's config.yaml, which may hold none but its own keys.
SIZING_FILE = "jobs.yaml"


@dataclass(frozen=True)
class Profile:
    """configs/profiles/slurm/jobs.yaml explains the fields."""

    folder: Path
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


def load_profile(name: str) -> Profile:
    """What a user's profile leaves unsaid is as in the bundled one of its sort."""
    folder = _find(name)
    configs = [YamlFile(path).content or {} for path in sorted(folder.glob("config*.yaml"))]
    is_cluster = any(config.get("executor", "local") != "local" for config in configs)
    usual = BUNDLED / ("slurm" if is_cluster else "local")
    sizing = _sizing(usual) | _sizing(folder)
    return Profile(folder, is_cluster, **{key.replace("-", "_"): sizing[key] for key in sizing})


def _find(name: str) -> Path:
    """One of ours, a folder, or one in the places where Snakemake keeps them."""
    own = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    for parent in (BUNDLED, Path(), own / "snakemake", Path("/etc/xdg/snakemake")):
        if any((parent / name).glob("config*.yaml")):
            return (parent / name).resolve()
    advice = suggest(name, sorted(folder.name for folder in BUNDLED.iterdir()))
    raise InputError(f"--profile {name}: is no folder with a config.yaml; {advice}")


def _sizing(folder: Path) -> dict[str, Any]:
    if not (folder / SIZING_FILE).is_file():
        return {}
    file = YamlFile(folder / SIZING_FILE)
    sizing: dict[str, Any] = file.content or {}
    file.validate(schema()["$defs"]["sizing"], sizing)
    return sizing
