"""A file in a format that Python converts gives the result of the same table as CSV."""

import os
import shutil
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import edfio
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import tables
import wfdb
import xarray as xr

import quadrat as qd

VALUES = np.random.default_rng(0).integers(-500, 500, (300, 2)) / 4
HOURS = pd.date_range("2024-01-01", periods=320, freq="h").delete(range(100, 120))
TABLE = pd.DataFrame(VALUES, pd.Index(HOURS, name="time"), ["a", "b"])
TABLE.iloc[7, 1] = np.nan

# The writers have warnings of their own.
pytestmark = pytest.mark.filterwarnings("ignore")


def workbook(path):
    book = openpyxl.Workbook()
    book.create_sheet("empty")
    for row in [["Pump 3, January"], [], ["time", "a", "b"]]:
        book.active.append(row)
    for time, a, b in TABLE.itertuples():
        book.active.append([time.to_pydatetime(), a, None if np.isnan(b) else b])
    book.save(path)


def open_document(path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f"<table:table-row>{cell.format(a)}{cell.format(b)}</table:table-row>" for a, b in VALUES
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="pump">{rows}</table:table>')


def netcdf(path):
    packed = {"b": {"dtype": "i2", "scale_factor": 0.25, "_FillValue": -32000}}
    xr.Dataset(TABLE).to_netcdf(path, engine="scipy", encoding=packed)


def edf(path, rates=(4, 4)):
    ranges = {"physical_range": (-8192, 8191.75), "digital_range": (-32768, 32767)}
    columns = zip("ab", VALUES.T, rates, strict=True)
    edfio.Edf(
        [edfio.EdfSignal(x[: 75 * rate], rate, label=name, **ranges) for name, x, rate in columns]
    ).write(path)


def record(path, values=VALUES):
    digital = {"d_signal": (values * 4).astype(int), "adc_gain": [4, 4], "baseline": [0, 0]}
    wfdb.wrsamp(
        path.stem,
        4,
        ["mV", "mV"],
        ["a", "b"],
        fmt=["16", "16"],
        write_dir=str(path.parent),
        **digital,
    )


# Each has a writer, what follows the file's name, the column, and the flags of its CSV twin.
DATED, PLAIN = ("dated.csv", {}), ("plain.csv", {})
SAMPLED = ("plain.csv", {"sampling_rate": 4})
FILES = {
    "x.xlsx": (workbook, "", "b", DATED),
    "x.ods": (open_document, "", 1, PLAIN),
    "x.parquet": (TABLE.to_parquet, "", "b", DATED),
    "fixed.h5": (lambda path: TABLE.to_hdf(path, key="pump"), "", "b", DATED),
    "table.h5": (
        lambda path: TABLE.to_hdf(path, key="a/pump", format="table"),
        ":/a/pump",
        "b",
        DATED,
    ),
    "x.nc": (netcdf, ":/b", 0, DATED),
    "x.npz": (lambda path: np.savez_compressed(path, x=VALUES, y=[1]), ":/x", 1, PLAIN),
    "x.mat": (lambda path: scipy.io.savemat(path, {"x": VALUES, "note": "text"}), "", 1, PLAIN),
    "v4.mat": (lambda path: scipy.io.savemat(path, {"x": VALUES}, format="4"), "", 1, PLAIN),
    "x.edf": (edf, "", "b", SAMPLED),
    "rates.edf": (lambda path: edf(path, (2, 4)), ":/b", "b", SAMPLED),
    "x.hea": (record, "", "b", SAMPLED),
}


@pytest.mark.parametrize("name", FILES)
def test_a_format_gives_the_result_of_its_csv(quadrat, tmp_path, name):
    write, inner, column, (twin, flags) = FILES[name]
    write(tmp_path / name)
    TABLE.to_csv(tmp_path / "dated.csv")
    pd.DataFrame(VALUES, columns=["a", "b"]).to_csv(tmp_path / "plain.csv", index=False)
    clean = quadrat("mp", twin, column="b", window=12, output="clean.h5", **flags)
    (scratch := tmp_path / "scratch").mkdir()
    found = quadrat(
        "mp", name + inner, column=column, window=12, output="r.h5", env={"TMPDIR": str(scratch)}
    )
    assert found["digest"] == clean["digest"]
    assert list(scratch.iterdir()) == []
    if name in ("x.parquet", "x.hea"):
        assert quadrat("audit", "r.h5")["recomputed"] == 1


def test_read_gives_a_table_with_its_times(tmp_path):
    TABLE.assign(station="north").to_parquet(tmp_path / "x.parquet")
    pd.testing.assert_frame_equal(qd.read(tmp_path / "x.parquet"), TABLE, check_index_type=False)
    scipy.io.savemat(tmp_path / "row.mat", {"x": VALUES[:, 0]})
    np.testing.assert_array_equal(qd.read(tmp_path / "row.mat"), VALUES[:, :1])
    np.save(tmp_path / "x.npy", VALUES)
    assert qd.read(tmp_path / "x.npy", sampling_rate=4).index[6] == pd.Timedelta(seconds=1.5)


@pytest.mark.full
def test_parquet_is_read_every_time_on_a_busy_machine(quadrat, tmp_path):
    """A race between Arrow's threads and the end of Python shows in about one run in fifty."""
    TABLE.to_parquet(tmp_path / "x.parquet")
    with ThreadPoolExecutor(3 * os.cpu_count()) as pool:
        runs = pool.map(lambda _: quadrat("mp", "x.parquet", column="b", window=12), range(200))
        assert len({run["digest"] for run in runs}) == 1


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["dose", "pulse"], [None, "(1/min)"], [5, 61], [None, 64], [8, 70], [None, 75]]:
        book.active.append(row)
    for cells in ("A1:A2", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "x.xlsx")
    found = qd.read(tmp_path / "x.xlsx").to_dict("list")
    assert found == {"dose": [5, 5, 8, 8], "pulse": [61, 64, 70, 75]}


def test_numbers_that_a_sheet_has_as_text_follow_its_decimal_mark(tmp_path):
    columns = {"count": [346, "1.303", 28], "typed": ["0,78", "1.000,19", 1.125]}
    pd.DataFrame(columns).to_excel(tmp_path / "x.xlsx", index=False)
    expected = [[346, 0.78], [1303, 1000.19], [28, 1.125]]
    np.testing.assert_array_equal(qd.read(tmp_path / "x.xlsx"), expected)
    pd.DataFrame({"count": [1.125, "1,303"]}).to_excel(tmp_path / "y.xlsx", index=False)
    np.testing.assert_array_equal(qd.read(tmp_path / "y.xlsx", decimal="point"), [[1.125], [1303]])


@pytest.mark.full
def test_a_study_notices_a_change_to_the_signals_of_a_record(quadrat, tmp_path):
    quadrat.write("s.yaml", "analysis: mp\ndata: {file: x.hea, column: b}\ngrid: {window: 12}\n")
    record(tmp_path / "x.hea")
    record(tmp_path / "other.hea", VALUES[::-1] / 2)
    before = quadrat("mp", "x.dat", column="b", window=12, output="r.h5")["profile_sum"]
    quadrat("run", "s.yaml")
    quadrat("export", "results", output="all.zip")
    shutil.copy(tmp_path / "other.dat", tmp_path / "x.dat")
    assert "was changed" in quadrat.start("audit", "r.h5").stderr
    assert quadrat("audit", "all.zip")["raw_files"] == 1
    quadrat("run", "s.yaml")
    after = float(quadrat.table("results/tables/s.csv")[0]["profile_sum"])
    assert after == quadrat("mp", "other.hea", column="b", window=12)["profile_sum"] != before


def test_a_file_that_is_ambiguous_or_damaged_is_refused(quadrat, tmp_path):
    np.savez(tmp_path / "x.npz", left=VALUES, right=VALUES)
    assert "give x.npz:/NAME with one of left, right" in quadrat.refusal("mp", "x.npz", window=9)
    edf(tmp_path / "x.edf", (2, 4))
    assert "more than one rate" in quadrat.refusal("mp", "x.edf", window=9)
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("x.csv", "1\n2\n")
    assert "unpack it" in quadrat.refusal("mp", "x.zip", window=9)
    TABLE.to_parquet(tmp_path / "x.parquet")
    os.truncate(tmp_path / "x.parquet", 900)
    assert "x.parquet: cannot be read" in quadrat.refusal("mp", "x.parquet", window=9)


def test_a_missing_library_gets_its_pip_line(quadrat, tmp_path):
    workbook(tmp_path / "x.xlsx")
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['python_calamine'] = None")
    said = quadrat.refusal(
        "mp",
        "x.xlsx",
        window=9,
        env={
            "PYTHONPATH": str(tmp_path),
            "QUADRAT_PYTHON": sys.executable,
            "PYTHONDONTWRITEBYTECODE": "1",
        },
    )
    assert said.endswith("-m pip install python-calamine\n")


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("made",)


def test_a_pickle_in_a_table_runs_no_code(quadrat, tmp_path):
    TABLE.to_hdf(tmp_path / "x.h5", key="pump")
    with tables.open_file(tmp_path / "x.h5", "a") as file:
        file.root.pump.axis1.attrs.name = MakesAFolder()
    quadrat.start("mp", "x.h5", column="b", window=9)
    assert not (tmp_path / "made").exists()
