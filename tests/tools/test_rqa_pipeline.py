import numpy as np
import pytest
from driving import all_devices

MATRIX = {"radius_fraction": 0.15, "metric": "manhattan"}
MEGABYTE = 10**6


@pytest.fixture
def vectors(quadrat):
    quadrat("generate", generator="weather", length=700, output="series.h5")
    quadrat("embed", "series.h5", dimension=3, delay=2, output="vectors.h5")
    return "vectors.h5"


def test_every_route_gives_one_digest(quadrat, vectors):
    whole = quadrat(
        "rqa",
        "series.h5",
        dimension=3,
        delay=2,
        theiler=4,
        min_diagonal=3,
        output="one.h5",
        **MATRIX,
    )
    devices = all_devices()
    for count in (1, 3, 7):
        shards = [f"{index}.h5" for index in range(count)]
        for index, name in enumerate(shards):
            how = {
                "device": devices[index % len(devices)],
                "tile": 50 + 37 * index,
                "threads": 1 + index,
            }
            shard = {"shard": f"{index}/{count}", **MATRIX}
            direct = quadrat("detect-lines", vectors, theiler=4, output=name, **shard, **how)
            quadrat("build-submatrix", vectors, output="matrix.h5", **shard, **how)
            assert (
                quadrat("detect-lines", "matrix.h5", theiler=4, output=name)["digest"]
                == direct["digest"]
            )
        assert (
            quadrat("recombine", *reversed(shards), min_diagonal=3, output="r.h5")["digest"]
            == whole["digest"]
        )


def test_a_stored_matrix_is_the_same_from_every_device(quadrat, vectors):
    digests = {
        quadrat(
            "build-submatrix",
            vectors,
            shard="1/2",
            device=device,
            tile=70 + i,
            output="m.h5",
            **MATRIX,
        )["digest"]
        for i, device in enumerate(all_devices())
    }
    assert len(digests) == 1


def test_more_shards_than_vectors(quadrat):
    quadrat("embed", quadrat.write("x.txt", [1, 2]), output="v.h5")
    for index in range(5):
        quadrat("build-submatrix", "v.h5", radius=5, shard=f"{index}/5", output="m.h5")
        quadrat("detect-lines", "m.h5", output=f"{index}.h5")
    assert quadrat("recombine", *(f"{index}.h5" for index in range(5)))["recurrence_points"] == 4


def test_json_csv_and_text_agree(quadrat):
    file = quadrat.write("x.txt", [0, 1, 5, 9])
    found = quadrat("rqa", file, radius=0.5, output="r.csv")
    assert (found["RR"], found["DET"], found["device"]) == (0.25, None, "cpu")
    assert 0 < found["seconds"]["compute"] < found["seconds"]["total"]
    [row] = quadrat.table("r.csv")
    assert {key: float(cell) if cell else None for key, cell in row.items()} == {
        key: found[key] for key in row
    }
    printed = " ".join(quadrat.start("rqa", file, radius=0.5).stdout.split())
    assert printed.startswith("RR 0.25 DET undefined, since no recurrent point lies outside")


def test_the_cpu_needs_no_opencl_driver(quadrat):
    (quadrat.folder / "vendors").mkdir()
    no_driver = {"OCL_ICD_VENDORS": str(quadrat.folder / "vendors")}
    file = quadrat.write("x.txt", [1, 2, 3])
    assert [device["name"] for device in quadrat("devices", env=no_driver)["devices"]] == [
        "cpu",
        "reference",
    ]
    assert quadrat("rqa", file, radius=9, env=no_driver)["RR"] == 1
    assert "no such device" in quadrat.refusal(
        "rqa", file, radius=9, device="opencl", env=no_driver
    )


def test_float32_warns_when_it_cannot_resolve_the_radius(quadrat):
    file = quadrat.write("x.txt", [1e9, 1e9 + 1, 1e9 + 3])
    assert "--precision 64" in quadrat.start("rqa", file, radius=1.5, precision=32).stderr
    assert quadrat.start("rqa", file, radius=1.5).stderr == ""


def test_a_shard_of_a_million_points_stays_in_linear_memory(quadrat):
    quadrat("generate", generator="weather", length=10**6, output="series.h5")
    quadrat("embed", "series.h5", dimension=5, delay=3, output="v.h5")
    shard = quadrat(
        "detect-lines", "v.h5", radius=5.2, shard="0/500", device="cpu", threads=16, output="s.h5"
    )
    assert 30 * MEGABYTE < shard["peak_memory_bytes"] < 256 * MEGABYTE


@pytest.mark.full
def test_a_million_points_stay_in_linear_memory(quadrat):
    n = 10**6
    quadrat("generate", generator="walk", length=n, output="series.h5")
    found = quadrat("rqa", "series.h5", radius=20, precision=32, device="cpu", output="r.h5")
    assert found["peak_memory_bytes"] < 256 * MEGABYTE
    white = quadrat.dataset("r.h5", "white_lines")
    assert found["recurrence_points"] + np.sum(white[:, 0] * white[:, 1]) == n * n
    assert quadrat.dataset("r.h5", "image").sum() == found["recurrence_points"]
