"""Takes an output folder for one run."""

import fcntl
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from experiments.errors import InputError
from experiments.ledger import JOBS_FOLDER


@contextmanager
def locked(output: Path) -> Iterator[int]:
    """Gives the lock's descriptor. Unlike Snakemake's lock, it ends with those who hold it."""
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
        yield lock.fileno()


def clear_leftovers(output: Path) -> None:
    """Of earlier runs, which may have been killed. Their journals must be in the ledger."""
    for folder in (JOBS_FOLDER, ".snakemake"):
        shutil.rmtree(output / folder, ignore_errors=True)
    for folder in ("data", "work", "logs", "tables", "report"):
        for path in (output / folder).rglob(".*.partial"):
            path.unlink(missing_ok=True)
