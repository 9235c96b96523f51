"""Sees a job through: python -m quadrat.workflow.supervisor OUTPUT STEM SECONDS COMMAND...

The tool runs the points of STEM.yaml in one process. If that dies, or spends more than SECONDS on
one point, the point is written down as failed and a new process takes the rest.
"""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, TextIO

from quadrat.base.errors import Error, exit_status_of
from quadrat.base.files import write_if_changed
from quadrat.storage.journal import (
    FAILED,
    OUT_OF_MEMORY,
    TIMED_OUT,
    Entry,
    Failure,
    batch_text,
    log_path,
    read_batch,
    stamp_of,
)
from quadrat.study.steps import short_digest

Point = dict[str, Any]

# These end the whole job, and are no fault of the point under way.
_INTERRUPTIONS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class Supervisor:
    def __init__(self, stem: str, limit: float, command: list[str], journal: TextIO) -> None:
        self._batch = Path(f"{stem}.rest.yaml")
        self._limit = limit
        self._tool = command
        # Its outputs are named by their digests, so even one too damaged to be recognised is ours.
        self._command = [*command, "--batch", str(self._batch), "--journal", "--force"]
        self._journal = journal
        self._is_overdue = False

    def attempt(self, points: list[Point]) -> list[Point]:
        """Runs one process, and returns the points that it did not reach."""
        write_if_changed(self._batch, batch_text(points))
        waiting = points[::-1]
        messages: list[str] = []
        with subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            self._set_alarm(process)
            for line in process.stdout or ():
                if waiting and line.startswith('{"output":') and line.endswith("\n"):
                    self._record(waiting.pop(), json.loads(line), messages)
                    messages = []
                    self._set_alarm(process)
                else:
                    messages.append(line.rstrip("\n"))
        signal.setitimer(signal.ITIMER_REAL, 0)
        if waiting:
            point = waiting.pop()
            self._fail(point, self._death(point, process.returncode, messages), messages)
        return waiting[::-1]

    def _set_alarm(self, process: "subprocess.Popen[str]") -> None:
        def end_process(*_: object) -> None:
            self._is_overdue = True
            process.terminate()

        self._is_overdue = False
        signal.signal(signal.SIGALRM, end_process)
        signal.setitimer(signal.ITIMER_REAL, self._limit)

    def _record(self, point: Point, said: Entry, messages: list[str]) -> None:
        log = log_path(point["output"])
        if "error" in said:
            self._fail(point, Failure(FAILED, said["error"], log, is_refusal=True), messages)
            return
        Path(log).unlink(missing_ok=True)
        self._write(
            said
            | {
                "point": short_digest(point),
                "stamp": stamp_of(Path(point["output"])),
                "notes": [line for line in messages if line.startswith("note:")],
            }
        )

    def _death(self, point: Point, status: int, messages: list[str]) -> Failure:
        log = log_path(point["output"])
        if self._is_overdue:
            return Failure(TIMED_OUT, f"it took over the time-limit of {self._limit:g} s", log)
        if -status in _INTERRUPTIONS:
            raise Error(f"the job was ended by {signal.Signals(-status).name}")
        # A launcher passes a signal on as 128 more than its number.
        if status in (-signal.SIGKILL, 128 + signal.SIGKILL):
            return Failure(OUT_OF_MEMORY, "it was killed, as happens when memory runs out", log)
        words = next((line for line in messages if line.startswith("quadrat ")), None)
        if words is None:
            ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return Failure(FAILED, f"its process ended with {ending}", log)
        error = words.partition(": ")[2]
        outcome = OUT_OF_MEMORY if error.startswith("out of memory") else FAILED
        return Failure(outcome, error, log, is_refusal=status == 2)

    def _fail(self, point: Point, failure: Failure, messages: list[str]) -> None:
        self._write(failure.entry(point["output"]))
        if failure.is_full_disk:
            raise Error(failure.error)
        command = shlex.join(self._tool)
        failure.write_log(Path(), [command, batch_text([point]).rstrip(), *messages])

    def _write(self, entry: Entry) -> None:
        print(json.dumps(entry), file=self._journal, flush=True)


def run_job(stem: str, limit: float, command: list[str]) -> None:
    points = read_batch(Path(f"{stem}.yaml"))
    with Path(f"{stem}.journal").open("a") as journal:
        supervisor = Supervisor(stem, limit, command, journal)
        while points:
            points = supervisor.attempt(points)


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    sys.exit(exit_status_of("job", lambda: run_job(sys.argv[2], float(sys.argv[3]), sys.argv[4:])))
