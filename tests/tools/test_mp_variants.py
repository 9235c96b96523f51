"""Raw distances, several neighbours, channels and windows, and what is derived from them."""

import numpy as np
import pytest
from forging import adding, change
from numpy.lib.stride_tricks import sliding_window_view

from quadrat.report.panels import View
from quadrat.report.result_figures import figure_of
from quadrat.storage.results import read_description

STARTS = [100, 400, 700, 1000]


@pytest.fixture
def sensors(quadrat):
    """A pattern recurs in b and d, and c has a fault."""
    random = np.random.default_rng(0)
    rows = random.normal(size=(1200, 4))
    rows[:, 2] = np.sin(np.arange(1200) / 3) + 0.3 * rows[:, 2]
    pattern = 3 * random.normal(size=(40, 2))
    for start in STARTS:
        rows[start : start + 40, [1, 3]] = pattern + 0.03 * random.normal(size=(40, 2))
    rows[860:880, 2] += 6
    np.savetxt(quadrat.folder / "x.csv", rows, delimiter=",", header="a,b,c,d", comments="")
    return rows


def brute_force(rows, window, raw):
    """Returns the distances by window, window and number of channels."""
    windows = sliding_window_view(rows, window, axis=0)
    if not raw:
        windows = (windows - windows.mean(2, keepdims=True)) / windows.std(2, keepdims=True)
    each = np.array([np.linalg.norm(windows - one, axis=2) for one in windows])
    levels = np.sort(each).cumsum(axis=2) / np.arange(1, rows.shape[1] + 1)
    levels[abs(np.subtract.outer(*[np.arange(len(windows))] * 2)) <= -(-window // 4)] = np.inf
    return levels


@pytest.mark.parametrize("raw", [False, True])
def test_several_neighbours_in_several_channels_are_the_brute_forces(quadrat, sensors, raw):
    options = {"rows": "0:200", "window": 12, "neighbours": 3, "raw": raw}
    quadrat("mp", "x.csv", column="a,b,c", output="r.h5", **options)
    quadrat("mp", "x.csv", column="a,b,c", output="r.csv", **options)
    quadrat("mp", "x.csv", column="a,b,c", output="r.csv", **options)
    expected = np.sort(brute_force(sensors[:200, :3], 12, raw), axis=1)[:, :3].transpose(0, 2, 1)
    np.testing.assert_allclose(quadrat.dataset("r.h5", "distance"), expected, atol=2e-6)
    assert float(quadrat.table("r.csv")[5]["distance_2_3"]) == pytest.approx(expected[5, 1, 2])


def test_mdl_finds_the_channels_of_a_motif_and_every_occurrence(quadrat, sensors):
    found = quadrat(
        "mp", "x.csv", "--all-columns", "--occurrences", column="a,b,d", window=40, top=1
    )
    assert sorted(found["motifs"][0]["channels"].split(",")) == ["b", "d"]
    assert min(found["by_channels"], key=lambda level: level["bits"])["count"] == 2
    assert sorted(one["start"] for one in found["occurrences"]) == STARTS
    near = quadrat("mp", "x.csv", column="a,b,d", window=40, top=1, radius=0)
    assert len(near["occurrences"]) == 1


def test_a_fault_is_the_first_discord_after_the_training_and_names_its_channel(quadrat, sensors):
    options = {"column": "a,c", "window": 20, "raw": True, "standardise": True, "training": 500}
    found = quadrat("mp", "x.csv", output="r.h5", **options)
    start, channels = (found["discords"][0][key] for key in ("start", "channels"))
    assert (850 < start < 880, channels) == (True, "c")
    rows = sensors[:, [0, 2]]
    levels = brute_force((rows - rows[:500].mean(0)) / rows[:500].std(0), 20, True)
    assert found["discord_distance"] == pytest.approx(levels[start, :start, 1].min())


def test_a_range_of_windows_lists_each_length_and_compares_them(quadrat, sensors):
    found = quadrat("mp", "x.csv", column="b", window=20, max_window=60, window_step=20)
    for level in found["by_window"]:
        single = quadrat("mp", "x.csv", column="b", window=level["window"])["motifs"][0]
        assert level["distance"] == pytest.approx(single["distance"] / level["window"] ** 0.5)
    assert found["motifs"][0]["distance"] == min(level["distance"] for level in found["by_window"])
    assert found["motifs"][0]["window"] < 60


def test_without_a_window_it_takes_the_period(quadrat, sensors):
    assert quadrat("mp", "x.csv", column="c", rows="0:800")["window"] == round(6 * np.pi)


def test_a_chain_follows_a_pattern_that_drifts(quadrat):
    series = 0.3 * np.random.default_rng(1).normal(size=1500)
    phases = np.linspace(0, 2 * np.pi, 50)
    for step in range(7):
        series[200 * step :][:50] = np.sin(phases) * (6 - step) + np.sin(3 * phases) * step
    chain = quadrat("mp", quadrat.write("x.txt", series), "--chain", window=50)["chain"]
    np.testing.assert_allclose([link["start"] for link in chain], range(0, 1400, 200), atol=12)


def test_interpolating_keeps_every_window(quadrat):
    series = np.random.default_rng(2).normal(size=600).cumsum()
    is_known = np.arange(600) % 50 != 7
    quadrat.write("gaps.txt", np.where(is_known, series, np.nan))
    quadrat.write("filled.txt", np.interp(range(600), np.flatnonzero(is_known), series[is_known]))
    assert quadrat("mp", "gaps.txt", window=40)["no_match"] > 400
    found = quadrat("mp", "gaps.txt", window=40, missing="interpolate", output="r.h5")
    assert found["profile_sum"] == pytest.approx(
        quadrat("mp", "filled.txt", window=40)["profile_sum"]
    )
    assert quadrat("audit", "r.h5")["recomputed"] == 1


VARIANTS = {
    "raw": ("c", {"raw": True, "power": 1}),
    "ranked": ("b", {"neighbours": 3, "occurrences": True}),
    "channels": ("b,c,d", {"include": "c", "training": 300}),
    "range": ("b", {"max_window": 44, "window_step": 7}),
}


@pytest.mark.parametrize(("column", "options"), VARIANTS.values(), ids=VARIANTS)
def test_shards_extensions_audits_and_figures(quadrat, sensors, column, options):
    options = options | {"window": 30}
    whole = quadrat("mp", "x.csv", column=column, output="whole.h5", **options)
    quadrat("ingest", "x.csv", column=column, output="x.h5")
    parts = [f"part-{index}.h5" for index in range(3)]
    for index, part in enumerate(parts):
        quadrat("mp-tile", "x.h5", shard=f"{index}/3", output=part, **options)
    merged = quadrat("merge", *parts, output="merged.h5")
    quadrat("mp", "x.csv", column=column, rows="0:1000", output="grown.h5", **options)
    grown = quadrat("mp", "x.csv", column=column, extend="grown.h5", output="grown.h5")
    assert grown["share_computed"] < 0.8
    for name, found in {"merged.h5": merged, "grown.h5": grown}.items():
        assert quadrat("diff", "whole.h5", name)["same"]
        assert [one["start"] for one in found["discords"]] == [
            one["start"] for one in whole["discords"]
        ]
        assert quadrat("audit", name)["passed"]
    assert figure_of([View(read_description(quadrat.folder / "merged.h5"))]).axes

    side = "distance" if "max_window" in options else "right_distance"
    change(quadrat.folder / "whole.h5", side, adding(500, 0.001))
    assert "at a distance of" in quadrat.start("audit", "whole.h5").stderr


def test_a_join_matches_columns_by_their_names(quadrat, sensors):
    np.savetxt(
        quadrat.folder / "y.csv", sensors[:300, ::-1], delimiter=",", header="d,c,b,a", comments=""
    )
    found = quadrat("mp", "x.csv", column="b,d", against="y.csv", window=40, output="r.h5")
    np.testing.assert_allclose(quadrat.dataset("r.h5", "distance")[:261], 0, atol=1e-6)
    assert found["discords"][0]["start"] > 260
    assert quadrat("audit", "r.h5")["passed"]


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ("--column a --standardise", "give it with --raw"),
        ("--column a --power 1", "give it with --raw"),
        ("--column a --max-window 20", "above the window"),
        ("--column a,b --max-window 40", "takes one column"),
        ("--column a --max-window 1100 --window-step 1", "raise --window-step"),
        ("--column a --include a", "need several columns"),
        ("--column a,b --include c", "name each column once"),
        ("--column a,b --channels 3", "at most 2"),
        ("--column a --training 1190", "lower --training"),
        ("--column a --chain --against x.csv --against-column b", "needs a self-join"),
        ("--column a,b --against x.csv --against-column c", "choose as many"),
        ("--column a --raw --design scrimp", "leave out --design"),
        ("--column a --extend old.h5 --raw", "another raw"),
        ("--column a --extend old.h5 --rows 0:100", "is not the series"),
    ],
)
def test_refusals(quadrat, sensors, words, part):
    quadrat("mp", "x.csv", column="a", rows="0:200", window=20, output="old.h5")
    assert part in quadrat.refusal("mp", "x.csv", *words.split(), window=20)
