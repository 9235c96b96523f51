"""Bad input gets one clear line, and leaves no file behind."""

import shutil

import h5py
import pytest
from driving import ROOT


@pytest.fixture
def shards(quadrat):
    quadrat("generate", generator="walk", length=3000, output="series.h5")
    quadrat("embed", "series.h5", output="v.h5")
    for index in range(3):
        quadrat("detect-lines", "v.h5", radius=1, shard=f"{index}/3", output=f"{index}.h5")


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("absent.csv --radius 1", ["absent.csv", "No such file"]),
        (". --radius 1", ["is a folder"]),
        ("table.csv --radius 1 --column c", ["table.csv", "no column 'c'", "1 'b'"]),
        ("table.csv --radius 1", ["table.csv", "--column"]),
        ("table.csv --column a --rate 2", ["--rate", "0 to 1"]),
        ("table.csv --column a --rate 0.1 --radius 1", ["either"]),
        ("table.csv --column a --rate 0.1 --inner-radius 1", ["either"]),
        ("table.csv --column a --neighbours 5", ["only 4 vectors"]),
        ("table.csv --column a --radius 1 --inner-radius 2", ["--inner-radius"]),
        ("table.csv --column a --radius 1 --joint-radius 2", ["needs --joint"]),
        ("table.csv --column a --radius 1 --window 5", ["--window 5", "4 vectors"]),
        ("table.csv --column a --radius 1 --step 2", ["needs --window"]),
        ("table.csv --column a --radius 1 --cross-column a", ["--cross"]),
        ("table.csv --column a --radius 1 --cross gap.txt --joint gap.txt", ["either"]),
        ("table.csv --column a,a --radius 1 --cross table.csv --cross-column a", ["1 columns"]),
        ("table.csv --column a --radius 1 --joint gap.txt --joint-rows 0:2", ["gap.txt", "2 rows"]),
        ("gap.txt --radius 1 --missing skip --trend", ["--missing interpolate"]),
        ("table.csv --radius 1 --column b", ["table.csv", "line 3", "'oops'"]),
        ("table.csv --radius 1 --column a --dimension 3 --delay 2", ["4 values", "needs 5"]),
        ("table.csv --radius 1 --column a --rows 2:9", ["4 rows"]),
        ("table.csv --radius -1 --column a", ["--radius '-1'", "at least 0"]),
        ("table.csv --column a", ["--radius or --radius-fraction"]),
        ("table.csv --column a --radius 1 --radius-fraction 0.1", ["either"]),
        ("table.csv --column a --radius 1 --dimension 0", ["--dimension '0'"]),
        ("table.csv --column a --radius 1 --metric cosine", ["euclidean, maximum, manhattan"]),
        ("table.csv --column a --radius 1 --device opencl:abacus", ["abacus", "quadrat devices"]),
        ("table.csv --column a --radius 1 --device tpu", ["--device 'tpu'"]),
        ("table.csv --column a --radius 1 --raduis 2", ["--raduis"]),
        ("gap.txt --radius 1", ["gap.txt", "row 2", "--missing"]),
    ],
)
def test_one_step(quadrat, words, parts):
    quadrat.write("table.csv", "a,b\n1.5,2\n2.5,oops\n3.5,4\n4.5,5\n")
    quadrat.write("gap.txt", [1, 2, "NA", 4])
    shutil.copy(ROOT / "tests/fixtures/format-1/rqa-result.h5", quadrat.folder / "out.h5")
    message = quadrat.refusal("rqa", *words.split(), output="out.h5")
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(
    ("output", "part"),
    [("x.csv", "is an input"), ("absent/r.h5", "cannot be written"), ("r.png", ".h5 or .csv")],
)
def test_outputs(quadrat, output, part):
    assert part in quadrat.refusal("rqa", quadrat.write("x.csv", [1, 2]), radius=1, output=output)


def test_unknown_command(quadrat):
    assert "'rqq' is no command" in quadrat.refusal("rqq")


@pytest.mark.usefixtures("shards")
def test_shard_sets(quadrat):
    def joining(*names):
        return quadrat.refusal("recombine", *names, output="r.h5")

    assert "missing shard 1/3" in joining("0.h5", "2.h5")
    assert "1.h5: shard 1/3 is given twice" in joining("0.h5", "1.h5", "1.h5", "2.h5")
    assert "of kind 'rqa-embedding'" in joining("v.h5")
    quadrat("generate", generator="walk", length=3000, seed=1, output="series.h5")
    quadrat("embed", "series.h5", output="v.h5")
    quadrat("detect-lines", "v.h5", radius=1, shard="0/3", output="other.h5")
    assert "other.h5: is a foreign shard, with series" in joining("other.h5", "1.h5", "2.h5")


@pytest.mark.usefixtures("shards")
def test_a_stored_matrix_keeps_its_radius(quadrat):
    quadrat("build-submatrix", "v.h5", radius=1, output="m.h5")
    assert "stored matrix" in quadrat.refusal("detect-lines", "m.h5", radius=2, output="s.h5")


@pytest.mark.usefixtures("shards")
@pytest.mark.parametrize(
    "words",
    [
        "embed series.h5 -o o.h5",
        "rqa series.h5 --radius 1",
        "detect-lines v.h5 --radius 1 -o o.h5",
        "recombine 0.h5 1.h5 2.h5 -o o.h5",
        "inspect 0.h5",
        "plot series.h5 -o o.png",
    ],
)
def test_truncated_files(quadrat, words):
    file = quadrat.folder / words.split()[1]
    file.write_bytes(file.read_bytes()[:-100])
    message = quadrat.refusal(*words.split())
    assert f"{file.name}: cannot read" in message
    assert "truncated" in message


@pytest.mark.usefixtures("shards")
def test_changed_newer_and_foreign_files(quadrat):
    with h5py.File(quadrat.folder / "1.h5", "r+") as file:
        file["vertical_lines"][0, 1] += 1
    assert "1.h5: its content does not match" in quadrat.refusal(
        "recombine", "0.h5", "1.h5", "2.h5"
    )
    with h5py.File(quadrat.folder / "2.h5", "r+") as file:
        file.attrs["format_version"] = 99
    assert "format version 99" in quadrat.refusal("inspect", "2.h5")
    h5py.File(quadrat.folder / "foreign.h5", "w").close()
    assert "not written by Quadrat" in quadrat.refusal("inspect", "foreign.h5")


@pytest.mark.parametrize("blocks", [0, 1, 4, 40])
def test_a_full_disk(quadrat, blocks):
    quadrat("generate", generator="walk", length=10, output="series.h5")
    limited = ("bash", "-c", f'trap "" XFSZ; ulimit -f {blocks}; exec "$@"', "limited")
    message = quadrat.refusal(
        "generate", generator="walk", length=10_000, output="series.h5", launcher=limited, status=1
    )
    assert "series.h5: writing failed (File too large)" in message
