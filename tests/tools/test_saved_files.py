"""Files from instruments, pandas, R, NetCDF and MATLAB give the right values, or a question."""

import h5py
import numpy as np
import pytest
from driving import ROOT

CASES = ROOT / "tests/fixtures/cases"
RANDOM = np.random.default_rng(0)
WAVE = (20 + 5 * np.sin(np.arange(300) / 7) + RANDOM.normal(size=300)).round(2)


def words_of(command):
    return [
        f"{CASES}/{word}" if (CASES / word.split(":")[0]).is_file() else word
        for word in command.split()
    ]


def values_of(quadrat, *words, **options):
    quadrat("ingest", *words, output="s.h5", **options)
    assert quadrat("audit", "s.h5")["recomputed"] == 1
    return quadrat.dataset("s.h5", "values").squeeze()


def replacing(values, places, value):
    changed = np.array(values, dtype=float)
    changed[places] = value
    return changed


@pytest.mark.parametrize(
    ("command", "key", "value"),
    [
        ("rqa zero-header.csv --radius-fraction 0.1 --header yes", "RR", 0.206),
        ("rqa wristband.csv --radius-fraction 0.1 --skip-lines 2", "RR", 0.2171875),
        ("rqa numbered-channels.csv --column name:2 --radius 0.2", "RR", 0.1882),
        ("rqa numbered-channels.csv --column number:2 --radius 0.2", "RR", 0.5022),
        (
            "rqa marker-200.csv --column T --radius-fraction 0.1 --missing-marker -200"
            " --missing skip",
            "RR",
            0.2205,
        ),
        ("mp provisional-star.txt --column 3 --window 24", "windows", 217),
        ("bccd star-missing.txt --design published", "dropped_rows", 23),
        ("rqa packed.nc:/t2m --radius 1", "RR", 0.1113862),
        ("rqa fill.nc:/t2m --radius 1 --missing skip", "RR", 0.1113741),
        ("rqa point.nc:/t2m --radius 1", "RR", 0.1114349),
        ("rqa matlab-7.3.mat:/X --column 2 --radius 1", "RR", 0.3175778),
        ("rqa classic.nc:/t2m --radius 1", "RR", 0.1114349),
        ("rqa matlab-7.mat:/X --column 2 --radius 1", "RR", 0.3175778),
        ("rqa fortran-order.npy --column 1 --radius 1", "RR", 0.3967556),
        ("rqa h5py-forms.h5:/soft --radius 1", "RR", 0.5554889),
        ("rqa h5py-forms.h5:/records --column value --radius 1", "RR", 0.5554889),
        ("rqa h5py-forms.h5:/lzf --radius 1", "RR", 0.5554889),
    ],
)
def test_the_right_answer(quadrat, command, key, value):
    digits = len(str(value).partition(".")[2])
    assert round(quadrat(*words_of(command), output="r.h5")[key], digits) == value
    assert quadrat("audit", "r.h5")["recomputed"] == 1


@pytest.mark.parametrize(
    ("file", "samples", "edges"),
    [
        ("numbered-header.csv", 400, ["0 o-o 1"]),
        ("r-write-table.txt", 200, ["x o-o y", "x o-o z"]),
        ("lower-triangle.txt", 1000, ["X o-o Y", "Y o-o Z"]),
    ],
)
def test_the_right_graph_also_by_way_of_a_series_file(quadrat, file, samples, edges):
    quadrat("ingest", CASES / file, "--all-columns", output="s.h5")
    for name in (CASES / file, "s.h5"):
        found = quadrat("bccd", name, output="r.h5")
        assert found["samples"] == samples
        assert [f"{edge['from']} {edge['marks']} {edge['to']}" for edge in found["edges"]] == edges
        assert quadrat("audit", "r.h5")["passed"]


@pytest.mark.parametrize(
    ("command", "parts"),
    [
        ("zero-header.csv", ["first value, 0,", "--skip-lines"]),
        ("wristband.csv", ["first value, 1600000000,", "--skip-lines"]),
        ("numbered-channels.csv --column 2", ["--column name:2", "--column number:2"]),
        ("marker-200.csv --column T", ["'T'", "--missing-marker -200", "--missing-marker none"]),
        ("matlab-7.3.mat:/name", ["text"]),
    ],
)
def test_a_question_names_the_cause_and_never_damage(quadrat, command, parts):
    message = quadrat.refusal("ingest", *words_of(command), output="s.h5")
    assert [part for part in parts if part not in message] == []
    assert "damaged" not in message


def test_a_longer_header_names_the_columns_from_the_left(quadrat):
    wanted = np.loadtxt(CASES / "long-header.csv", delimiter=",", skiprows=2, usecols=[1, 0])
    np.testing.assert_array_equal(
        values_of(quadrat, CASES / "long-header.csv", column="CH2,CH1"), wanted
    )


def test_a_row_can_be_the_query(quadrat):
    search = words_of("dtw series-in-rows-haystack.txt --query series-in-rows.tsv --band 0.1")
    assert "--query-rows 0:1 --query-column 0:" in quadrat.refusal(*search)
    found = quadrat(*search, query_rows="1:2", query_column="1:", output="r.h5")
    assert (found["best_start"], round(found["best_distance"], 4)) == (250, 0.3386)
    assert quadrat("audit", "r.h5")["recomputed"] == 1


@pytest.mark.parametrize(
    "command", ["dtw --band 0 --query", "mp --window 5 --against", "rqa --radius 1 --cross"]
)
def test_an_error_about_a_second_file_names_its_flag(quadrat, command):
    tool, *words = command.split()
    one, two = quadrat.write("one", WAVE), quadrat.write("two", [f"{x},{x}" for x in WAVE])
    assert f"{words[-1]}-column" in quadrat.refusal(tool, one, *words, two)


@pytest.mark.parametrize(
    ("content", "column", "values"),
    [
        ("day;load\na;8 127\nb;12 003,5\nc;17\n", "load", [8127, 12003.5, 17]),
        ("day;load\na;8\u00a0127\nb;1'002'003\n", "load", [8127, 1002003]),
        ('day,"mean\nload"\na,1.5\nb,2\n', "mean load", [1.5, 2]),
        ("x y\n1 0.5 7\n2 1.5 8\n", "x", [0.5, 1.5]),
        ("a,b\n1.5,2,\n3.5,4,\n", "b", [2, 4]),
        (",0\n" + "".join(f"{i},{i}.5\n" for i in range(12)), "name:0", np.arange(12) + 0.5),
    ],
)
def test_columns_keep_their_names(quadrat, content, column, values):
    np.testing.assert_array_equal(
        values_of(quadrat, quadrat.write("x", content), column=column), values
    )


def test_a_first_row_that_counts_up_may_be_either(quadrat):
    file = quadrat.write("x", ["0,1", *(f"{i / 10},{np.cos(i / 10):.3f}" for i in range(1, 30))])
    assert "--header" in quadrat.refusal("ingest", file, column=1, output="s.h5")
    assert [len(values_of(quadrat, file, column=1, header=word)) for word in ("yes", "no")] == [
        29,
        30,
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16be", "windows-1252", "shift_jis"])
def test_another_encoding_is_asked_for(quadrat, encoding):
    (quadrat.folder / "x").write_bytes("t\t°C\r\n1\t2.5\r\n2\t3\r\n".encode(encoding))
    assert "--encoding" in quadrat.refusal("ingest", "x", column=1, output="s.h5")
    assert values_of(quadrat, "x", column="°C", encoding=encoding).tolist() == [2.5, 3]


@pytest.mark.parametrize("marker", [-200, -999, -32768, 9999, 9.97e36, -99.9])
@pytest.mark.parametrize("form", ["text", "npy", "hdf5"])
def test_a_marker_is_asked_about(quadrat, form, marker):
    marked = replacing(WAVE, [40, 41, 250], marker).astype(float if form == "text" else np.float32)
    name = {"text": "x", "npy": "x.npy", "hdf5": "x.h5:/v"}[form]
    quadrat.write("x", marked)
    np.save(quadrat.folder / "x.npy", marked)
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        file["v"] = marked
    offered = (
        quadrat.refusal("ingest", name, output="s.h5").split("--missing-marker ")[1].split()[0]
    )
    assert float(offered) == pytest.approx(marker)
    assert np.isnan(values_of(quadrat, name, missing_marker=offered)).nonzero()[0].tolist() == [
        40,
        41,
        250,
    ]
    np.testing.assert_array_equal(values_of(quadrat, name, missing_marker="none"), marked)


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(
            replacing(RANDOM.exponential(size=900) ** 3 * (RANDOM.random(900) < 0.3), [5, 6], -999),
            id="rain",
        ),
        pytest.param(replacing(RANDOM.integers(2, 1500, 900), [5, 6], -200), id="wide-range"),
        pytest.param(replacing(WAVE, slice(20, 280), -999), id="mostly-missing"),
        pytest.param(replacing(replacing(WAVE, [5, 6], -999), 9, -5000), id="behind-a-spike"),
        pytest.param(replacing(np.tile(WAVE, 5000), [-5, -6], -999), id="after-a-million"),
    ],
)
def test_a_marker_is_found_among(quadrat, values):
    np.save(quadrat.folder / "x.npy", values)
    assert "--missing-marker -" in quadrat.refusal("ingest", "x.npy", output="s.h5")


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(replacing(WAVE, 100, 1e6), id="spike"),
        pytest.param(replacing(RANDOM.poisson(0.1, 300), [7, 90], 40), id="sparse-counts"),
        pytest.param(5.0 * (np.arange(300) % 40 < 3), id="two-levels"),
        pytest.param(np.where(np.arange(300) % 40 < 15, 0, 1000 + WAVE), id="on-and-off"),
        pytest.param(np.sin(np.arange(300) / 7), id="sine-from-0"),
        pytest.param(np.clip(WAVE, 17, 23), id="clipped"),
        pytest.param(1 / np.arange(1, 300), id="decay"),
    ],
)
def test_this_is_data(quadrat, values):
    np.testing.assert_array_equal(values_of(quadrat, quadrat.write("x", values)), values)


@pytest.mark.parametrize(
    ("stored", "attributes", "values"),
    [
        (
            np.int16([10, -1, 30]),
            {"scale_factor": 0.5, "add_offset": 1, "missing_value": [-1, -2]},
            [6, np.nan, 16],
        ),
        (np.int16([10, -32767, 30]), {"_Netcdf4Dimid": 0}, [10, np.nan, 30]),
        (np.float32([1, 9.969209968386869e36, 3]), {"_Netcdf4Dimid": 0}, [1, np.nan, 3]),
        (np.int16([10, 99, 30]), {"valid_range": [10, 30], "scale_factor": 2}, [20, np.nan, 60]),
        (np.float32([1, -5, 3]), {"valid_min": 0}, [1, np.nan, 3]),
        (np.int8([1, -2, -1]), {"_Unsigned": "true", "_FillValue": np.int8(-1)}, [1, 254, np.nan]),
        (np.array([True, False, True]), {}, [1, 0, 1]),
        (np.float16([1, 2, 3]), {}, [1, 2, 3]),
        (np.float64([[1], [2], [3]]), {"MATLAB_class": "double"}, [1, 2, 3]),
        (np.float64([[1, 2, 3]]), {"MATLAB_class": "double"}, [1, 2, 3]),
    ],
)
@pytest.mark.parametrize("compression", [None, "gzip"])
def test_attributes_say_what_is_meant(quadrat, stored, attributes, values, compression):
    with h5py.File(quadrat.folder / "x.nc", "w") as file:
        file.create_dataset("v", data=stored, compression=compression).attrs.update(attributes)
    np.testing.assert_array_equal(values_of(quadrat, "x.nc:/v"), values)


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"MATLAB_class": "double", "MATLAB_empty": 1}, "empty"),
        ({"MATLAB_class": "datetime", "MATLAB_object_decode": 3}, "datetime"),
    ],
)
def test_what_only_looks_like_numbers_in_matlab(quadrat, attributes, cause):
    with h5py.File(quadrat.folder / "x.mat", "w", userblock_size=512) as file:
        file.create_dataset("v", data=np.uint32([0, 3])).attrs.update(attributes)
    assert cause in quadrat.refusal("ingest", "x.mat:/v", output="s.h5")


def test_a_filter_that_is_absent_is_named(quadrat):
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        file.create_dataset("v", data=WAVE, compression=511, allow_unknown_filter=True)
    message = quadrat.refusal("ingest", "x.h5:/v", output="s.h5")
    assert ("filter 511" in message, "damaged" in message) == (True, False)


@pytest.mark.parametrize("chunks", [(700, 1), (1, 900), (700, 900), (64, 50), None])
@pytest.mark.parametrize("is_matlab", [False, True])
def test_any_columns_of_any_chunks(quadrat, chunks, is_matlab):
    stored = np.random.default_rng(1).normal(size=(700, 900))
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        dataset = file.create_dataset("v", data=stored, chunks=chunks)
        dataset.attrs.update({"MATLAB_class": "double"} if is_matlab else {})
    wanted = (stored.T if is_matlab else stored)[13:690, [650, 2, 3, 60]]
    np.testing.assert_array_equal(
        values_of(quadrat, "x.h5:/v", rows="13:690", column="650,2:4,60"), wanted
    )
