"""Files as people bring them give the clean file's result, or a message that names the cause."""

import bz2
import gzip
import hashlib
import lzma

import forms
import h5py
import numpy as np
import pytest
from forging import documented_digest

VALUES = np.array([[1, 20], [3, 40], [5, 60]])
NAMES = ["rain", "wet", "slip"]
TABLE = np.random.default_rng(0).normal(size=(60, 3)).cumsum(axis=1).round(4).tolist()
SERIES = [row[:1] for row in TABLE]
QUERY = [row[1:2] for row in TABLE[:12]]
LONG_ROWS = {"row-of-commas": ",", "row-of-spaces": "  ", "row-of-tabs": "\t"}


def write(quadrat, form, name, rows):
    if form in LONG_ROWS:
        return quadrat.write(name, forms.text([np.ravel(rows)], LONG_ROWS[form]))
    return forms.write(form, quadrat.folder / name, NAMES[: len(rows[0])], rows)


def piping(name):
    return {"launcher": ("sh", "-c", f'cat {name} | "$@"', "sh")}


@pytest.mark.parametrize("form", [*forms.FORMS, *LONG_ROWS])
def test_a_series_and_a_query_in_every_form(quadrat, form):
    series, query = write(quadrat, form, "s", SERIES), write(quadrat, form, "q", QUERY)
    quadrat("dtw", series, query=query, band=0, output="r.h5", **forms.options(form))
    assert quadrat.dataset("r.h5", "samples").tolist() == np.ravel(SERIES).tolist()
    assert quadrat.dataset("r.h5", "query").tolist() == np.ravel(QUERY).tolist()


@pytest.mark.parametrize("form", forms.FORMS)
def test_a_table_in_every_form(quadrat, form):
    table = write(quadrat, form, "t", TABLE)
    assert quadrat("bccd", table, output="r.h5", **forms.options(form))["samples"] == len(TABLE)
    correlation = quadrat.dataset("r.h5", "correlation")
    np.testing.assert_allclose(correlation, np.corrcoef(np.transpose(TABLE)), atol=1e-14)
    names = [name.decode().lower() for name in quadrat.dataset("r.h5", "names")]
    assert names in (NAMES, ["0", "1", "2"])
    quadrat(
        "ingest", table, column="Wet" if names == NAMES else 1, output="s.h5", **forms.options(form)
    )
    assert quadrat.dataset("s.h5", "values").tolist() == [row[1:2] for row in TABLE]


def test_a_studys_data_in_every_form(quadrat):
    files = [
        write(quadrat, form, form, SERIES)
        for form in (*forms.FORMS, *LONG_ROWS)
        if form not in forms.ENCODINGS
    ]
    quadrat.write("s.yaml", f"analysis: mp\ndata: {{file: {files}}}\ngrid: {{window: 8}}\n")
    quadrat("run", "s.yaml")
    rows = quadrat.table("results/tables/s.csv")
    clean = quadrat("mp", quadrat.write("clean.txt", np.ravel(SERIES)), window=8)["profile_sum"]
    assert {row["input"]: float(row["profile_sum"]) for row in rows} == dict.fromkeys(files, clean)


@pytest.mark.parametrize("form", ["commas", "utf-16", "gzip", "npy", "npy-under-gzip"])
def test_standard_input_is_read_and_recorded_like_its_file(quadrat, form):
    name = write(quadrat, form, "x", [[value] for value in range(40_000)])
    quadrat("ingest", "-", rows="1:3", output="s.h5", **piping(name), **forms.options(form))
    assert quadrat.dataset("s.h5", "values").tolist() == [[1], [2]]
    [source] = quadrat("inspect", "s.h5")["inputs"]
    assert source["digest"] == hashlib.sha256((quadrat.folder / name).read_bytes()).hexdigest()


@pytest.mark.parametrize(
    "words",
    [
        "rqa {} --radius 1",
        "mp {} --window 8",
        "dtw {} --query q --band 0",
        "dtw s --band 0 --query {}",
    ],
)
def test_every_analysis_takes_standard_input(quadrat, words):
    write(quadrat, "commas", "s", SERIES)
    write(quadrat, "commas", "q", QUERY)
    name = "q" if words.endswith("{}") else "s"
    piped = quadrat(*words.format("-").split(), output="r.h5", **piping(name))
    assert piped["digest"] == quadrat(*words.format(name).split(), output="f.h5")["digest"]


def test_standard_input_serves_one_argument(quadrat):
    piped = piping(write(quadrat, "commas", "s", SERIES))
    assert "only once" in quadrat.refusal("dtw", "-", query="-", band=0, **piped)


def test_a_weather_services_export(quadrat):
    heights = [1.5, -999, -0.3, 2.0, -999, 4.1]
    rows = [[3987, 2024010100 + hour, 3, value, 88.0] for hour, value in enumerate(heights)]
    names = ["STATIONS_ID", "MESS_DATUM", "QN_9", "TT_TU", "RF_TU"]
    file = quadrat.write("produkt.txt", forms.weather_export(names, rows))
    assert "--column" in quadrat.refusal("ingest", file, output="s.h5")
    unmarked = quadrat.start("ingest", file, column="tt_tu", output="s.h5")
    assert "--missing-marker -999" in unmarked.stderr

    found = quadrat("ingest", file, "--missing-marker", -999, column="tt_tu", output="s.h5")
    assert found["missing"] == 2
    wanted = [np.nan if value == -999 else value for value in heights]
    np.testing.assert_array_equal(quadrat.dataset("s.h5", "values")[:, 0], wanted)
    assert quadrat.start("audit", "s.h5").returncode == 0

    data = "{file: produkt.txt, column: TT_TU, missing-marker: -999}"
    quadrat.write("s.yaml", f"analysis: rqa\ndata: {data}\ngrid: {{radius: 1, missing: skip}}\n")
    quadrat("run", "s.yaml")
    [row] = quadrat.table("results/tables/s.csv")
    assert float(row["RR"]) == quadrat("rqa", "s.h5", radius=1, missing="skip")["RR"]


def test_markers_may_be_words_or_lie_in_arrays(quadrat):
    quadrat.write("x.txt", ["-", 1, "none", 2])
    np.save(quadrat.folder / "x.npy", np.float32([-99.9, 1, -99.9, 2]))
    for name, markers in [("x.txt", "-,none"), ("x.npy", -99.9)]:
        quadrat("ingest", name, missing_marker=markers, output="s.h5")
        np.testing.assert_array_equal(
            quadrat.dataset("s.h5", "values")[:, 0], [np.nan, 1, np.nan, 2]
        )


@pytest.mark.parametrize(
    ("content", "cause", "flag", "values"),
    [
        ("1,234\n2,345\n", "one number or two", "--decimal=comma", [1.234, 2.345]),
        ("x;y\na;1.234\nb;2.345\n", "group thousands", "--decimal=comma", [1234, 2345]),
        ("1 2\n3 4\n", "columns", "--column=1", [2, 4]),
        ("1\n\n2\n", "blank row", "--blank=skip", [1, 2]),
        ("day,x\nMon,1\nTue,2\nTotal,3\n", "'Total'", "--rows=0:2", [1, 2]),
        ("x\n1\n?\n2\n", "'?' is not a number", "--missing-marker=?", [1, np.nan, 2]),
    ],
)
def test_what_is_ambiguous_names_the_flag_that_settles_it(quadrat, content, cause, flag, values):
    message = quadrat.refusal("ingest", quadrat.write("x", content), output="s.h5")
    assert cause in message
    assert flag.partition("=")[0] in message
    quadrat("ingest", "x", flag, output="s.h5")
    np.testing.assert_array_equal(quadrat.dataset("s.h5", "values")[:, 0], values)


PLAIN = forms.text(SERIES).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(gzip.compress(PLAIN)[:-9], "truncated gzip", id="cut"),
        pytest.param(gzip.compress(PLAIN)[:-8] + bytes(8), "damaged", id="checksum"),
        pytest.param(gzip.compress(gzip.compress(PLAIN)), "compressed twice", id="twice"),
        pytest.param(bz2.compress(PLAIN), "bzip2", id="bzip2"),
        pytest.param(lzma.compress(PLAIN), "xz", id="xz"),
        pytest.param(b"PK\x03\x04" + PLAIN, "not a zip file", id="zip"),
    ],
)
def test_other_containers_are_named(quadrat, content, cause):
    (quadrat.folder / "x").write_bytes(content)
    assert cause in quadrat.refusal("ingest", "x", output="s.h5")


def test_every_real_file_reads_as_numpy_reads_it(quadrat, data):
    prose = ("LICENSE.*", "*.md", "*.graph.txt")
    files = [path for path in data.iterdir() if not any(map(path.match, prose))]
    assert len(files) > 30
    for path in files:
        separator = "," if path.suffix == ".csv" else None
        first = path.read_text().partition("\n")[0].split(separator)
        has_header = first[0][0].isalpha() and first != ["nan"]
        columns = [1] if first[0] == "timestamp" else None
        wanted = np.loadtxt(path, delimiter=separator, skiprows=int(has_header), usecols=columns)
        quadrat("ingest", path, *["--all-columns"] * (wanted.ndim - 1), output="s.h5")
        wanted[~np.isfinite(wanted)] = np.nan
        np.testing.assert_array_equal(
            quadrat.dataset("s.h5", "values").squeeze(), wanted, path.name
        )


@pytest.mark.parametrize(
    "dtype", ["<f8", ">f8", "<f4", "<i8", ">i4", "<i2", "i1", "<u8", "<u2", "u1"]
)
@pytest.mark.parametrize("order", ["C", "F"])
def test_arrays_give_the_text_files_series(quadrat, dtype, order):
    clean = quadrat("ingest", quadrat.write("x.txt", VALUES[1:, 1]), output="s.h5")["digest"]
    array = VALUES.astype(dtype, order=order)
    np.save(quadrat.folder / "x.npy", array)
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        file["group/values"] = array
    for name in ("x.npy", "x.h5:/group/values"):
        assert quadrat("ingest", name, column=1, rows="1:", output="s.h5")["digest"] == clean


@pytest.mark.parametrize("shape", [(300_001,), (1, 300_001), (100_001, 3)])
def test_long_arrays_are_read_in_pieces_from_every_kind_of_storage(quadrat, shape):
    array = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    array.flat[-2] = np.inf
    np.save(quadrat.folder / "c.npy", array)
    np.save(quadrat.folder / "f.npy", np.asfortranarray(array))
    # MATLAB begins its files with a user block.
    with h5py.File(quadrat.folder / "x.mat", "w", userblock_size=512) as file:
        file["plain"] = array
        file.create_dataset("packed", data=array, compression="gzip")
    options = {"column": 1} if shape[-1] == 3 else {}
    wanted = np.where(np.isinf(array), np.nan, array)
    wanted = (wanted[:, 1] if options else wanted.ravel())[7:]
    for name in ("c.npy", "f.npy", "x.mat:/plain", "x.mat:/packed"):
        found = quadrat("ingest", name, rows="7:", output="s.h5", **options)
        np.testing.assert_array_equal(quadrat.dataset("s.h5", "values")[:, 0], wanted, name)
        assert (found["missing"], found["digest"]) == (
            1,
            documented_digest(quadrat.folder / "s.h5"),
        )
    assert quadrat("inspect", "s.h5")["digest"] == found["digest"]


def test_arrays_that_cannot_be_a_series(quadrat):
    def refusal(name):
        return quadrat.refusal("ingest", name, output="s.h5")

    for array, part in [
        (np.zeros((2, 2, 2)), "3 dimensions"),
        (np.zeros(2, complex), "type"),
        (np.zeros(0), "no numbers"),
        (VALUES, "--column"),
    ]:
        np.save(quadrat.folder / "x.npy", array)
        assert part in refusal("x.npy")
    (quadrat.folder / "x.npy").write_bytes((quadrat.folder / "x.npy").read_bytes()[:-1])
    assert "truncated" in refusal("x.npy")
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        file["names"] = ["a"]
    assert "such as names" in refusal("x.h5")
    assert "no dataset /other" in refusal("x.h5:/other")
    assert "does not hold numbers" in refusal("x.h5:/names")


@pytest.mark.parametrize("separator", [",", " ", ";"])
def test_a_single_row_may_be_longer_than_any_other_line(quadrat, separator):
    values = np.arange(10**6) + 0.5
    quadrat("ingest", quadrat.write("x", separator.join(map(str, values))), output="s.h5")
    np.testing.assert_array_equal(quadrat.dataset("s.h5", "values")[:, 0], values)
