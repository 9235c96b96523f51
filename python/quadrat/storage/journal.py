"""A job's journal has a line of JSON for each of its points.

The line of a point that is done has what the tool said of its file. Any other has a Failure.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from quadrat.base.files import short_digest, write_if_changed
from quadrat.base.paths import TOOLS

Entry = dict[str, Any]

DONE, FAILED, TIMED_OUT, OUT_OF_MEMORY = "done", "failed", "timed out", "out of memory"
JOBS_FOLDER = "work/jobs"


@dataclass(frozen=True)
class Failure:
    status: str
    error: str
    # This says whether the point's settings or its data are the cause.
    is_refusal: bool = False

    @property
    def is_full_disk(self) -> bool:
        return "check the disk's free space" in self.error

    def write_log(self, output: str, lines: Iterable[str] = ()) -> None:
        text = "".join(f"{line}\n" for line in [*lines, f"{self.status}: {self.error}"])
        write_if_changed(Path(log_path(output)), text)


def jobs_folder(study: str) -> str:
    """Its name reaches a cluster's commands, and so is plain whatever the study is called."""
    is_plain = re.fullmatch(r"\w[\w-]*", study, re.ASCII)
    name = study if is_plain else short_digest(study)
    return f"{JOBS_FOLDER}/{name}"


def log_path(output: str) -> str:
    return f"logs/{Path(output).stem}.log"


def stamp_of(path: Path) -> list[int] | None:
    """Changes whenever the file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


@cache
def tool_stamp(tool: str) -> list[int] | None:
    return stamp_of(TOOLS / tool)


def is_current(entry: Entry, output: Path) -> bool:
    """Returns whether the point is done, and its file, raw data and tool are as they were then."""
    return (
        "stamps" in entry
        and entry["tool_stamp"] == tool_stamp(entry["tool"])
        and all(stamp_of(output / path) == stamp for path, stamp in entry["stamps"].items())
    )


def is_sound(journal: Path, output: Path) -> bool:
    """A power cut may have left it empty."""
    return {is_current(entry, output) for entry in read_journal(journal)} == {True}


def write_journal(journal: Path, entries: list[Entry]) -> None:
    """Moves the log of each failure into a file of its own."""
    for entry in entries:
        if "failure" in entry:
            Failure(**entry["failure"]).write_log(entry["output"], entry.pop("log"))
    write_if_changed(journal, "".join(json.dumps(entry) + "\n" for entry in entries))


def read_entries(journals: Iterable[Path]) -> dict[str, Entry]:
    """Returns the last entry of each point, by the path of its file."""
    return {entry["output"]: entry for path in journals for entry in read_journal(path)}


def read_journal(path: Path) -> Iterator[Entry]:
    """A kill or a full disk may have cut the last line short."""
    if not path.is_file():
        return
    with path.open("rb") as lines:
        for line in lines:
            try:
                yield json.loads(line)
            except ValueError:
                continue


def batch_text(points: Iterable[dict[str, Any]]) -> str:
    """JSON is YAML, and quotes every name."""
    return "".join(f"- {json.dumps(point, ensure_ascii=False)}\n" for point in points)


def read_batch(path: Path) -> list[dict[str, Any]]:
    lines = path.read_bytes().splitlines()
    return [json.loads(line[2:].decode(errors="surrogateescape")) for line in lines]
