"""Anything array-like gives the result of its numbers, and its times follow a file's rules."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr

import quadrat as qd

COUNTS = np.random.default_rng(0).integers(0, 100, 400)
GAPPED = np.where(np.arange(400) % 97 == 50, np.nan, COUNTS)
HOURS = pd.date_range("2024-03-20", periods=430, freq="h").delete(range(200, 230))


def digest(data, **keywords):
    return qd.mp(data, window=16, **keywords).digest


FORMS = {
    "list": COUNTS.tolist(),
    **{
        kind: COUNTS.astype(kind)
        for kind in ("i1", "u2", "i4", "u8", "f2", "f4", ">f8", ">i2", "g", "O")
    },
    "strided": np.repeat(COUNTS, 3)[::3],
    "backwards": COUNTS[::-1].copy()[::-1],
    "unaligned": np.rec.fromarrays([COUNTS.astype("i1"), COUNTS * 1.0]).f1,
    "column": COUNTS[:, None],
    "row": COUNTS[None],
    "point of a grid": COUNTS[:, None, None],
    "Series": pd.Series(COUNTS, index=np.arange(400)[::-1]),
    "categories": pd.Series(COUNTS, dtype="category"),
    "labelled": pd.DataFrame({"station": "north", "value": COUNTS}),
    "with row numbers": pd.DataFrame({"Unnamed: 0": range(400), "value": COUNTS}),
    "Polars": pl.Series(COUNTS),
    "Arrow": pa.table({"value": COUNTS}),
    "xarray": xr.DataArray(COUNTS),
    "dictionary": {"value": COUNTS},
}
MISSING = {
    "masked": np.ma.array(COUNTS, mask=np.isnan(GAPPED)),
    "None": [None if np.isnan(value) else value for value in GAPPED],
    "infinite": np.nan_to_num(GAPPED, nan=np.inf),
    "nullable": pd.Series(GAPPED).astype("Int64"),
    "Arrow type": pd.Series(GAPPED).astype("float64[pyarrow]"),
    "null": pl.Series(GAPPED, nan_to_null=True).cast(pl.Int32),
}
TIMED = {
    "index": pd.Series(COUNTS, HOURS),
    "periods": pd.Series(COUNTS, HOURS.to_period("h")),
    "column": pd.DataFrame({"when": HOURS, "value": COUNTS}),
    "text": pd.DataFrame({"when": HOURS.astype(str), "value": COUNTS}),
    "text index": pd.Series(COUNTS, HOURS.astype(str)),
    "date and clock": pd.DataFrame({"day": HOURS.date, "clock": HOURS.time, "value": COUNTS}),
    "Polars": pl.DataFrame({"when": HOURS.to_numpy(), "value": COUNTS}),
    "xarray": xr.DataArray(COUNTS[None], {"site": [3], "t": HOURS}, ("site", "t")),
    "Dataset": xr.Dataset({"value": ("time", COUNTS)}, {"time": HOURS, "height": 2.0}),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_of_the_same_numbers(form):
    assert digest(FORMS[form]) == digest(COUNTS.astype(float))


@pytest.mark.filterwarnings("ignore:.*4 of its 400 values are missing")
@pytest.mark.parametrize("form", MISSING)
def test_a_form_of_missing_values(form):
    assert digest(MISSING[form]) == digest(GAPPED) != digest(COUNTS)


@pytest.mark.parametrize("form", TIMED)
def test_times_follow_the_rules_of_a_file(quadrat, form):
    TIMED["column"].to_csv(quadrat.folder / "x.csv", index=False)
    printed = quadrat("mp", "x.csv", window=16, output="r.h5")
    with pytest.warns(qd.QuadratWarning, match="time jumps from 2024-03-28 07:00") as caught:
        result = qd.mp(TIMED[form], window=16)
    assert caught[0].filename == __file__
    assert (result.digest, result.motifs) == (printed["digest"], printed["motifs"])
    assert result.to_frame()["time"][200] == HOURS[200]


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.DataFrame])
def test_a_zone_is_compared_in_utc_and_shown_on_its_clock(quadrat, convert):
    times = pd.date_range("2024-10-20", periods=400, freq="h", tz="Europe/Berlin")
    frame = pd.DataFrame({"when": times, "value": COUNTS})
    frame.to_csv(quadrat.folder / "x.csv", index=False)
    printed = quadrat("mp", "x.csv", window=16, output="r.h5", rows="20:")
    assert digest(convert(frame), rows=slice(20, None)) == printed["digest"]


def test_columns_keep_their_numbers_and_names_beside_an_index():
    frame = pd.DataFrame({"a": COUNTS[::-1], "b": COUNTS}, pd.Index(np.arange(400) / 4, name="age"))
    assert digest(frame, column=1) == digest(frame, column="b") == digest(COUNTS)
    assert qd.mp(frame, column="b", window=16, time_column="age").to_frame()["time"][2] == 0.5
    assert list(qd.bccd(frame).names) == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "keywords", "message"),
    [
        (COUNTS, {"window": 2}, "--window '2': give a whole number from 3 to 100000"),
        (COUNTS, {"window": 16.5}, "give a whole number"),
        (COUNTS, {"window": 500}, "the data"),
        (COUNTS, {"device": "opencl:absent"}, "no such device"),
        ([], {}, "holds no numbers"),
        (pd.DataFrame(), {}, "has no columns"),
        (3.0, {}, "array of 0 dimensions"),
        ([[1, 2], [3]], {}, "rows of different lengths"),
        (COUNTS * 1j, {}, "type complex128"),
        (["a"] * 50, {}, "give real numbers"),
        (np.ones((5, 5, 5)), {}, "3 dimensions"),
        (np.ones((50, 2)), {}, "several numeric columns"),
        (FORMS["labelled"], {"column": "station"}, "holds no numbers"),
        (FORMS["labelled"], {"time_column": "station"}, "holds no times"),
        (np.where(np.isnan(GAPPED), -9999, COUNTS), {}, "--missing-marker"),
        (pd.Series(COUNTS, HOURS[::-1]), {}, "--sort-by-time"),
        ("absent.csv", {}, "cannot be read"),
    ],
)
def test_bad_input_is_a_value_error(data, keywords, message):
    with pytest.raises(ValueError, match=message):
        qd.mp(data, **{"window": 16} | keywords)


def test_a_wrong_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="did you mean 'window'"):
        qd.mp(COUNTS, windw=16)
    with pytest.raises(TypeError, match="needs the keyword 'query'"):
        qd.dtw(COUNTS, band=0)


@pytest.mark.parametrize("form", ["x", "pd.Series(x, copy=False)", "x.view('i8')[::-1]"])
def test_a_long_series_is_not_copied(form):
    program = f"""
import resource, numpy as np, pandas as pd, quadrat
x = np.random.default_rng(0).random(20_000_000)
x += 1
quadrat.dtw(x[:1000], query=x[:64], band=0)
before = resource.getrusage(0).ru_maxrss
quadrat.dtw({form}, query=x[:16], band=0, threads=2, device="cpu")
print((resource.getrusage(0).ru_maxrss - before) * 1024 / x.nbytes)
"""
    assert float(subprocess.check_output([sys.executable, "-c", program])) < 0.5
