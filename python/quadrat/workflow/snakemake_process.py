"""Starts Snakemake as a fork of this process.

Its modules take longer to load than a small study takes to compute, and a run needs it three times.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TextIO


@dataclass(frozen=True)
class SnakemakeProcess:
    process: BaseProcess
    group: int
    output: TextIO

    def interrupt(self) -> None:
        """It then cancels its jobs in a cluster's queue."""
        os.killpg(self.group, signal.SIGINT)

    def wait(self) -> int:
        self.process.join()
        return self.process.exitcode or 0


@contextmanager
def started_snakemake(words: Sequence[str], folder: Path, lock: int) -> Iterator[SnakemakeProcess]:
    main = _load_snakemake()
    with _leader_of_group_that_dies_with_us(lock) as leader:
        reading_end, writing_end = os.pipe()

        def be_snakemake() -> None:
            os.setpgid(0, leader.pid)
            # The leader must see this pipe close when the parent ends.
            if leader.stdin:
                leader.stdin.close()
            _redirect_streams(writing_end)
            os.close(reading_end)
            os.chdir(folder)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            sys.argv = ["snakemake", *words]
            try:
                main()
            finally:
                _clean_up()

        process = multiprocessing.get_context("fork").Process(target=be_snakemake)
        process.start()
        # It is set here too, so that an interruption reaches it however early.
        with suppress(ProcessLookupError):
            os.setpgid(process.pid or 0, leader.pid)
        os.close(writing_end)
        with os.fdopen(reading_end, errors="replace") as output:
            yield SnakemakeProcess(process, leader.pid, output)


def _leader_of_group_that_dies_with_us(lock: int) -> subprocess.Popen[bytes]:
    """It waits for our end, even by SIGKILL, and then kills its process group.

    It holds the lock until then, so no job of this run is at work when the next one begins.
    """
    return subprocess.Popen(
        ["sh", "-c", "trap '' INT TERM HUP; read -r _; kill -s KILL 0"],
        stdin=subprocess.PIPE,
        pass_fds=[lock],
        process_group=0,
    )


def _load_snakemake() -> Callable[[], None]:
    # The collector would go through all of these modules again and again, and find nothing.
    gc.disable()
    from snakemake import cli

    gc.freeze()
    gc.enable()
    main: Callable[[], None] = cli.main
    return main


def _redirect_streams(pipe: int) -> None:
    nothing = os.open(os.devnull, os.O_RDONLY)
    for source, stream in ((nothing, 0), (pipe, 1), (pipe, 2)):
        os.dup2(source, stream)
    os.close(nothing)
    os.close(pipe)


def _clean_up() -> None:
    # Its scheduler leaves timers behind, which would put off the end by a second.
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
    # multiprocessing skips these, and Snakemake removes its temporary files in them.
    atexit._run_exitfuncs()
