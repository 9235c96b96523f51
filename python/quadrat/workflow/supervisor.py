"""Sees a job through: python -m quadrat.workflow.supervisor OUTPUT JOURNAL ATTEMPT COMMAND...

The command runs a batch of points in one process. If that dies, or passes the time limit on one
point, the point is written down as failed and a new process takes the rest. The job fails while a
point deserves another attempt. In the end it writes the journal, in which a failure is an entry.
"""

import fcntl
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from quadrat.base import machine
from quadrat.base.errors import FULL_DISK, Error, run_as_job
from quadrat.base.files import write_if_changed
from quadrat.storage import journal as journals
from quadrat.storage.journal import FAILED, OUT_OF_MEMORY, TIMED_OUT, Entry, Failure
from quadrat.workflow.jobs import Job, find_job

Point = dict[str, Any]

_LOST = Failure(FAILED, "its job was not accepted, or died; Snakemake's log says why")
_ENDED = Failure(TIMED_OUT, "its job was ended, as a cluster does at the time limit")


class Supervisor:
    def __init__(self, job: Job, command: list[str], progress: TextIO) -> None:
        self._job, self._command, self._progress = job, command, progress
        self.entries = journals.read_entries([Path(progress.name)])
        self._earlier = dict(self.entries)
        self._is_overdue = False

    def has_tries_left(self, point: Point) -> bool:
        return bool(self.entries.get(point["output"], {"tries_left": 1}).get("tries_left"))

    def run(self, points: list[Point]) -> None:
        # A repetition that is timed anew needs its warm-up anew.
        for repetition, warm_up in self._job.warm_ups.items():
            if not Path(repetition).exists() and not self.entries.get(warm_up, {}).get("failure"):
                Path(warm_up).unlink(missing_ok=True)
                self.entries.pop(warm_up, None)
        if not (due := list(filter(self.has_tries_left, points))):
            return
        # If the whole job dies, only a point that had it all to itself is to blame.
        first = due[0]
        blamed = self.fail(first, _LOST)
        try:
            while due:
                due = self._run_process(due)
        except KeyboardInterrupt:
            if self.entries[first["output"]] is blamed:
                self.fail(first, _ENDED)
            raise

    def _run_process(self, points: list[Point]) -> list[Point]:
        """Returns the points that it did not reach."""
        rest = Path(self._progress.name).with_suffix(".rest")
        write_if_changed(rest, journals.batch_text(points))
        read = self._job.raw_files
        stamps = {file: journals.stamp_of(Path(file)) for file in read.values()}
        executable = {"tool": self._job.tool, "tool_stamp": journals.tool_stamp(self._job.tool)}
        control = ["--control"] if self._job.warm_ups else []
        waiting = points[::-1]
        messages: list[str] = []
        with subprocess.Popen(
            # Its files are named by their digests, so even one damaged past recognition is ours.
            [*self._command[:-1], rest, "--journal", "--force", *control],
            env=machine.mpi_environment() if self._job.launcher else None,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            self._set_alarm(process)
            for line in process.stdout or ():
                output = waiting[-1]["output"] if waiting else ""
                if not (line.startswith('{"output":') and line.endswith("\n")):
                    messages.append(line.rstrip("\n"))
                elif (said := json.loads(line))["output"] == output:
                    raw = {read[output]: stamps[read[output]]} if output in read else {}
                    self._record(waiting.pop(), said | executable | {"stamps": raw}, messages)
                    messages = []
                    self._set_alarm(process)
        signal.setitimer(signal.ITIMER_REAL, 0)
        if waiting:
            self.fail(waiting.pop(), self._death(process.returncode, messages), messages)
        return waiting[::-1]

    def _set_alarm(self, process: "subprocess.Popen[str]") -> None:
        def end_process(*_: object) -> None:
            self._is_overdue = True
            process.terminate()

        self._is_overdue = False
        signal.signal(signal.SIGALRM, end_process)
        signal.setitimer(signal.ITIMER_REAL, self._job.time_limit)

    def _death(self, status: int, messages: list[str]) -> Failure:
        if self._is_overdue:
            return Failure(TIMED_OUT, f"it took over the time-limit of {self._job.time_limit:g} s")
        if -status in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            raise KeyboardInterrupt
        # A launcher passes a signal on as 128 more than its number.
        if status in (-signal.SIGKILL, 128 + signal.SIGKILL):
            return Failure(OUT_OF_MEMORY, "it was killed, as happens when memory runs out")
        words = next((line for line in messages if line.startswith("quadrat ")), None)
        if words is None:
            ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return Failure(FAILED, f"its process ended with {ending}")
        error = words.partition(": ")[2]
        outcome = OUT_OF_MEMORY if error.startswith("out of memory") else FAILED
        return Failure(outcome, error, is_refusal=status == 2)

    def _record(self, point: Point, said: Entry, messages: list[str]) -> None:
        if "error" in said:
            self.fail(point, Failure(FAILED, said["error"], is_refusal=True), messages)
            return
        said["stamps"][point["output"]] = journals.stamp_of(Path(point["output"]))
        Path(journals.log_path(point["output"])).unlink(missing_ok=True)
        self._write(said)

    def fail(self, point: Point, failure: Failure, messages: list[str] | None = None) -> Entry:
        if failure.is_full_disk:
            raise Error(FULL_DISK)
        tries = self._earlier.get(point["output"], {}).get("tries_left", 1 + self._job.retries)
        # More memory or a longer job would not help these.
        is_final = failure.is_refusal or self._is_overdue
        log = [shlex.join(self._command), journals.batch_text([point]).rstrip(), *(messages or [])]
        entry = {"output": point["output"], "failure": asdict(failure), "log": log}
        return self._write(entry | {"tries_left": 0 if is_final else tries - 1})

    def _write(self, entry: Entry) -> Entry:
        print(json.dumps(entry), file=self._progress, flush=True)
        self.entries[entry["output"]] = entry
        return entry


def supervise(declared_journal: str, attempt: str, *command: str) -> None:
    # A tool asks this Python to convert the formats that it cannot read itself.
    os.environ["QUADRAT_PYTHON"] = sys.executable
    journal = Path(*Path(declared_journal).parts[-5:])
    _, job = find_job(journal.parents[1], journal.stem)
    points = journals.read_batch(journal.with_suffix(".yaml"))
    # Snakemake removes the declared files of a job that fails, and so cannot be told of this one.
    progress = journal.with_suffix(".progress")
    with (journal.parents[2] / ".lock").open("a") as lock:
        # Another study's job may have the same points, and then one waits for the other's files.
        for file in sorted(Path(point["output"]) for point in points):
            file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):
                fcntl.lockf(lock, fcntl.LOCK_EX, 1, int(file.stem[:15], 16))
        with progress.open("w" if attempt == "1" else "a") as lines:
            supervisor = Supervisor(job, list(command), lines)
            if not job.gives_up_at(int(attempt)):
                supervisor.run(points)
                if any(map(supervisor.has_tries_left, points)):
                    sys.exit("Some points have failed, and Snakemake is to try them again.")
            entries = [
                supervisor.entries.get(point["output"]) or supervisor.fail(point, _LOST)
                for point in points
            ]
        journals.write_journal(journal, entries)
        progress.unlink()
        journal.with_suffix(".rest").unlink(missing_ok=True)


if __name__ == "__main__":
    run_as_job(supervise)
