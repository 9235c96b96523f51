"""What an analysis returns: the keys of the command's JSON and the datasets of its file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

import quadrat._quadrat as native
from quadrat.api.engine import Stored
from quadrat.api.tool import Call, prepare
from quadrat.base.errors import InputError, suggest
from quadrat.base.project import require_modules
from quadrat.formats.frames import rows_of

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes

MAX_SHOWN_ROWS = 10


class Result:
    """The keys of the JSON, the datasets and the parameters are attributes, in that order."""

    # A short description has these keys, or else the whole summary.
    _HEADLINE: ClassVar[tuple[str, ...]] = ()
    # This list stands for a CSV file whose names are quoted for spreadsheets.
    _TABLE: ClassVar[str] = ""

    def __init__(self, stored: Stored, completion: Call | None = None) -> None:
        self._stored = stored
        self._completion = completion

    @property
    def summary(self) -> dict[str, Any]:
        return dict(self._stored["summary"])

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self._whole["parameters"])

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: np.asarray(values) for name, values in self._whole["arrays"].items()}

    @property
    def seconds(self) -> dict[str, float]:
        return dict(self._stored["provenance"]["seconds"])

    @cached_property
    def digest(self) -> str:
        """It is that of the file from save(), and of the command's."""
        return str(native.digest(self._whole))

    def save(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Writes .h5 or .csv. Without `force` it replaces only an earlier result of its kind."""
        native.save(self._whole, os.fspath(path), force)

    def to_frame(self, name: str = "") -> "pd.DataFrame":
        """Returns the table of the command's CSV file, or a list such as "motifs"."""
        require_modules("to_frame()", "pandas")
        import pandas as pd

        if name and name not in self._lists:
            raise InputError(f"the result has no list '{name}'; it has {self._lists or 'none'}")
        frame = pd.DataFrame(self._columns(name or self._TABLE))
        for column in frame.columns:
            unit = self._stored["arrays"].get("time_unit", [""])[0]
            if (
                column.endswith("time")
                and unit.startswith("date")
                and frame[column].dtype.kind == "O"
            ):
                frame[column] = pd.to_datetime(frame[column], format="ISO8601")
        return frame

    def plot(
        self, ax: "Axes | None" = None, output: str | os.PathLike[str] | None = None, **choices: Any
    ) -> "Axes":
        """Draws the figure of `quadrat plot`, or one panel into `ax`, and returns the first axes.

        Parameters
        ----------
        output
            A file to save it in, as .png, .svg or .pdf with TrueType fonts
        panels, measures
            The names of those to show
        zoom
            The start and the end of a stretch, as times or else as rows
        size
            Such as "89x60mm", or a width and a height in inches
        font_size, title, xlabel, ylabel
            As in matplotlib
        unit
            The unit of the series, such as "mV"
        labels
            A dictionary of texts to replace, such as {"DET": "Determinism"}
        """
        require_modules(
            "plot()", "matplotlib", "h5py", "jsonschema", "networkx", "pandas", "ruamel", "scipy"
        )
        from quadrat.api.plotting import plot

        with temporary_file(self) as path:
            return plot(path, ax, output, choices)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        stored = self._stored
        # The JSON has these otherwise than the summary, which HDF5 limits to numbers.
        if name in stored["summary"] and name not in ("partial", "approximate", "best_start"):
            return stored["summary"][name]
        # The JSON has lists of these names.
        if name in stored["arrays"] and name not in ("motifs", "discords", "chain"):
            return np.asarray(stored["arrays"][name])
        if name in self._details[1]:
            columns = self._columns(name)
            rows = [
                dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
            ]
            return self.__dict__.setdefault(name, rows)
        for keys in (self._details[0], stored["summary"], stored["provenance"]["facts"]):
            if name in keys:
                return keys[name]
        if name == "image" and name in self.arrays:
            return self.arrays[name]
        if name in stored["parameters"]:
            return stored["parameters"][name]
        advice = suggest(name, (each for each in dir(self) if each[0] != "_"))
        raise AttributeError(f"the result has no '{name}'; {advice}")

    def __dir__(self) -> list[str]:
        stored = self._stored
        return [
            *{
                *super().__dir__(),
                *stored["summary"],
                *stored["arrays"],
                *self._details[0],
                *self._lists,
                "device",
                "threads",
            }
        ]

    def __repr__(self) -> str:
        summary = self._stored["parameters"] | self._stored["summary"]
        keys = [key for key in self._HEADLINE if key in summary] or list(self.summary)
        lines = [type(self).__name__, *_aligned([[key, summary[key]] for key in keys], "<")]
        for name in self._lists:
            columns = self._columns(name)
            rows = [list(row) for row in zip(*columns.values(), strict=True)]
            lines += [
                f"{name} ({len(rows)})",
                *_aligned([list(columns), *rows[:MAX_SHOWN_ROWS]], ">"),
            ]
            lines += ["  ..."] if len(rows) > MAX_SHOWN_ROWS else []
        return "\n".join(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._stored, self._completion)

    @property
    def _whole(self) -> Stored:
        """A small RQA gets its recurrence plot only now."""
        if completion := self._completion:
            whole = completion.run(warns=False)
            self._stored, self._completion = (
                whole | {"provenance": self._stored["provenance"]},
                None,
            )
        return self._stored

    @cached_property
    def _details(self) -> tuple[dict[str, Any], list[str]]:
        """Returns the further keys of the JSON, and the names of its lists."""
        keys, lists = native.details(self._stored)
        return keys, lists

    @property
    def _lists(self) -> list[str]:
        return self._details[1]

    def _columns(self, name: str) -> dict[str, list[Any]]:
        return dict(native.listing(self._stored, name))


class RqaResult(Result):
    """It has the measures, such as `RR` and `DET`. With `window` these are means over `windows`."""

    _HEADLINE = (
        "RR",
        "DET",
        "L",
        "Lmax",
        "ENTR",
        "LAM",
        "TT",
        "Vmax",
        "radius",
        "vectors",
        "window_count",
    )

    @property
    def diagonal_histogram(self) -> NDArray[np.int64]:
        """Each row has a length that occurs, and the number of lines that have it."""
        return self._histogram("diagonal_lines")

    @property
    def vertical_histogram(self) -> NDArray[np.int64]:
        return self._histogram("vertical_lines")

    @property
    def white_histogram(self) -> NDArray[np.int64]:
        return self._histogram("white_lines")

    def _histogram(self, name: str) -> NDArray[np.int64]:
        if self._stored["kind"] != "rqa-result":
            raise InputError("sliding windows and approximations keep no histograms")
        return np.asarray(self._stored["arrays"][name])


class MpResult(Result):
    """It has a `distance` and an `index` for each window, and the `motifs` and `discords`."""

    _HEADLINE = ("windows",)
    distance: NDArray[np.float64]
    index: NDArray[np.int64]
    motifs: list[dict[str, Any]]
    discords: list[dict[str, Any]]

    def append(self, rows: Any) -> "MpResult":
        """Returns the result for the series with these rows after it, from their cells alone."""
        arrays = self._stored["arrays"]
        if "samples" not in arrays or "time" in arrays or "against" in self._stored["parameters"]:
            raise InputError(
                "this result has times, a second series or no samples; "
                "give the longer series to quadrat.mp(), with the result as 'extend'"
            )
        samples = np.asarray(arrays["samples"])
        whole = np.concatenate([samples.reshape(len(samples), -1), rows_of(rows, self._channels)])
        data = dict(zip(self._channels, whole.T, strict=True))
        with temporary_file(self) as path:
            keywords = {"extend": path, "all_columns": True, "missing_marker": "none"}
            return MpResult(prepare("mp", data, keywords).run())

    @property
    def _channels(self) -> list[str]:
        return list(self._stored["arrays"].get("names", ["value"]))


class RegimesResult(Result):
    """It has the rows of the `changes`, the `regimes` between them, and a `score` for each row."""

    _HEADLINE = ("window",)
    changes: NDArray[np.int64]
    regimes: list[dict[str, Any]]


class ConsensusResult(Result):
    """It has the `occurrences` of the consensus motif, its `radius`, and the matrix `mpdist`."""

    _HEADLINE = ("window", "radius")
    _TABLE = "occurrences"
    occurrences: list[dict[str, Any]]
    mpdist: NDArray[np.float64]


class DtwResult(Result):
    """It has the `matches`, the nearest first, and their `start` and `distance` as arrays."""

    _HEADLINE = ("windows",)
    _TABLE = "matches"
    matches: list[dict[str, Any]]
    start: NDArray[np.int64]
    distance: NDArray[np.float64]

    @property
    def paths(self) -> list[NDArray[np.int64]]:
        """A match's warping path has a row of the window and a row of the query for each cell."""
        arrays = self.arrays
        cells = arrays.get("path_cells", arrays["path"])
        return list(np.split(cells, arrays.get("path_offsets", [0, len(cells)])[1:])[:-1])


class BccdResult(Result):
    """It has the `edges` of a partial ancestral graph, and its `adjacency` in pcalg's coding."""

    _HEADLINE = ("variables", "samples", "edge_count", "rejected")
    edges: list[dict[str, Any]]

    def to_networkx(self) -> "nx.DiGraph":
        """Each edge leads from its `from` to its `to`, and only its `marks` tell what it says."""
        require_modules("to_networkx()", "networkx")
        import networkx as nx

        graph = nx.DiGraph()
        graph.add_nodes_from(self._stored["arrays"]["names"])
        for edge in map(dict, self.edges):
            graph.add_edge(edge.pop("from"), edge.pop("to"), **edge)
        return graph

    @property
    def _lists(self) -> list[str]:
        return ["edges"]

    def _columns(self, _name: str) -> dict[str, list[Any]]:
        """The names in the CSV file are quoted for spreadsheets, and those of `edges` are not."""
        return {key: [edge[key] for edge in self.edges] for key in super()._columns("")}


def load(path: str | os.PathLike[str]) -> Result:
    """Reads a result that save() or a command has written, and checks it against its digest."""
    stored = native.load(os.fspath(path))
    classes = {
        "rqa": RqaResult,
        "mp": MpResult,
        "regimes": RegimesResult,
        "consensus": ConsensusResult,
        "dtw": DtwResult,
        "bccd": BccdResult,
    }
    analysis, _, form = stored["kind"].partition("-")
    return (Result if form == "suggestion" else classes[analysis])(stored)


@contextmanager
def temporary_file(result: Result) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        result.save(path := f"{folder}/result.h5")
        yield path


def _aligned(rows: list[list[Any]], side: str) -> list[str]:
    texts = [
        [f"{cell:.7g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return [
        "".join(f"  {cell:{side}{width}}" for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in texts
    ]
