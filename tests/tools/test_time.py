"""Time is part of the data: no window spans a jump, and results say when."""

import h5py
import numpy as np
import pandas as pd
import pytest
from driving import ROOT, all_devices

GAP = ROOT / "tests/fixtures/cases/time-gap.csv"
RANDOM = np.random.default_rng(0)
ROWS = 400
VALUES = (np.sin(np.arange(ROWS) / 4) + RANDOM.normal(0, 0.2, ROWS)).round(3)
HOURS = pd.date_range("2021-06-01", periods=ROWS, freq="h")
ABSENT = [*range(100, 111), 250]
KEPT = np.setdiff1d(np.arange(ROWS), ABSENT)


def write(quadrat, times, values=None, name="x.csv"):
    values = np.resize(VALUES, len(times)) if values is None else values
    return quadrat.write(
        name, ["when,value", *(f"{t},{x}" for t, x in zip(times, values, strict=True))]
    )


def jumps_of(quadrat, times, **options):
    quadrat("ingest", write(quadrat, times), output="s.h5", **options)
    assert quadrat("audit", "s.h5")["recomputed"] == 1
    return quadrat.dataset("s.h5", "time_jumps").tolist()


def after_seconds(seconds):
    return HOURS[0] + pd.to_timedelta(np.round(seconds), "s")


def around(day, zone, step="h"):
    return pd.date_range(day, periods=ROWS, freq=step, tz=zone)


@pytest.fixture
def files(quadrat):
    write(quadrat, HOURS[KEPT], VALUES[KEPT], "gaps.csv")
    write(quadrat, HOURS, ["" if i in ABSENT else x for i, x in enumerate(VALUES)], "empty.csv")
    return quadrat


EVEN = {
    "months": pd.date_range("1990", periods=ROWS, freq="MS").date,
    "ends-of-months": pd.date_range("1990", periods=ROWS, freq="ME").date,
    "year-and-month": pd.date_range("1990", periods=ROWS, freq="MS").strftime("%Y-%m"),
    "years": pd.date_range("1900", periods=120, freq="YS").date,
    "business-days": pd.bdate_range("2020", periods=ROWS).date,
    "holidays": pd.bdate_range("2020", periods=ROWS).delete([30, 77, 78]).date,
    "spring": around("2021-03-20", "Europe/Berlin").tz_localize(None),
    "autumn": around("2021-11-05", "America/New_York", "15min").tz_localize(None),
    "two-years": pd.date_range("2020", "2022", freq="h", tz="Europe/Berlin").tz_localize(None),
    "with-offsets": around("2021-10-25", "Europe/Berlin"),
    "jitter": after_seconds(3600 * (np.arange(ROWS) + RANDOM.uniform(-0.45, 0.45, ROWS))),
    "jittery-steps": after_seconds(3600 * RANDOM.uniform(0.6, 1.4, ROWS).cumsum()),
    "milliseconds": pd.date_range("2020", periods=ROWS, freq="4ms").strftime("%FT%T.%fZ"),
    "month-first": HOURS.strftime("%m/%d/%Y %I:%M %p"),
    "day-first": HOURS.strftime("%d.%m.%Y %H:%M"),
    "named-months": HOURS.strftime("%d-%b-%Y %T"),
    "past-midnight": HOURS.strftime("%T"),
}


@pytest.mark.parametrize("name", EVEN)
def test_these_are_even_and_an_outage_in_them_is_a_gap(quadrat, name):
    assert jumps_of(quadrat, EVEN[name]) == []
    assert jumps_of(quadrat, np.delete(np.array(EVEN[name]), range(50, 57)))[0][0] == 50


@pytest.mark.parametrize(
    ("times", "jumps"),
    [
        (HOURS[KEPT], [[100, 11], [239, 1]]),
        (HOURS[:200].append(HOURS[150:350]), [[200, 0]]),
        (HOURS[:9].append(HOURS[8:300]), [[9, 0]]),
        (pd.date_range("1990", periods=ROWS, freq="MS").delete(range(9, 109)).date, [[9, 100]]),
        (around("2021-03-20", None).delete(60), [[60, 1]]),
        (pd.date_range("2010", "2011", freq="h").drop("2010-03-14 03:00"), [[1731, 1]]),
    ],
)
def test_jumps_are_found_and_counted(quadrat, times, jumps):
    assert jumps_of(quadrat, times) == jumps


def test_other_time_columns(quadrat):
    assert jumps_of(quadrat, KEPT / 10, time_column="when") == [[100, 11], [239, 1]]
    assert jumps_of(quadrat, HOURS[KEPT].strftime("%Y%m%d%H"), time_column=0) == [
        [100, 11],
        [239, 1],
    ]
    split = [f"{t:%d/%m/%Y};{t:%H.%M.%S};{x}" for t, x in zip(HOURS[KEPT], VALUES, strict=False)]
    quadrat("ingest", quadrat.write("y", split), output="s.h5")
    assert quadrat.dataset("s.h5", "time_jumps").tolist() == [[100, 11], [239, 1]]
    np.save(quadrat.folder / "x.npy", np.c_[KEPT, VALUES[KEPT], -VALUES[KEPT]])
    assert quadrat("ingest", "x.npy", "--all-columns", time_column=0, output="s.h5")["columns"] == 2
    assert quadrat.dataset("s.h5", "time_jumps").tolist() == [[100, 11], [239, 1]]


def test_the_time_coordinate_of_netcdf(quadrat):
    with h5py.File(quadrat.folder / "x.nc", "w") as file:
        file["time"], file["v"] = KEPT, VALUES[KEPT]
        file["time"].attrs["units"] = "hours since 2021-06-01 00:00:00"
        file["time"].make_scale()
        file["v"].dims[0].attach_scale(file["time"])
    found = quadrat("mp", "x.nc:/v", window=20)
    assert found["no_match"] == 2 * 19
    assert found["discords"][0]["time"] == str(HOURS[KEPT][found["discords"][0]["start"]])


@pytest.mark.parametrize(
    "times",
    [
        pytest.param(after_seconds(3600 * RANDOM.exponential(size=ROWS).cumsum()), id="at-random"),
        pytest.param(after_seconds(3600 * RANDOM.uniform(0.1, 1.9, ROWS).cumsum()), id="wandering"),
        pytest.param(after_seconds(3600 * np.linspace(1, 2.2, ROWS).cumsum()), id="slowing"),
        pytest.param(after_seconds(np.r_[[3600] * 330, [600] * 70].cumsum()), id="another-rate"),
        pytest.param(HOURS[::-1], id="newest-first"),
        pytest.param(HOURS.date, id="coarse"),
    ],
)
def test_uneven_times_are_asked_about(quadrat, times):
    assert "--resample STEP" in quadrat.refusal("mp", write(quadrat, times), window=20)
    plain = quadrat("mp", quadrat.write("plain", VALUES), window=20)
    assert quadrat("mp", "x.csv", window=20, time_column="none")["digest"] == plain["digest"]
    assert quadrat("mp", "x.csv", window=8, resample="1d", output="r.h5")["windows"] < 30
    assert quadrat("audit", "r.h5")["recomputed"] == 1


def test_resampling_interpolates_or_takes_means_and_bridges_no_outage(files):
    def resampled(name, *words, **options):
        files("ingest", name, *words, output="s.h5", **options)
        return files.dataset("s.h5", "values")[:, 0]

    ages = RANDOM.exponential(size=ROWS).cumsum().round(3)
    grid = np.arange(ages[0], ages[-1], 0.8)
    found = resampled(write(files, ages), time_column=0, resample=0.8)
    np.testing.assert_allclose(found, np.interp(grid, ages, VALUES), atol=1e-9)
    means = pd.Series(VALUES[KEPT], HOURS[KEPT]).resample("4h").mean()
    np.testing.assert_allclose(resampled("gaps.csv", resample="4h"), means)
    assert np.isnan(resampled("gaps.csv", resample="1h")).nonzero()[0].tolist() == ABSENT[:-1]
    newest_first = write(files, HOURS[::-1], VALUES[::-1])
    assert resampled(newest_first, resample="1h").tolist() == VALUES.tolist()
    assert resampled(newest_first, "--sort-by-time").tolist() == VALUES.tolist()
    assert "longer step" in files.refusal("ingest", "gaps.csv", resample="1ms", output="t.h5")


def test_the_outage_is_no_discord(quadrat):
    top = quadrat("mp", GAP, window=24)["discords"][0]
    assert (top["time"], round(top["distance"], 3)) == ("2020-03-29 12:00:00", 0.849)
    assert GAP.read_text().splitlines()[1 + top["start"]].startswith(top["time"])


@pytest.mark.parametrize("device", all_devices())
def test_distances_are_those_of_empty_rows_and_positions_are_rows(files, device):
    files("mp", "empty.csv", window=20, output="e.h5")
    files("mp", "gaps.csv", window=20, device=device, output="g.h5")
    rows = KEPT[:-19]
    np.testing.assert_allclose(
        files.dataset("g.h5", "distance"), files.dataset("e.h5", "distance")[rows], atol=2e-6
    )
    index = files.dataset("g.h5", "index")
    assert (
        np.where(index < 0, -1, KEPT[index]).tolist()
        == files.dataset("e.h5", "index")[rows].tolist()
    )

    search = {"query": files.write("q", VALUES[:20]), "band": 0.1, "threshold": 99, "exclusion": 0}
    found = files("dtw", "gaps.csv", device=device, tile=50, output="m.h5", **search)
    wanted = files("dtw", "empty.csv", **search)["matches"]
    assert [match | {"start": KEPT[match["start"]]} for match in found["matches"]] == wanted
    assert found["skipped"] == 2 * 19
    assert [files("audit", name)["recomputed"] for name in ("g.h5", "m.h5")] == [1, 1]


def test_shards_keep_the_times(files):
    files("ingest", "gaps.csv", output="s.h5")
    files("ingest", "gaps.csv", rows="0:20", output="q.h5")
    for tool, whole, options in [
        ("mp-tile", "mp", {"window": 20}),
        ("dtw-search", "dtw", {"query": "q.h5", "band": 0.1, "top": 5}),
    ]:
        for shard in range(3):
            files(tool, "s.h5", shard=f"{shard}/3", output=f"{whole}{shard}.h5", **options)
        merged = files(
            "merge", *(f"{whole}{shard}.h5" for shard in (2, 0, 1)), output=f"{whole}.h5"
        )
        assert merged["digest"] == files(whole, "s.h5", **options)["digest"]
        assert files("audit", f"{whole}.h5")["passed"]


@pytest.mark.parametrize("missing", ["skip", "interpolate"])
def test_rqa_asks_as_it_does_for_empty_rows(files, missing):
    options = {"dimension": 3, "delay": 2, "radius": 0.5}
    refused = files.start("rqa", "gaps.csv", **options)
    assert (refused.returncode, "give --missing skip" in refused.stderr) == (2, True)
    options["missing"] = missing
    for name in ("gaps", "empty"):
        files("rqa", f"{name}.csv", output=f"{name}.h5", **options)
    for name in ("diagonal_lines", "vertical_lines", "white_lines"):
        assert files.dataset("gaps.h5", name).tolist() == files.dataset("empty.h5", name).tolist()
    found = files("rqa", "gaps.csv", window=50, step=35, output="w.h5", **options)["windows"]
    wanted = files("rqa", "empty.csv", window=50, step=35, **options)["windows"]
    assert found == [window | {"start": KEPT.searchsorted(window["start"])} for window in wanted]
    assert [files("audit", name)["recomputed"] for name in ("gaps.h5", "w.h5")] == [1, 1]


@pytest.mark.parametrize("missing", ["skip", "interpolate"])
def test_no_vector_spans_a_step_backwards(quadrat, missing):
    file = write(quadrat, HOURS[:200].append(HOURS[150:350]))
    found = quadrat("rqa", file, dimension=3, delay=5, radius=99, missing=missing)
    assert found["recurrence_points"] == (2 * (200 - 10)) ** 2


def test_times_stand_beside_positions(files):
    files("mp", "gaps.csv", window=20, output="p.csv")
    assert [row["time"] for row in files.table("p.csv")] == [
        str(time) for time in HOURS[KEPT][:-19]
    ]
    motif = files("mp", files.write("plain", VALUES), window=20, sampling_rate=250, rows="50:")[
        "motifs"
    ][0]
    assert (motif["a_time"], motif["b_time"]) == ((50 + motif["a"]) / 250, (50 + motif["b"]) / 250)
    ages = write(files, (np.arange(ROWS) / 10 - 7).round(1))
    files("mp", ages, window=20, time_column="when", output="p.csv")
    assert [float(row["time"]) for row in files.table("p.csv")] == [
        (i - 70) / 10 for i in range(ROWS - 19)
    ]


@pytest.mark.parametrize(
    "command",
    [
        "ingest",
        "mp --window 20",
        "dtw --query gaps.csv --query-rows 0:20 --band 0.1",
        "rqa --radius 1 --missing skip",
        "rqa --rate 0.1 --missing skip --window 50",
    ],
)
def test_figures_show_the_dates(files, command):
    files(*command.split(), "gaps.csv", output="r.h5")
    assert files.start("plot", "r.h5", output="f.svg").returncode == 0
    assert "<!-- 2021-06-" in (files.folder / "f.svg").read_text()


def test_a_study_takes_the_same_keys(files):
    ages = write(files, KEPT * 2.5, VALUES[KEPT])
    files.write(
        "s.yaml",
        f"analysis: dtw\ndata: {{file: {ages}, time-column: when}}\n"
        "query: {file: gaps.csv, rows: '300:320'}\ngrid: {band: 0.1, shards: [1, 3]}\n",
    )
    files("run", "s.yaml")
    rows = files.table("results/tables/s.csv")
    assert {(row["best_start"], row["best_time"], row["skipped"]) for row in rows} == {
        ("300", "780.0", "38")
    }
    assert files("audit", "results")["table_rows"] == 2


def test_causal_discovery_has_no_use_for_the_order_of_rows(quadrat):
    rows = zip(
        RANDOM.permutation(HOURS), RANDOM.random(ROWS), VALUES, RANDOM.random(ROWS), strict=True
    )
    quadrat.write("t.csv", ["day,age,x,y", *(",".join(map(str, row)) for row in rows)])
    assert quadrat("bccd", "t.csv")["variables"] == 3
    assert quadrat("bccd", "t.csv", time_column="age")["variables"] == 2
