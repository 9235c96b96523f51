"""One run of Snakemake on a plan, and what it said."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from quadrat.base.errors import Error, InputError
from quadrat.base.paths import ROOT
from quadrat.study.steps import short_digest
from quadrat.workflow.jobs import Job, Plan
from quadrat.workflow.profiles import Profile
from quadrat.workflow.snakemake_process import started_snakemake

SNAKEMAKE_LOG = "work/snakemake.log"
SECONDS_BETWEEN_LOGGED_PROGRESS = 30


@dataclass(frozen=True)
class Outcome:
    status: int
    said: str
    output: Path

    def complaint_about(self, job: Job) -> str:
        """The paragraph on its failure, if Snakemake has tried it and it has failed."""
        paragraphs = re.findall(r"^Error in rule .*?non-zero exit code\)", self.said, re.M | re.S)
        return next((text for text in paragraphs if f"output: {job.manifest}" in text), "")

    def error(self) -> Error:
        """Describes a failure that no job accounts for."""
        # Its own exceptions have their message on the line after their name.
        causes = re.findall(r"^.*(?:[Ee]rror|No space).*?(?::\n.*)?$", self.said, re.M)
        cause = causes[-1] if causes else self.said.strip().rpartition("\n")[2]
        verdict = "failed" if self.status else "left jobs undone"
        kind = InputError if self.status == 2 else Error
        return kind(f"Snakemake {verdict}: {cause} (see {self.output / SNAKEMAKE_LOG})")


def run_snakemake(
    plan: Plan, output: Path, lock: int, profile: Profile, options: Sequence[str], phase: str
) -> Outcome:
    plan.save(output)
    words = [f"--snakefile={ROOT / 'Snakefile'}", f"--profile={profile.folder}", "--keep-going"]
    # The lock and the ledger do these jobs, and survive a kill.
    words += ["--nolock", "--drop-metadata"]
    folder = _plainly_named(output) if profile.is_cluster else output
    said = []
    with (
        (output / SNAKEMAKE_LOG).open("a", buffering=1) as log,
        started_snakemake([*words, *options], folder, lock) as snakemake,
    ):
        try:
            for line in _showing_progress(snakemake.output, phase):
                log.write(line)
                said.append(line)
        except KeyboardInterrupt:
            snakemake.interrupt()
            log.write(snakemake.output.read())
            raise
        return Outcome(snakemake.wait(), "".join(said), output)


def _plainly_named(output: Path) -> Path:
    """A working folder for Snakemake whose path means nothing to a shell.

    Executor plugins paste it into commands, where $(...) would run. A stand-in needs only the plan
    and the manifests, since a job itself changes to the output folder.
    """
    real = output.resolve()
    if re.fullmatch(r"[A-Za-z0-9_./+-]+", str(real)):
        return real
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    stand_in = cache / "quadrat/runs" / short_digest(str(real))
    shutil.rmtree(stand_in / ".snakemake", ignore_errors=True)
    stand_in.mkdir(parents=True, exist_ok=True)
    (stand_in / "work").unlink(missing_ok=True)
    (stand_in / "work").symlink_to(real / "work")
    return stand_in


def _showing_progress(lines: Iterable[str], phase: str) -> Iterator[str]:
    """Shows it in one line on a terminal, and now and then in a log."""
    start = last_logged = time.monotonic()

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)

    show(f"{phase}: starting")
    for line in lines:
        if done := re.match(r"(\d+) of (\d+) steps", line):
            now = time.monotonic()
            minutes, seconds = divmod(round(now - start), 60)
            text = f"{phase}: {done[1]} of {done[2]} jobs done after {minutes}:{seconds:02}"
            show(text)
            if not sys.stderr.isatty() and now - last_logged > SECONDS_BETWEEN_LOGGED_PROGRESS:
                print(text, file=sys.stderr, flush=True)
                last_logged = now
        yield line
    show("")
