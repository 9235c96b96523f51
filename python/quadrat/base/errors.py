"""The two kinds of failure, as in the executables. A message is one line."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches

FULL_DISK = "the disk is full; free some space, and the same command goes on from here"


class Error(Exception):
    """A failure that is not the user's doing."""

    status = 1


class InputError(Error, ValueError):
    """Bad usage or bad input."""

    status = 2


class QuadratWarning(UserWarning):
    """Something is right but surprising. A command prints it as a note."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Returns what to do about a word that is none of the known ones."""
    choices = list(known)
    close = get_close_matches(word, choices, n=1)
    return f"did you mean '{close[0]}'?" if close else f"give one of {', '.join(choices)}"


def exit_status_of(program: str, work: Callable[[], None], is_job: bool = False) -> int:
    """Runs a program's work, and turns a failure into one line on standard error."""
    # Else the collector would go through the loaded modules and a large grid again and again.
    gc.freeze()
    gc.set_threshold(100_000)
    # Being ended then removes a half-written file, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        work()
    except (Error, OSError) as error:
        is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        message = " ".join(str(FULL_DISK if is_full else error).split())
        if is_job:
            print(
                f"{'refused' if isinstance(error, InputError) else 'failed'}: {message}", flush=True
            )
        print(f"{program}: {message}", file=sys.stderr)
        return error.status if isinstance(error, Error) else 1
    except KeyboardInterrupt:
        print(f"{program}: interrupted; the same command goes on from here", file=sys.stderr)
        return 1
    return 0


def run_as_job(work: Callable[..., None]) -> None:
    """Works in the output folder, which is the first argument, on the other arguments.

    Standard error is the job's log, so a failure is also told on standard output, to the user.
    """
    os.chdir(sys.argv[1])
    sys.exit(exit_status_of("job", lambda: work(*sys.argv[2:]), is_job=True))


def error_of_job(said: str) -> Error | None:
    """Returns the first failure in what jobs have told."""
    kinds = {"refused": InputError, "failed": Error}
    lines = (line.partition(": ") for line in said.splitlines())
    return next((kinds[word](message) for word, _, message in lines if word in kinds), None)
