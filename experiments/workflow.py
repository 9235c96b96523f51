"""Runs studies: plans their jobs, and has Snakemake do those that are due."""

import fcntl
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from experiments.errors import Error, InputError
from experiments.files import CONFIGS, ROOT
from experiments.jobs import JobPacker, Plan
from experiments.planning import StudyPlanner
from experiments.results import read_description
from experiments.study import Study

SNAKEMAKE_LOG = "work/snakemake.log"


def run_studies(studies: list[Study], tools: Path, output: Path, profile: str) -> None:
    planners = [StudyPlanner(study, tools) for study in studies]
    profile_folder = _find_profile(profile)
    with _exclusive(output):
        plan = Plan(str(tools))
        packer = JobPacker(plan, output)
        sources = [source for planner in planners for source in planner.sources]
        for source in sources:
            source.stage(output)
        # One job each, so that a new series does not regroup the others.
        series = [manifest for source in sources for manifest in packer.add([source.step])]
        # How a point is sharded depends on the length of its series, so those come first.
        if not all(_is_readable(output / source.step.path) for source in sources):
            _snakemake(plan, output, profile_folder, "series", sorted(set(series)))
        for planner in planners:
            plan.studies[planner.study.name] = packer.add(planner.plan(output))
        _snakemake(plan, output, profile_folder, "studies", [])
        for note in dict.fromkeys(
            line for log in _logs(plan, output) for line in _lines(log) if line.startswith("note:")
        ):
            print(note, file=sys.stderr)


def _find_profile(name: str) -> str:
    """One of ours, or else whatever Snakemake makes of the name."""
    for folder in (CONFIGS / "profiles" / name, Path(name)):
        if folder.is_dir():
            return str(folder.resolve())
    return name


def _is_readable(path: Path) -> bool:
    with suppress(InputError):
        return bool(read_description(path))
    return False


@contextmanager
def _exclusive(output: Path) -> Iterator[None]:
    """Unlike Snakemake's lock, this one ends with the process, however that ends."""
    try:
        (output / "work").mkdir(parents=True, exist_ok=True)
        lock = (output / "work/lock").open("w")
    except OSError as error:
        raise InputError(
            f"{output}: cannot be written ({error.strerror}); choose another --output"
        ) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InputError(
                f"{output}: another run is using it; wait, or choose another --output"
            ) from error
        except OSError:
            print(f"note: {output} cannot be locked; start no second run in it", file=sys.stderr)
        yield


def _snakemake(plan: Plan, output: Path, profile: str, phase: str, targets: list[str]) -> None:
    plan.save(output)
    for status in output.glob("work/**/*.status"):
        status.unlink()
    command = [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        *targets,
        f"--snakefile={ROOT / 'Snakefile'}",
    ]
    command += [f"--profile={profile}", "--nolock", "--rerun-incomplete"]
    last_line = ""
    with (
        (output / SNAKEMAKE_LOG).open("w") as log,
        subprocess.Popen(
            command,
            cwd=output,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process,
    ):
        for line in process.stdout or ():
            log.write(line)
            last_line = line.strip() or last_line
            if sys.stderr.isatty() and (done := re.match(r"(\d+) of (\d+) steps", line)):
                print(
                    f"\r\033[K{phase}: {done[1]} of {done[2]} jobs done",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr, flush=True)
    if process.returncode != 0:
        raise _failure(output, last_line)


def _failure(output: Path, snakemake_says: str) -> Error:
    """A failed job leaves its exit status beside its log, which has the cause."""
    for status in sorted(output.glob("work/**/*.status")):
        log = status.with_suffix(".log")
        # Snakemake leaves an empty one for a job that went well.
        if not (code := status.read_text().strip()):
            continue
        lines = _lines(log)
        # Any other status is a crash or a kill, and the tool's last words were not about that.
        if code not in ("1", "2") or not lines:
            return Error(f"a job ended with status {code} (see {log})")
        # An MPI launcher adds its own words after the tool's.
        cause = next((line for line in lines if line.startswith("quadrat ")), lines[-1])
        return InputError(cause) if code == "2" else Error(f"{cause} (see {log})")
    return Error(f"Snakemake failed: {snakemake_says} (see {output / SNAKEMAKE_LOG})")


def _logs(plan: Plan, output: Path) -> list[Path]:
    return [output / f"{job.stem}.log" for job in plan.jobs.values()]


def _lines(log: Path) -> list[str]:
    return log.read_text(errors="replace").splitlines() if log.is_file() else []
