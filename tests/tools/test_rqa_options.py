"""What users with their own data need beyond one series and a radius."""

import json

import numpy as np
import pytest
from driving import ROOT, all_devices

FIXTURES = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def walk(quadrat):
    quadrat("generate", generator="weather", length=300, output="s.h5")
    return quadrat


@pytest.mark.parametrize("device", all_devices())
def test_each_window_is_the_analysis_of_its_rows(walk, device):
    options = {"dimension": 2, "delay": 5, "radius": 2, "convention": "julia", "device": device}
    found = walk("rqa", "s.h5", "--trend", window=95, step=50, output="w.csv", **options)
    assert [window.pop("start") for window in found["windows"]] == [0, 50, 100, 150, 200]
    for number, window in enumerate(found["windows"]):
        alone = walk("rqa", "s.h5", "--trend", rows=f"{50 * number}:{50 * number + 100}", **options)
        assert window == {key: alone[key] for key in window}
    rates = [float(row["RR"]) for row in walk.table("w.csv")]
    assert rates == [window["RR"] for window in found["windows"]]
    assert found["RR"] == pytest.approx(np.mean(rates))


def test_windows_in_more_shards_than_there_are_windows(walk):
    walk("embed", "s.h5", neighbours=20, output="v.h5")
    options = {"window": 140, "min_diagonal": 3}
    for index in range(3):
        walk("detect-lines", "v.h5", shard=f"{index}/3", output=f"{index}.h5", **options)
    whole = walk("recombine", "0.h5", "1.h5", "2.h5", output="w.h5")
    assert whole["digest"] == walk("rqa", "s.h5", neighbours=20, **options)["digest"]
    assert "detect-lines" in walk.refusal("recombine", "0.h5", "1.h5", "2.h5", min_white=1)
    assert "missing shard 1/3" in walk.refusal("recombine", "0.h5", "2.h5")


def places_that_differ(quadrat, *files):
    found = json.loads(quadrat.start("diff", *files, "--json").stdout)
    return [difference["place"] for difference in found["differences"]]


def test_a_convention_is_a_set_of_ordinary_options(walk):
    julia = {"compare": "at-most", "theiler_lines": "both", "rr": "outside"}
    for convention, options in {
        "pyrqa": {"dimension": 2, "delay": 2},
        "accrqa": {"compare": "at-most", "theiler": 0},
        "julia": julia,
        "pyunicorn": {"min_white": 1},
        "crqa": julia | {"theiler": 0, "rr": "outside-over-all"},
    }.items():
        walk("rqa", "s.h5", radius=1, output="spelt-out.h5", **options)
        walk("rqa", "s.h5", radius=1, convention=convention, output="named.h5")
        assert places_that_differ(walk, "named.h5", "spelt-out.h5") == ["parameters/ties"]
    overridden = walk("rqa", "s.h5", radius=1, convention="accrqa", compare="less", theiler=1)
    assert (
        overridden["digest"]
        == walk("rqa", "s.h5", radius=1, convention="pyrqa", dimension=1, delay=1)["digest"]
    )


def test_the_three_rules_for_rr(quadrat):
    file = quadrat.write("x.txt", [0, 0, 0, 9])
    rules = ("all", "outside", "outside-over-all")
    assert [quadrat("rqa", file, radius=1, rr=rule)["RR"] for rule in rules] == [
        10 / 16,
        6 / 12,
        6 / 16,
    ]


def test_a_skipped_vector_recurs_with_none_and_is_left_out_of_the_rate(quadrat):
    file = quadrat.write("x.txt", [0, 0, "NA", 0, 0, 0])
    done = quadrat.start("rqa", file, "--json", radius=1, theiler=0, missing="skip", output="r.h5")
    found = json.loads(done.stdout)
    assert (found["RR"], found["recurrence_points"], found["Lmax"]) == (1, 25, 3)
    assert "1 vectors have a missing value" in done.stderr
    quadrat("embed", file, missing="skip", output="v.h5")
    for index in range(2):
        quadrat(
            "detect-lines", "v.h5", radius=1, theiler=0, shard=f"{index}/2", output=f"{index}.h5"
        )
    assert quadrat("recombine", "0.h5", "1.h5")["digest"] == found["digest"]
    assert quadrat("rqa", file, radius=1, missing="interpolate")["recurrence_points"] == 36


def test_ties_that_spoil_a_rate_get_a_note(walk):
    file = walk.write("x.txt", [0, 1] * 10)
    assert "0 cells recur, not 80" in walk.start("rqa", file, rate=0.2).stderr
    assert (
        "200 cells recur, not 60" in walk.start("rqa", file, neighbours=3, compare="at-most").stderr
    )
    assert walk.start("rqa", "s.h5", rate=0.2).stderr == ""


def test_normalised_columns_weigh_the_same(quadrat):
    values = np.random.default_rng(0).normal(size=(200, 2))
    np.save(quadrat.folder / "plain.npy", (values - values.mean(axis=0)) / values.std(axis=0))
    np.save(quadrat.folder / "scaled.npy", values * [1e6, 1e-3] + 7)
    plain = quadrat("rqa", "plain.npy", column="0,1", radius=0.7)
    scaled = quadrat("rqa", "scaled.npy", "--all-columns", "--normalise", radius=0.7)
    assert (scaled["RR"], scaled["Wmax"]) == (plain["RR"], plain["Wmax"])


def test_a_corridor_is_the_difference_of_two_radii(walk):
    outer, inner = (walk("rqa", "s.h5", radius=radius)["recurrence_points"] for radius in (2, 1))
    assert walk("rqa", "s.h5", radius=2, inner_radius=1)["recurrence_points"] == outer - inner
    joint = walk("rqa", "s.h5", radius=2, joint="s.h5", joint_radius=1)
    assert joint["recurrence_points"] == inner


def test_the_rate_per_diagonal_shows_a_lag(walk):
    walk("rqa", "s.h5", "--trend", rows="7:", cross="s.h5", radius=1e-9, output="r.h5")
    rates = walk.dataset("r.h5", "diagonal_rate")
    assert (len(rates), (np.flatnonzero(rates) - 292).tolist(), rates.max()) == (293 + 299, [7], 1)


def test_radii_that_embed_chose_cannot_be_overruled(walk):
    walk("embed", "s.h5", rate=0.1, output="v.h5")
    for options in ({"radius": 1}, {"metric": "maximum"}, {"convention": "julia"}):
        walk.refusal("detect-lines", "v.h5", output="x.h5", **options)
    assert "detect-lines" in walk.refusal("embed", "s.h5", metric="maximum", output="x.h5")
    walk("build-submatrix", "v.h5", output="m.h5")
    assert "embed" in walk.refusal("detect-lines", "m.h5", "--trend", output="x.h5")
    assert "embed" in walk.refusal("detect-lines", "m.h5", window=9, output="x.h5")


def test_suggestions_for_systems_that_are_known(quadrat):
    x, y, henon = 0.1, 0.1, []
    for _ in range(3000):
        x, y = 1 - 1.4 * x * x + y, 0.3 * x
        henon.append(x)
    assert (
        quadrat("suggest-embedding", quadrat.write("h.txt", henon[100:]), delay=1)["dimension"] == 2
    )

    # A turn of the Rössler system takes 120 samples.
    quadrat("generate", generator="rossler", length=20_000, output="s.h5")
    found = quadrat("suggest-embedding", "s.h5", output="r.h5")
    assert (20 <= found["delay"] <= 35, found["dimension"]) == (True, 3)
    taken = quadrat("rqa", "s.h5", dimension="suggested", delay="suggested", radius=1)["parameters"]
    assert (taken["delay"], taken["dimension"]) == (found["delay"], 3)
    series = quadrat.dataset("s.h5", "values")[:, 0]
    centres = np.linspace(*np.percentile(series, [1, 99]), 24)
    shares = np.array([np.interp(series, centres, weights) for weights in np.eye(24)])
    both = shares[:, :-9] @ shares[:, 9:].T / (len(series) - 9)
    apart = np.outer(both.sum(axis=1), both.sum(axis=0))
    information = (both[both > 0] * np.log(both[both > 0] / apart[both > 0])).sum()
    assert quadrat.dataset("r.h5", "mutual_information")[9] == pytest.approx(information, rel=1e-3)

    quadrat("generate", generator="normal", length=2000, output="s.h5")
    assert "as with noise" in quadrat.start("suggest-embedding", "s.h5").stderr
    assert "constant" in quadrat.refusal("suggest-embedding", quadrat.write("c.txt", [1] * 99))


@pytest.mark.parametrize(
    "command",
    [
        "rqa --radius 2 --window 50",
        "rqa --neighbours 9 --trend --recurrence-times",
        "rqa --rate 0.1 --cross s.h5 --cross-rows 0:120 --trend --image 50",
        "rqa --radius 2 --column 0,0 --joint s.h5",
        "suggest-embedding",
    ],
)
def test_each_has_a_figure(walk, command):
    walk(*command.split(), "s.h5", output="r.h5")
    done = walk.start("plot", "r.h5", output="f.png")
    assert (done.returncode, done.stderr) == (0, "")


def test_stored_files_go_through_the_pipeline_to_the_stored_result(quadrat):
    def gives(name, command, source, *words):
        quadrat(command, FIXTURES / f"rqa-{source}.h5", *words, output=f"{name}.h5")
        return quadrat("diff", f"{name}.h5", FIXTURES / f"rqa-{name}.h5")["same"]

    words = ("--trend", "--recurrence-times", "--image=4")
    assert gives("cross-shard", "detect-lines", "cross-embedding", *words)
    assert gives("cross-result", "recombine", "cross-shard")

    assert gives("windows", "recombine", "window-shard")
