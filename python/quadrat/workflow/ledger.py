"""Which steps are done in an output folder, and which have failed in this run.

It spares a run the opening of every file. Losing it loses no work: a step of which it knows nothing
goes to its tool, which keeps the file if that is whole and up to date.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from quadrat.base.files import sha256_of_file, write_if_changed
from quadrat.base.paths import PACKAGE
from quadrat.storage.journal import Entry, Failure, read_journal, stamp_of
from quadrat.study.steps import DRIVER, Step, short_digest, with_needs

LEDGER_FILE = "work/ledger.jsonl"
JOBS_FOLDER = "work/jobs"


class Ledger:
    def __init__(self, output: Path, tools: Path) -> None:
        self._output = output
        self._executable = cache(
            lambda tool: sha256_of_file(
                PACKAGE / "peers/drivers.py" if tool == DRIVER else tools / tool
            )
        )
        # Both by the path of a step's file.
        self._entries: dict[str, Entry] = {}
        self._failures: dict[str, Failure] = {}
        self.read(output / LEDGER_FILE)
        for journal in sorted(output.glob(f"{JOBS_FOLDER}/*/*.journal"), key=_modified):
            self.read(journal)
        # Those of earlier runs get another try.
        self._failures.clear()

    def read(self, journal: Path) -> int:
        """Returns how many points it tells of."""
        count = 0
        for entry in read_journal(journal):
            count += 1
            path = entry["output"]
            if "failure" in entry:
                self._entries.pop(path, None)
                self._failures[path] = Failure(**entry["failure"])
                continue
            if not entry["computed"]:  # a tool that keeps a file does not say its notes again
                entry["notes"] = self._entries.get(path, entry)["notes"]
            self._entries[path] = entry
            self._failures.pop(path, None)
        return count

    def save(self) -> None:
        lines = (json.dumps(entry) + "\n" for entry in self._entries.values())
        write_if_changed(self._output / LEDGER_FILE, "".join(lines))

    def fail(self, step: Step, failure: Failure) -> None:
        self._failures[step.path] = failure

    @property
    def failures(self) -> list[Failure]:
        return list(self._failures.values())

    def failure_of(self, step: Step) -> Failure | None:
        """The first among the steps that lead to it, since the others follow from that."""
        if not self._failures:
            return None
        found = (self._failures.get(earlier.path) for earlier in with_needs([step]))
        return next(filter(None, found), None)

    def entry_of(self, step: Step) -> Entry:
        return self._entries[step.path]

    def due(self, results: Iterable[Step]) -> list[Step]:
        """Returns what is still to be tried of these and the steps that they need, needs first."""
        due: dict[str, Step] = {}
        blocked: set[str] = set()
        for step in with_needs(results):
            if step.path in self._failures or any(need.key in blocked for need in step.needs):
                blocked.add(step.key)
            elif any(need.key in due for need in step.needs) or not self._is_done(step):
                due[step.key] = step
        return list(due.values())

    def _is_done(self, step: Step) -> bool:
        entry = self._entries.get(step.path)
        return (
            entry is not None
            and entry["stamp"] == stamp_of(self._output / step.path)
            and entry["provenance"]["executable"] == self._executable(step.tool)
            and entry["point"] == short_digest(step.batch_point)
            and {self.entry_of(need)["digest"] for need in step.needs} <= {*entry["input_digests"]}
        )


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns
