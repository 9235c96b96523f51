import numpy as np
import pandas as pd
import pytest
from driving import all_devices

OPTIONS = {"dimension": 3, "delay": 2, "radius": 3, "precision": 32}


@pytest.fixture
def series(quadrat):
    quadrat("generate", generator="weather", length=700, output="s.h5")
    return quadrat


@pytest.fixture
def three_devices():
    """PoCL's driver for threads has another name from version 4 on."""
    is_old = any(name.startswith("opencl:pthread") for name in all_devices())
    return {
        "env": {"POCL_DEVICES": " ".join(["pthread" if is_old else "cpu"] * 3)},
        "device": "opencl:pocl",
    }


@pytest.mark.parametrize(
    ("design", "idle"),
    [("a", []), ("b", []), ("c", ["create"]), ("d", []), ("e", ["create"])],
)
def test_the_papers_designs_time_their_operators(series, design, idle):
    found = series("rqa", "s.h5", design=design, device="opencl", **OPTIONS)
    assert found["digest"] == series("rqa", "s.h5", **OPTIONS)["digest"]
    assert [
        name for name in ("create", "vertical", "diagonal") if found[f"seconds_in_{name}"] == 0
    ] == idle


def test_the_wavefront_runs_on_several_devices(series, three_devices):
    wanted = series("rqa", "s.h5", **OPTIONS)["digest"]
    for devices in (2, 3):
        found = series(
            "rqa", "s.h5", design="b", tile=23, devices=devices, **three_devices, **OPTIONS
        )
        assert (found["digest"], found["devices_used"]) == (wanted, devices)
    tuning = {
        "design": "operators",
        "strategy": "epsilon-first",
        "unroll": 1,
        "layout": "column",
        "matrix": "byte",
    }
    found = series("rqa", "s.h5", tile=100, **tuning, **three_devices, **OPTIONS)
    assert (found["digest"], found["best_flavour"].startswith("--layout column")) == (wanted, True)
    assert "3 OpenCL devices" in series.refusal(
        "rqa", "s.h5", devices=4, **three_devices, **OPTIONS
    )


def test_the_tuned_path_spreads_its_tiles(series, three_devices):
    found = series("rqa", "s.h5", tile=50, output="a.h5", **three_devices, **OPTIONS)
    assert found["digest"] == series("rqa", "s.h5", output="b.h5", **OPTIONS)["digest"]


@pytest.mark.parametrize("shortest", [2, 4])
def test_the_approximation_is_exact_for_equality(quadrat, shortest):
    file = quadrat.write("x.txt", np.random.default_rng(0).integers(0, 6, 300))
    common = {"dimension": 2, "min_diagonal": shortest, "convention": "accrqa"}
    done = quadrat.start("rqa", file, design="approximate", radius=1, **common)
    assert "approximate" in done.stderr
    # A radius of 1 makes cells that are 2 wide.
    halved = quadrat.write("y.txt", np.loadtxt(quadrat.folder / file) // 2)
    exact = quadrat("rqa", halved, radius=0, **common)
    for found in (
        quadrat("rqa", name, design="approximate", radius=radius, **common)
        for name, radius in ((file, 1), (halved, 0))
    ):
        assert (found["RR"], found["DET"], found["approximate"]) == (exact["RR"], exact["DET"], 1)


@pytest.mark.parametrize(
    ("flags", "part"),
    [
        ("--design b", "--device opencl"),
        ("--design scalar --device opencl", "--device cpu"),
        ("--devices 2", "--device gpu"),
        ("--layout row", "--design operators"),
        ("--design scalar --unroll 2", "operators"),
        ("--design operators --matrix sparse --reuse recycled", "must be stored"),
        ("--design scalar --trend", "leave out --design"),
        ("--design scalar --window 9", "no windows"),
        ("--design grid-atomics --device opencl --precision 32 --dimension 30", "too large"),
    ],
)
def test_refusals(series, flags, part):
    assert part in series.refusal("rqa", "s.h5", *flags.split(), radius=1)


def test_anomalies_are_from_the_mean_of_the_date_and_hour(quadrat):
    hours = pd.date_range("1899-02-27", "1908-12-31", freq="h")
    values = pd.Series(np.random.default_rng(0).normal(size=len(hours)), hours)
    values.iloc[5] = np.nan
    np.save(quadrat.folder / "t.npy", values)
    assert quadrat("anomalies", "t.npy", start="1899-02-27", output="s.h5")["missing"] == 1
    wanted = values - values.groupby([hours.month, hours.day, hours.hour]).transform("mean")
    np.testing.assert_allclose(quadrat.dataset("s.h5", "values")[:, 0], wanted, atol=1e-14)

    assert "1893-01-01" in quadrat.refusal("anomalies", "t.npy", start="1900-02-29", output="x.h5")
    assert "needs" in quadrat.refusal(
        "anomalies", "t.npy", start="1900-01-01", rows="0:99", output="x.h5"
    )
    np.save(quadrat.folder / "t.npy", values.fillna(-999))
    assert "row 5 is -999" in quadrat.refusal(
        "anomalies", "t.npy", start="1900-01-01", missing_marker="none", output="x.h5"
    )
