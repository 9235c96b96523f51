"""Runs a tool in this process, so that Ctrl-C stops it and a long call shows its progress."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any

import quadrat._quadrat as native
from quadrat.base.errors import QuadratWarning
from quadrat.base.paths import PACKAGE

# It has the `kind`, `parameters`, `summary`, `arrays` and `provenance` of a result file.
Stored = dict[str, Any]

SECONDS_BEFORE_PROGRESS = 1.0
SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_TO_STOP = 0.5
BAR_WIDTH = 30

native.use_python(sys.executable, str(PACKAGE))


@cache
def _worker() -> ThreadPoolExecutor:
    """Only the main thread gets signals, so another computes. It stays, to keep its OpenMP team."""
    return ThreadPoolExecutor(1, "quadrat")


def _end_worker() -> None:
    if threading.current_thread() is threading.main_thread():
        _worker().shutdown()
        _worker.cache_clear()


os.register_at_fork(before=_end_worker, after_in_child=_worker.cache_clear)


def execute(
    tool: str, flags: dict[str, Any], frames: dict[str, Any], as_called: str, progress: bool | None
) -> Stored:
    return dict(watched(partial(native.run, tool, flags, frames, as_called), tool, progress))


def watched(compute: Callable[[Any], Any], title: str, progress: bool | None = None) -> Any:
    """Calls a function of the core, whose one argument is what stops it."""
    call = native.Call()
    if threading.current_thread() is not threading.main_thread():
        return compute(call)
    bar = _Bar(title, progress)
    work = _worker().submit(compute, call)
    try:
        while not wait([work], SECONDS_BETWEEN_LOOKS).done:
            bar.show(call.share_done())
    except BaseException:
        call.stop()
        # Preparing a very long series cannot be stopped midway, and so ends in the background.
        if not wait([work], SECONDS_TO_STOP).done:
            _worker().shutdown(wait=False)
            _worker.cache_clear()
        raise
    finally:
        bar.clear()
    return work.result()


def warn(message: str) -> None:
    """The warning points at the first line outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("quadrat."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, QuadratWarning, stacklevel=level)


class _Bar:
    def __init__(self, title: str, is_wanted: bool | None) -> None:
        self._title, self._is_wanted = title, is_wanted
        self._start = self._pass_start = time.monotonic()
        self._share, self._width = 0.0, 0

    def show(self, share: float) -> None:
        now = time.monotonic()
        # An analysis may take several passes, each of which begins at 0.
        if share < self._share or share == 0:
            self._pass_start = now
        self._share = share
        if self._is_wanted is None:
            self._is_wanted = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        if not self._is_wanted or now - self._start < SECONDS_BEFORE_PROGRESS:
            return
        text = f"{self._title} [{'#' * round(share * BAR_WIDTH):{BAR_WIDTH}}] {share:4.0%}"
        if 0 < share < 1:
            minutes, seconds = divmod(round((now - self._pass_start) * (1 - share) / share), 60)
            text += f", {minutes}:{seconds:02} left"
        self._width = max(self._width, len(text))
        print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
