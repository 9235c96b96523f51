"""Starts Snakemake for `quadrat run` and `quadrat reproduce`, and waits for it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from quadrat.base.errors import FULL_DISK, Error, InputError, error_of_job
from quadrat.base.files import short_digest, write_if_changed
from quadrat.base.paths import ROOT
from quadrat.report.index_page import write_index
from quadrat.storage.journal import jobs_folder
from quadrat.study.definition import Study
from quadrat.workflow.output_folder import STUDY_OUTPUTS, locked
from quadrat.workflow.packer import PLAIN_PATH
from quadrat.workflow.profiles import Profile

SECONDS_BETWEEN_LOGGED_PROGRESS = 30
# This waits for our end, even by SIGKILL, and then kills its process group. It holds the folder's
# lock until then, so no job of this run is at work when the next one begins.
_GUARD = ["sh", "-c", "trap '' INT TERM HUP; read -r _; kill -s KILL 0"]


def run_studies(studies: list[Study], output: Path, profile: Profile, options: list[str]) -> None:
    words = [sys.executable, "-P", "-m", "snakemake", f"--snakefile={ROOT / 'Snakefile'}"]
    # The folder's lock and the journals take the place of these two, and survive a kill.
    words += ["--nolock", "--drop-metadata", "--keep-going", "--configfile", "config.json"]
    words += [*profile.snakemake_options(), *options]
    log = output / "work/snakemake.log"
    with locked(output) as lock:
        folder, prefix = _working_folder(output, profile.sizes.is_cluster)
        config = {"study": [str(study.file.path.absolute()) for study in studies], "locked": True}
        config |= {"output": prefix, "scale": studies[0].scale, "sizes": profile.sizes_file}
        config |= {"record": studies[0].is_recorded}
        write_if_changed(folder / "config.json", json.dumps(config))
        shutil.rmtree(folder / ".snakemake", ignore_errors=True)
        # They are named as targets, since a rule takes braces in an input's name for wildcards.
        targets = [f"{prefix}/{file.format(s.name)}" for s in studies for file in STUDY_OUTPUTS]
        with (
            log.open("w") as messages,
            subprocess.Popen(
                _GUARD, stdin=subprocess.PIPE, pass_fds=[lock], process_group=0
            ) as guard,
        ):
            snakemake = subprocess.Popen(
                [*words, "--", *targets],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=messages,
                process_group=guard.pid,
            )
            said = _wait(snakemake, guard.pid, [output / jobs_folder(s.name) for s in studies])
        if snakemake.returncode or not all((folder / target).exists() for target in targets):
            cause = log.read_text(errors="replace").strip().rpartition("\n")[2]
            kind = InputError if snakemake.returncode == InputError.status else Error
            raise error_of_job(said) or (
                Error(FULL_DISK)
                if shutil.disk_usage(output).free < 2**16
                else kind(f"Snakemake left work undone: {cause} (see {log})")
            )
        write_index(output)


def _working_folder(output: Path, is_cluster: bool) -> tuple[Path, str]:
    """Returns a folder for Snakemake, and a path to the output folder that it can take."""
    real = output.resolve()
    if PLAIN_PATH.fullmatch(str(real)) or not (is_cluster or "{" in str(real)):
        return real / "work", str(real)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "quadrat/runs" / short_digest(str(real))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "output").unlink(missing_ok=True)
    (folder / "output").symlink_to(real)
    return folder, "output"


def _wait(snakemake: "subprocess.Popen[bytes]", group: int, folders: list[Path]) -> str:
    """Shows the progress. Returns the standard output, on which only Quadrat's jobs write."""
    start = time.monotonic()
    is_terminal = sys.stderr.isatty()
    while True:
        try:
            said = snakemake.communicate(timeout=1)[0]
            print("\r\033[K" if is_terminal else "", end="", file=sys.stderr)
            return said.decode(errors="replace")
        except subprocess.TimeoutExpired as waiting:
            if FULL_DISK.encode() in (waiting.output or b""):
                os.killpg(group, signal.SIGINT)
        except KeyboardInterrupt:
            # Snakemake then cancels its jobs in a cluster's queue.
            os.killpg(group, signal.SIGINT)
            snakemake.communicate()
            raise
        seconds = round(time.monotonic() - start)
        if is_terminal or seconds % SECONDS_BETWEEN_LOGGED_PROGRESS == 0:
            kinds = [path.suffix for folder in folders for path in folder.glob("*/*")]
            text = f"{kinds.count('.journal')} of {kinds.count('.yaml')} planned jobs done"
            text += f" after {seconds // 60}:{seconds % 60:02}"
            print(f"\r\033[K{text}" if is_terminal else f"{text}\n", end="", file=sys.stderr)
