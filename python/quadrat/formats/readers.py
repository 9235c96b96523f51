"""A reader for each format that has its library in Python. docs/input.md lists them.

Each takes the file, the name after its `:/` and the file to write. It returns the form in which it
has written that: "text", "frame", or the path of a dataset in HDF5.
"""

import csv
import datetime
import io
import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np

from quadrat.base.errors import InputError
from quadrat.base.project import require_modules
from quadrat.base.table_file import cells_of_sheet
from quadrat.formats.frames import as_index, column_of, frame_of, frame_of_columns

MAX_LISTED_NAMES = 10
_WITH_DECIMAL_COMMA = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")
# Before three digits, either mark might group thousands.
_SURE_DECIMAL_MARK = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:[.,]\d{3})+)([.,])(\d{1,2}|\d{4,})")


def read_zip(path: Path, name: str, target: IO[bytes]) -> str:
    with zipfile.ZipFile(path) as archive:
        members = archive.namelist()
    if {"[Content_Types].xml", "content.xml"} & set(members):
        return read_workbook(path, name, target)
    if not all(member.endswith(".npy") for member in members):
        raise InputError("is a zip archive; unpack it, and give one of its files")
    with np.load(path) as arrays:
        return _write_frame(arrays[_chosen(path, name, arrays, "array")], target)


def read_workbook(path: Path, name: str, target: IO[bytes]) -> str:
    """A sheet has titles, units and totals as a text file does, and so becomes one."""
    require_modules("A workbook", "python_calamine")
    from python_calamine import CalamineWorkbook

    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    sheets = (book.get_sheet_by_name(each, load_merged_cells=False) for each in book.sheet_names)
    filled = [name] if name in book.sheet_names else (each.name for each in sheets if each.height)
    name = _chosen(path, name, filled, "sheet")
    rows = _without_decimal_commas(cells_of_sheet(book, name))
    columns = map(_texts, zip(*rows, strict=True))
    with io.TextIOWrapper(target, encoding="utf-8", newline="") as text:
        csv.writer(text).writerows(zip(*columns, strict=True))
    return "text"


def read_parquet(path: Path, name: str, target: IO[bytes]) -> str:
    require_modules("A Parquet file", "pandas", "pyarrow")
    import pandas as pd
    import pyarrow as pa

    if name:
        raise InputError("is one table; name its columns with --column")
    # Arrow's threads may free a Python file's buffers while the interpreter ends, which aborts it.
    with pa.OSFile(os.fsencode(path.absolute())) as file:
        return _write_frame(pd.read_parquet(file), target)


def read_pandas(path: Path, name: str, target: IO[bytes]) -> str:
    require_modules("A table from pandas", "pandas", "tables")
    import pandas as pd

    sys.addaudithook(_refuse_pickled_code)
    with pd.HDFStore(str(path.absolute()), "r") as store:
        keys = [key.removeprefix("/") for key in store]
        return _write_frame(store[_chosen(path, name, keys, "table")], target)


def read_matlab(path: Path, name: str, target: IO[bytes]) -> str:
    require_modules("A MATLAB file", "scipy")
    from scipy.io import loadmat, whosmat

    classes = {variable: kind for variable, _, kind in whosmat(path, appendmat=False)}
    numeric = [
        key
        for key, kind in classes.items()
        if kind.startswith(("double", "single", "logical", "int", "uint"))
    ]
    if name in classes and name not in numeric:
        raise InputError(f"is of class {classes[name]} in MATLAB, not an array of real numbers")
    name = _chosen(path, name, numeric, "numeric variable")
    return _write_frame(loadmat(path, appendmat=False, variable_names=[name])[name], target)


def read_netcdf(path: Path, name: str, target: IO[bytes]) -> str:
    """It becomes NetCDF-4, so that one reader applies the CF conventions to both."""
    require_modules("A NetCDF-3 file", "h5py", "scipy")
    import h5py
    from scipy.io import netcdf_file

    with netcdf_file(path, mmap=False) as source, h5py.File(target, "w") as copy:
        variables = source.variables
        name = _chosen(
            path, name, variables if name else variables.keys() - source.dimensions, "variable"
        )
        along = variables[name].dimensions[:1]
        for each in {name, *along} & variables.keys():
            copy[each] = variables[each].data
            for key, value in variables[each]._attributes.items():
                copy[each].attrs[key] = (
                    value.decode(errors="replace") if isinstance(value, bytes) else value
                )
            copy[each].attrs["_Netcdf4Dimid"] = 0
        if along and along[0] != name and along[0] in copy:
            copy[along[0]].make_scale()
            copy[name].dims[0].attach_scale(copy[along[0]])
    return f"/{name}"


def read_edf(path: Path, name: str, target: IO[bytes], is_bdf: bool = False) -> str:
    require_modules("An EDF file", "edfio")
    import edfio

    record: Any = (edfio.read_bdf if is_bdf else edfio.read_edf)(path)
    if not record.is_continuous:
        raise InputError("is a recording with interruptions (EDF+D); export one continuous part")
    signals = [
        (each.label, each.sampling_frequency, lambda each=each: each.data)
        for each in record.signals
    ]
    return _write_signals(path, name, signals, target)


def read_wfdb(path: Path, name: str, target: IO[bytes]) -> str:
    require_modules("A WFDB record", "wfdb")
    import wfdb

    record = wfdb.rdrecord(str(path.absolute().with_suffix("")), smooth_frames=False)
    parts = zip(record.sig_name, record.samps_per_frame, record.e_p_signal, strict=True)
    signals = [
        (label or str(i), record.fs * samples, values.view)
        for i, (label, samples, values) in enumerate(parts)
    ]
    return _write_signals(path, name, signals, target)


READERS: dict[str, Callable[[Path, str, IO[bytes]], str]] = {
    "zip": read_zip,
    "workbook": read_workbook,
    "parquet": read_parquet,
    "pandas": read_pandas,
    "matlab": read_matlab,
    "netcdf": read_netcdf,
    "edf": read_edf,
    "bdf": lambda path, name, target: read_edf(path, name, target, is_bdf=True),
    "wfdb": read_wfdb,
}


def _chosen(path: Path, name: str, names: Iterable[str], noun: str) -> str:
    """The only part of a file needs no name."""
    known = sorted(names)
    if name in known or (not name and len(known) == 1):
        return name or known[0]
    if not known:
        raise InputError(f"holds no {noun}; check the file")
    fault = f"has no {noun} '{name}'" if name else f"holds more than one {noun}"
    listed = ", ".join(known[:MAX_LISTED_NAMES]) + (
        ", ..." if len(known) > MAX_LISTED_NAMES else ""
    )
    raise InputError(f"{fault}; give {path}:/NAME with one of {listed}")


def _write_frame(data: Any, target: IO[bytes]) -> str:
    frame_of(data).write(target)
    return "frame"


def _write_signals(
    path: Path, name: str, signals: list[tuple[str, float, Any]], target: IO[bytes]
) -> str:
    """Each has its label, its rate, and a function that gives its values."""
    if name or len({rate for _, rate, _ in signals}) != 1:
        name = _chosen(
            path, name, (label for label, _, _ in signals), "signal" if name else "rate of sampling"
        )
        signals = [signal for signal in signals if signal[0] == name]
    columns = [column_of(label, values()) for label, _, values in signals]
    seconds = np.arange(len(columns[0][0])) / signals[0][1]
    frame_of_columns([*columns, as_index((seconds, {"name": "time", "kind": "seconds"}))]).write(
        target
    )
    return "frame"


def _without_decimal_commas(rows: list[list[Any]]) -> list[list[Any]]:
    """Where the numbers that were typed as text have decimal commas, 1.303 is over a thousand."""
    texts = (cell for row in rows for cell in row if isinstance(cell, str))
    if {found[1] for found in map(_SURE_DECIMAL_MARK.fullmatch, texts) if found} != {","}:
        return rows

    def plain(cell: Any) -> Any:
        is_number = isinstance(cell, str) and _WITH_DECIMAL_COMMA.fullmatch(cell)
        return cell.replace(".", "").replace(",", ".") if is_number else cell

    return [list(map(plain, row)) for row in rows]


def _texts(cells: tuple[Any, ...]) -> list[str]:
    """A sheet has no whole numbers, and gives midnight as a date alone."""
    has_clock = any(isinstance(cell, datetime.datetime) for cell in cells)

    def text_of(cell: Any) -> str:
        if type(cell) is datetime.date and has_clock:
            return f"{cell} 00:00:00"
        if isinstance(cell, datetime.timedelta):
            return str(cell.total_seconds())
        return (
            str(float(cell)).removesuffix(".0")
            if isinstance(cell, float | bool)
            else " ".join(str(cell).split())
        )

    return list(map(text_of, cells))


def _refuse_pickled_code(event: str, arguments: tuple[Any, ...]) -> None:
    """pandas pickles a table's frequency and zone, and a pickle could call any function."""
    if event != "pickle.find_class":
        return
    module, name = arguments
    is_offset = (
        module in ("pandas._libs.tslibs.offsets", "pandas.tseries.offsets")
        and name.isalpha()
        and name[0].isupper()
    )
    harmless = {
        "datetime": ("date", "datetime", "time", "timedelta", "timezone"),
        "numpy": ("dtype", "ndarray"),
        "numpy.core.multiarray": ("_reconstruct", "scalar"),
        "numpy._core.multiarray": ("_reconstruct", "scalar"),
        "_codecs": ("encode",),
        "pytz": ("_p", "_UTC"),
    }
    if not is_offset and name not in harmless.get(module, ()):
        raise InputError(
            f"holds a pickled {module}.{name}, which could run code; save it as Parquet"
        )
