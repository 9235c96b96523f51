"""Turns the row of a result with sliding windows into a row for each window."""

from pathlib import Path

from quadrat.storage.results import open_file, read_dataset
from quadrat.storage.timeline import timeline_in
from quadrat.tables.steps.rows import Row

WINDOW_COLUMN = "window_number"
COLUMNS = (WINDOW_COLUMN, "start", "time")
# These datasets may happen to have as many values as there are windows.
_NOT_BY_WINDOW = ("surrogate_", "time", "second_time")


def rows_of_windows(row: Row) -> list[Row]:
    """A row without windows stays as it is."""
    if "window_count" not in row:
        return [row]
    path, count = Path(row["file"]), row["window_count"]
    with open_file(path) as file:
        columns = {
            name: dataset[()].tolist()
            for name, dataset in file.items()
            if getattr(dataset, "shape", ()) == (count,) and not name.startswith(_NOT_BY_WINDOW)
        }
    if timeline := timeline_in(lambda name: read_dataset(path, name)):
        columns["time"] = [timeline.label(start) for start in columns["start"]]
    return [
        row | {WINDOW_COLUMN: number} | {name: values[number] for name, values in columns.items()}
        for number in range(count)
    ]
