"""Reads a table of recordings: a row for each file, with its subject, group and other columns."""

import re
from dataclasses import dataclass
from pathlib import Path

from quadrat.base.errors import InputError, suggest
from quadrat.base.table_file import read_cells
from quadrat.study.axes import MAX_POINTS, Value

# These columns name the file of a second series.
SECOND_SERIES = ("against", "query", "cross", "joint")
# These columns say how to read the row's file, in the place of the study's keys.
READING_COLUMNS = ("column", "rows", "sampling-rate")
_KNOWN_COLUMNS = ("file", "subject", "group", *READING_COLUMNS, *SECOND_SERIES)
# A leading zero makes a name of it, such as that of the subject 007.
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_ABSENT = ("", "NA")


@dataclass(frozen=True)
class Recording:
    line: int
    file: str
    # These are the files of its second series, by their keys.
    second: dict[str, str]
    # These are its other cells, unless they are empty.
    columns: dict[str, Value]


def read_recordings(path: Path) -> list[Recording]:
    lines = [
        (number, cells)
        for number, row in enumerate(read_cells(path), 1)
        if any(cells := [cell.strip() for cell in row])
    ]
    if not 2 <= len(lines) <= MAX_POINTS:
        raise InputError(f"{path}: needs a line of names, and then 1 to {MAX_POINTS} recordings")
    (_, header), *lines = lines
    names = [name.lower() if name.lower() in _KNOWN_COLUMNS else name for name in header]
    if "file" not in names:
        raise InputError(f"{path}: has no column 'file'; {suggest('file', names)}")
    for name in filter(None, names):
        if names.count(name) > 1:
            raise InputError(f"{path}: has two columns named '{name}'; rename one")
    rows = []
    for number, cells in lines:
        if any(cells[len(names) :]):
            raise InputError(f"{path}: line {number} has more cells than the first has names")
        # pandas and R write the numbers of the rows into a column without a name.
        rows.append({n: c for n, c in zip(names, cells, strict=False) if n and c not in _ABSENT})
    values = {name: _values({row[name] for row in rows if name in row}) for name in names}

    recordings: dict[str, Recording] = {}
    for (number, _), row in zip(lines, rows, strict=True):
        if earlier := recordings.get(key := repr(row)):
            raise InputError(f"{path}: line {number} repeats line {earlier.line}; remove one")
        if "file" not in row:
            raise InputError(f"{path}: line {number} names no file; give one, or remove the line")
        file, second = row.pop("file"), {key: row.pop(key) for key in SECOND_SERIES if key in row}
        columns = {name: values[name][cell] for name, cell in row.items()}
        recordings[key] = Recording(number, file, second, columns)
    return list(recordings.values())


def _values(cells: set[str]) -> dict[str, Value]:
    """Makes numbers of the cells of a column if all are numbers, and different ones stay so."""
    if all(map(_NUMBER.fullmatch, cells)):
        numbers: dict[str, Value] = {c: float(c) if "." in c else int(c) for c in cells}
        if len(set(numbers.values())) == len(cells):
            return numbers
    return {cell: cell for cell in cells}
