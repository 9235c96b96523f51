"""What a job writes down as each of its points ends: a line of JSON.

A line for a point that is done has what the tool said of its file. Any other is a Failure.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from quadrat.base.files import write_if_changed

Entry = dict[str, Any]

DONE, FAILED, TIMED_OUT, OUT_OF_MEMORY = "done", "failed", "timed out", "out of memory"


@dataclass(frozen=True)
class Failure:
    status: str
    error: str
    # It is relative to the output folder.
    log: str
    # This says whether the point's settings or its data are the cause.
    is_refusal: bool = False

    @property
    def is_full_disk(self) -> bool:
        return "check the disk's free space" in self.error

    def entry(self, output: str) -> Entry:
        return {"output": output, "failure": asdict(self)}

    def write_log(self, folder: Path, lines: Iterable[str]) -> None:
        text = "".join(f"{line}\n" for line in [*lines, f"{self.status}: {self.error}"])
        write_if_changed(folder / self.log, text)


def log_path(output: str) -> str:
    return f"logs/{Path(output).stem}.log"


def stamp_of(path: Path) -> list[int] | None:
    """Changes whenever the file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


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
