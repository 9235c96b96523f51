"""Past each limit of docs/limits.md the refusal comes before the work: these runs get little
memory and little processor time."""

import gzip
import shutil

import h5py
import numpy as np
import pytest
from driving import ROOT, Quadrat

CAPPED = {
    "launcher": ("bash", "-c", 'ulimit -d 400000 -t 20; exec "$@"', "capped"),
    "env": {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"},
}
STUDY = "analysis: rqa\ndata: {values: [1, 2, 3]}\n"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp("limits"))
    # Datasets that were never written take no room.
    with h5py.File(quadrat.folder / "x.h5", "w") as file:
        shapes = {
            "endless": (2**31,),
            "long": (2 * 10**7,),
            "wide": (9, 10**9),
            "tall": (10**7, 4097),
        }
        for name, shape in shapes.items():
            file.create_dataset(name, shape, "f8", chunks=True)
    with gzip.open(quadrat.folder / "line.gz", "wb", compresslevel=1) as file:
        for _ in range(500):
            file.write(b"7" * 10**6)
    quadrat.write("wide.csv", ["1," * 10**6 + "1"] * 3)
    quadrat.write("short.txt", range(100))
    quadrat("generate", generator="walk", length=300_000, output="walk.h5")
    quadrat("embed", "walk.h5", output="vectors.h5")
    # Every pair is dependent, whatever else is given.
    names = ",".join(f"v{i}" for i in range(1000))
    np.savetxt(quadrat.folder / "dense.csv", (np.eye(1000) + 1) / 2, "%g", ",", header=names)
    return quadrat


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("ingest line.gz -o s.h5", "4 MiB"),
        ("ingest wide.csv --all-columns -o s.h5", "1000000"),
        ("ingest x.h5:/wide --all-columns -o s.h5", "1000000"),
        ("generate --generator walk --length 17179869185 -o s.h5", "17179869184"),
        ("rqa short.txt --radius 1 --threads 1025", "1024"),
        ("rqa x.h5:/endless --radius 1", "2147483647"),
        ("suggest-embedding x.h5:/endless", "2147483647"),
        ("rqa short.txt --radius 1 --image 4097", "4096"),
        ("detect-lines vectors.h5 --radius 1 --shard 0/100001 -o s.h5", "100000"),
        ("build-submatrix vectors.h5 --radius 1 -o s.h5", "17179869184"),
        ("mp x.h5:/endless --window 9", "2147483647"),
        ("mp walk.h5 --window 100001", "100000"),
        ("mp walk.h5 --window 9 --top 10001", "10000"),
        ("dtw x.h5:/endless --query x.h5:/long --band 0", "50000"),
        ("dtw walk.h5 --query short.txt --band 0 --top 1000001", "1000000"),
        ("dtw x.h5:/long --query short.txt --band 0 --trace", "10000000"),
        ("bccd x.h5:/tall", "4096"),
        ("bccd dense.csv --samples 1000000001", "1000000000"),
        ("bccd dense.csv --samples 100000 --device cpu --design published", "1e+08"),
        ("bccd dense.csv --bootstrap 251", "at most 250 resamples"),
    ],
)
def test_commands(files, words, limit):
    assert limit in files.refusal(*words.split(), **CAPPED)


def aliases_of_aliases(count):
    return "".join(f"a{i}: &a{i} [{f'*a{i - 1},' * 9 if i else 0}]\n" for i in range(count))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param(STUDY + "#" * 2**20, "1048576 bytes", id="size"),
        pytest.param(STUDY + "title: " + "[" * 100_000, "nested", id="depth"),
        pytest.param(STUDY + aliases_of_aliases(15), "1000000 values", id="aliases"),
        pytest.param(STUDY + "grid: {radius: {from: 1, to: 1e15}}", "100000 values", id="axis"),
        pytest.param(
            STUDY + "grid: {radius: &a {from: 1, to: 9999}, delay: *a, dimension: *a}",
            "100000 points",
            id="grid",
        ),
        pytest.param(
            STUDY + "grid: {radius: {from: 1, to: 99}, shards: 99999}", "1000000", id="shards"
        ),
    ],
)
def test_study_files(quadrat, text, limit):
    assert limit in quadrat.refusal("run", quadrat.write("s.yaml", text), **CAPPED)


@pytest.mark.parametrize("text", ["[" * 100_000, "- &a {input: [*a]}", "- " + "x" * 10**6], ids=len)
def test_batch_files(quadrat, text):
    assert "b.yaml" in quadrat.refusal("rqa", batch=quadrat.write("b.yaml", text), **CAPPED)


def test_a_result_that_claims_a_vast_dataset(quadrat):
    shutil.copy(ROOT / "tests/fixtures/format-1/rqa-shard.h5", quadrat.folder / "s.h5")
    with h5py.File(quadrat.folder / "s.h5", "r+") as file:
        file.create_dataset("vast", (10**6, 10**6), "i8", chunks=True)
    for command in ("inspect", "recombine"):
        assert "damaged" in quadrat.refusal(command, "s.h5", **CAPPED)
