"""A study's table from one machine: this run's, or one that was recorded elsewhere."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from quadrat.base.errors import InputError
from quadrat.base.files import sha256_of_file
from quadrat.study.definition import matches
from quadrat.tables.outline import MAX_LISTED_ROWS
from quadrat.tables.reading import read_table
from quadrat.tables.recording import FORMAT, SHIPPED_SETS
from quadrat.tables.table import table_path

HERE = "here"


@dataclass(frozen=True)
class Run:
    key: str
    path: Path
    # Its `command`, `scale` and `data`, and for a recorded one the rest of its provenance.
    facts: Mapping[str, Any]

    @property
    def is_recorded(self) -> bool:
        return self.key != HERE

    @property
    def name(self) -> str:
        return f"Recorded on {self.facts['machine']}" if self.is_recorded else "This run"

    @property
    def title(self) -> str:
        return self.name + (f", at the scale {self.facts['scale']}" if self.facts["scale"] else "")

    @property
    def stand_in(self) -> bool:
        return any(data["stand_in"] for data in self.facts["data"])

    @cached_property
    def table(self) -> pd.DataFrame:
        return read_table(self.path, self.facts.get("text_columns", ()))

    @cached_property
    def done(self) -> pd.DataFrame:
        return self.table[self.table["status"] == "done"]

    def hardware(self, rows: pd.DataFrame) -> list[str]:
        """Says on what these rows were computed. A device for OpenCL has its name in its flag."""
        found = {
            ran_on.removeprefix("opencl:") + " through OpenCL"
            if ran_on.startswith("opencl:")
            else str(row.get("processor", "the CPU"))
            for row in rows.to_dict("records")
            if isinstance(ran_on := row.get("ran_on"), str)
        }
        return sorted(found)

    def anchor(self, row: int) -> str:
        """Returns the anchor of a row by its index, or of the table if the page omits the row."""
        return f"{self.key}-{row + 1}" if row in self._listed else f"{self.key}-table"

    def spans(self, rows: Iterable[int]) -> list[dict[str, str]]:
        """Links to these rows, with neighbours joined."""
        spans: list[list[int]] = []
        for row in sorted(set(rows)):
            if spans and spans[-1][1] == row - 1:
                spans[-1][1] = row
            else:
                spans.append([row, row])
        return [
            {
                "text": f"{first + 1}" if first == last else f"{first + 1}–{last + 1}",
                "link": f"#{self.anchor(first)}",
            }
            for first, last in spans
        ]

    @cached_property
    def _listed(self) -> set[int]:
        return set(self.done.index[:MAX_LISTED_ROWS])


def runs_of(outline: Mapping[str, Any], recorded: Path = SHIPPED_SETS) -> list[Run]:
    """This one first. Someone's own study has nothing to do with a bundled one of its name."""
    name = outline["name"]
    runs = [Run(HERE, Path(table_path(name)), outline)]
    for path in sorted(recorded.glob(f"*/{name}.csv")) if outline["is_bundled"] else ():
        facts = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        if facts["format"] > FORMAT:
            raise InputError(f"{path}: is from a newer Quadrat; update, or remove the file")
        if facts["table_sha256"] != sha256_of_file(path):
            raise InputError(f"{path}: was changed after it was recorded; record it again")
        runs.append(Run(path.parent.name, path, facts))
    return runs


def select(table: pd.DataFrame, where: Mapping[str, Any]) -> pd.DataFrame:
    if not where:
        return table
    compared = table.reindex(columns=list(where)).to_dict("records")
    chosen = [matches({str(key): value for key, value in row.items()}, where) for row in compared]
    return table.loc[np.array(chosen, dtype=bool)]
