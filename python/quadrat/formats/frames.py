"""Turns anything array-like into the frame of lib/input/frame.hpp, without a copy where it can."""

import json
import sys
from collections.abc import Mapping
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quadrat.base.errors import InputError

Column = tuple[NDArray[Any], dict[str, Any]]

_SAMPLED_ROWS = 1000


class Frame(NamedTuple):
    # They have two dimensions, and stand side by side.
    blocks: list[NDArray[Any]]
    # A plain array has none.
    columns: list[dict[str, Any]] | None = None

    @property
    def size(self) -> int:
        return sum(block.size for block in self.blocks)

    def copy(self) -> "Frame":
        return Frame([block.copy() for block in self.blocks], self.columns)

    def write(self, file: IO[bytes]) -> None:
        shape = [len(self.blocks[0]), sum(block.shape[1] for block in self.blocks)]
        file.write(json.dumps({"shape": shape, "columns": self.columns}).encode() + b"\n")
        for block in self.blocks:
            file.write(np.ascontiguousarray(block.T, "<f8").data)


def frame_of(data: Any) -> Frame:
    if _is_of(data, "xarray", "DataArray", "Dataset"):
        data = _xarray_as_pandas(data)
    elif _is_of(data, "pyarrow", "Table", "RecordBatch"):
        data = data.to_pandas()
    if _is_of(data, "pandas", "Series", "DataFrame"):
        columns = _pandas_columns(data)
    elif _is_of(data, "polars", "Series", "DataFrame"):
        columns = list(map(_polars_column, data if hasattr(data, "columns") else [data]))
    elif isinstance(data, Mapping):
        columns = [column_of(name, _as_array(values)) for name, values in data.items()]
    elif names := (data := _as_array(data)).dtype.names:
        columns = [column_of(name, data[name]) for name in names]
    elif data.ndim in (1, 2) and data.dtype.kind in "OUT" and _numbers(data) is None:
        columns = [column_of("", texts) for texts in data.reshape(len(data), -1).T]
    else:
        return Frame([_matrix(data)])
    return frame_of_columns(columns)


def rows_of(data: Any, channels: list[str]) -> NDArray[np.float64]:
    """Returns one row or several as a matrix. If they have named columns, those are matched."""
    labels = getattr(data, "columns", data.keys() if hasattr(data, "keys") else ())
    if len(channels) > 1 and any(isinstance(label, str) for label in labels):
        by_name = {str(label): label for label in labels}
        if lacking := [name for name in channels if name not in by_name]:
            raise InputError(f"the new rows lack the column '{lacking[0]}'")
        data = np.column_stack([_matrix(_as_array(data[by_name[n]]).reshape(-1)) for n in channels])
    array = _as_array(data)
    is_one_row = array.ndim == 0 or (array.ndim == 1 and len(channels) > 1)
    rows = _matrix(array.reshape(1, -1) if is_one_row else array)
    if rows.shape[1] != len(channels):
        raise InputError(f"the new rows have {rows.shape[1]} columns, and need {len(channels)}")
    return np.ascontiguousarray(rows, np.float64)


def frame_of_columns(columns: list[Column]) -> Frame:
    if all("index" in facts for _, facts in columns):
        raise InputError("has no columns; check the table")
    if len({len(values) for values, _ in columns}) > 1:
        raise InputError("has columns of different lengths; give one of them")
    return Frame([values[:, None] for values, _ in columns], [facts for _, facts in columns])


def column_of(name: Any, values: NDArray[Any], universal: NDArray[Any] | None = None) -> Column:
    """Dates are on their own clock, and `universal` has the same in UTC if their zone is known."""
    if values.ndim != 1:
        raise InputError(f"has a column '{name}' with several values in a row; give one of them")
    # This is what pandas calls the row numbers that it has written itself.
    facts: dict[str, Any] = {"name": "" if name == "Unnamed: 0" else str(name)}
    if values.dtype.kind == "m":
        return values / np.timedelta64(1, "s"), facts | {"kind": "seconds"}
    if values.dtype.kind == "M":
        if universal is not None and len(values) > 0:
            facts["offsets"] = _changes((values - universal) / np.timedelta64(1, "s"))
        return _seconds_from_1970(values), facts | {"kind": "date"}
    if (numbers := _numbers(values)) is not None:
        return numbers, facts | {"kind": "number"}
    first = next((str(cell) for cell in values if not _is_blank(cell)), "")
    if any(map(str.isdigit, first)):
        facts["cells"] = ["" if _is_blank(cell) else str(cell).strip() for cell in values]
    codes, categories = _coded(values)
    return codes, facts | {"kind": "text", "categories": categories, "repeats": _repeats(codes)}


def as_index(column: Column) -> Column:
    return column[0], column[1] | {"index": True}


def _is_of(data: Any, package: str, *classes: str) -> bool:
    """A package that nobody has imported cannot have made it."""
    module = sys.modules.get(package)
    return any(isinstance(data, getattr(module, name, ())) for name in classes) if module else False


def _as_array(data: Any) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.asanyarray(data)
    except ValueError as error:
        raise InputError("has rows of different lengths; give a series or a table") from error
    return array


def _matrix(array: NDArray[Any]) -> NDArray[Any]:
    array = array.squeeze() if array.ndim > 2 else array
    if array.ndim not in (1, 2):
        raise InputError(f"is an array of {array.ndim} dimensions; give one of one or two")
    if (numbers := _numbers(array)) is None:
        raise InputError(f"holds elements of type {array.dtype}; give real numbers")
    return numbers[:, None] if array.ndim == 1 else numbers


def _numbers(array: NDArray[Any]) -> NDArray[Any] | None:
    """Returns them in a type that C++ reads in place, or nothing if they are no real numbers."""
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind not in "biufOUST":
        return None
    if isinstance(array, np.ma.MaskedArray):
        numbers = _numbers(np.asarray(array))
        return None if numbers is None else np.where(np.ma.getmaskarray(array), np.nan, numbers)
    array = np.asarray(array)
    if kind == "b":
        return array.view(np.uint8)
    is_known = kind in "iu" or (kind == "f" and size in (4, 8))
    if (
        is_known
        and array.dtype.isnative
        and array.flags.aligned
        and not any(step % size for step in array.strides)
    ):
        return array
    try:
        if kind == "f" or is_known:
            return array.astype(np.float64)
        cells = (np.nan if _is_blank(cell) else float(cell) for cell in array.flat)
        return np.fromiter(cells, np.float64, array.size).reshape(array.shape)
    except (TypeError, ValueError):
        return None


def _coded(texts: NDArray[Any]) -> tuple[NDArray[Any], list[str]]:
    """Numbers the categories as they first occur."""
    places: dict[str, int] = {}
    codes = (
        np.nan if _is_blank(cell) else places.setdefault(str(cell).strip(), len(places))
        for cell in texts
    )
    return np.fromiter(codes, np.float64, len(texts)), list(places)


def _repeats(codes: NDArray[Any]) -> bool:
    sample = codes[:_SAMPLED_ROWS][~np.isnan(codes[:_SAMPLED_ROWS])]
    return 0 < 2 * len(set(sample)) <= len(sample)


def _is_blank(cell: Any) -> bool:
    return str(cell).strip() in ("", "None", "nan", "<NA>", "NaT")


def _seconds_from_1970(dates: NDArray[Any]) -> NDArray[Any]:
    """Whole seconds stay whole, which a division of nanoseconds would not ensure."""
    whole = dates.astype("datetime64[s]")
    second = np.timedelta64(1, "s")
    return np.asarray((whole - np.datetime64(0, "s")) / second + (dates - whole) / second)


def _changes(offsets: NDArray[Any]) -> list[tuple[int, float]]:
    known = np.flatnonzero(~np.isnan(offsets))
    rows = known[np.diff(offsets[known], prepend=np.inf) != 0]
    return [(int(row) if i else 0, float(offsets[row])) for i, row in enumerate(rows)]


def _pandas_columns(data: Any) -> list[Column]:
    pandas = sys.modules["pandas"]
    items = (
        data.items() if data.ndim == 2 else [("value" if data.name is None else data.name, data)]
    )
    columns = [_pandas_column(name, values) for name, values in items]
    index = data.index
    is_count = index.name is None and index.dtype.kind in "iuf"
    if not is_count and not isinstance(index, pandas.RangeIndex | pandas.MultiIndex):
        columns.append(as_index(_pandas_column(index.name or "index", index)))
    return columns


def _pandas_column(name: Any, column: Any) -> Column:
    pandas = sys.modules["pandas"]
    name = " ".join(map(str, name)) if isinstance(name, tuple) else name
    if isinstance(column.dtype, pandas.PeriodDtype):
        column = pandas.PeriodIndex(column).to_timestamp()
    if column.dtype.kind == "M" and not isinstance(column.dtype, np.dtype):
        dates = pandas.DatetimeIndex(column)
        universal = None if dates.tz is None else dates.tz_convert(None).to_numpy()
        return column_of(name, dates.tz_localize(None).to_numpy(), universal)
    return column_of(name, np.asarray(column.array))


def _polars_column(column: Any) -> Column:
    if getattr(column.dtype, "time_zone", None):
        return column_of(
            column.name, column.dt.replace_time_zone(None).to_numpy(), column.to_numpy()
        )
    return column_of(column.name or "value", column.to_numpy())


def _xarray_as_pandas(data: Any) -> Any:
    data = data.squeeze(drop=True)
    is_array = hasattr(data, "ndim")
    if not 1 <= len(data.dims) <= (2 if is_array else 1):
        raise InputError(f"has the dimensions {', '.join(map(str, data.dims))}; select along some")
    if not is_array:
        return data.reset_coords(drop=True).to_pandas()
    along = next(
        (name for name in data.dims if name == "time" or data[name].dtype.kind in "Mm"),
        data.dims[0],
    )
    return data.transpose(along, ...).to_pandas()
