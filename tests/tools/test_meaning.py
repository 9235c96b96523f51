"""Listed events are distinct, rounding decides nothing, and a trivial result says so."""

import itertools

import numpy as np
import pytest
from driving import ROOT, all_devices

CASES = ROOT / "tests/fixtures/cases"
RANDOM = np.random.default_rng(0)
WHOLE = np.round(200 + 8 * np.sin(np.arange(500) / 9) + RANDOM.normal(size=500))
NOISE = RANDOM.normal(size=600)

every_device = pytest.mark.parametrize("device", all_devices())


def are_apart(starts, window):
    return all(abs(a - b) >= window for a, b in itertools.combinations(starts, 2))


def test_two_patterns_are_two_motifs(quadrat):
    motifs = quadrat("mp", CASES / "two-patterns.txt", window=100)["motifs"]
    assert [(m["a"], m["b"], round(m["distance"], 3)) for m in motifs[:2]] == [
        (92, 692, 2.057),
        (400, 1200, 2.896),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_no_listed_windows_overlap(quadrat, seed):
    quadrat("generate", generator="walk", length=3000, seed=seed, output="s.h5")
    found = quadrat("mp", "s.h5", window=64, top=12)
    assert (len(found["motifs"]), len(found["discords"])) >= (8, 12)
    assert are_apart([motif[end] for motif in found["motifs"] for end in "ab"], 64)
    assert are_apart([discord["start"] for discord in found["discords"]], 64)


def test_the_taxis_discords_are_five_days(quadrat, data):
    discords = quadrat("mp", data / "nyc_taxi.csv", window=48, top=5)["discords"]
    assert len({discord["time"][:10] for discord in discords}) == 5
    assert are_apart([discord["start"] for discord in discords], 48)


def test_a_flat_pair_is_a_motif_only_for_want_of_others(quadrat):
    quadrat("ingest", quadrat.write("x", np.r_[[0] * 90, NOISE, [5] * 90]), output="s.h5")
    found = quadrat("mp", "s.h5", window=30, top=5)
    assert found["motif_distance"] == 0 < found["motifs"][0]["distance"]
    for shard in range(2):
        quadrat("mp-tile", "s.h5", window=30, shard=f"{shard}/2", output=f"{shard}.h5")
    assert quadrat("merge", "0.h5", "1.h5", top=5)["motifs"] == found["motifs"]
    done = quadrat.start(
        "mp", quadrat.write("c", [0] * 40 + [""] + [1] * 40), window=30, blank="missing"
    )
    assert "the motifs are flat" in done.stderr


@every_device
def test_a_plateau_with_rounding_noise_is_no_discord(quadrat, device):
    top = quadrat("mp", CASES / "nearly-flat.txt", window=40, device=device)["discords"][0]
    assert round(top["distance"], 3) == 4.428
    assert top["start"] in (270, 669)  # these two tie


@every_device
@pytest.mark.parametrize(
    ("level", "noise", "real"), [(21.3, 4e-13, float), (0, 5e-17, float), (21.3, 2e-6, np.float32)]
)
def test_flat_but_for_rounding_is_flat(quadrat, device, level, noise, real):
    plateau = np.abs(np.arange(600) - 300) < 80
    clean = np.where(plateau, level, level + NOISE)
    np.save(quadrat.folder / "clean.npy", clean.astype(real))
    np.save(
        quadrat.folder / "noisy.npy",
        (clean + plateau * noise * RANDOM.integers(-1, 2, 600)).astype(real),
    )
    query = {
        "query": quadrat.write("q", np.sin(np.arange(30))),
        "band": 0.2,
        "threshold": 99,
        "exclusion": 0,
    }
    for name in ("clean", "noisy"):
        quadrat("mp", f"{name}.npy", window=30, device=device, output=f"{name}.h5")
    profiles = [quadrat.dataset(f"{name}.h5", "distance") for name in ("clean", "noisy")]
    np.testing.assert_allclose(*profiles, atol=1e-3)
    matches = quadrat("dtw", "noisy.npy", device=device, output="m.h5", **query)["matches"]
    inside = [match["distance"] for match in matches if 221 <= match["start"] <= 350]
    assert inside == pytest.approx([30**0.5] * 130)
    flat = quadrat("dtw", "noisy.npy", query=quadrat.write("c", [1] * 30), band=0, device=device)
    assert (flat["best_start"], flat["best_distance"]) == (221, 0)
    assert [quadrat("audit", name)["recomputed"] for name in ("noisy.h5", "m.h5")] == [1, 1]


def test_a_threshold_finds_each_beat_once(quadrat, data):
    search = ("dtw", data / "mitdb100_mlii_600k.txt", "--query", data / "mitdb100_query360.txt")
    found = quadrat(*search, band=0.05, threshold=3)
    every = quadrat(*search, band=0.05, threshold=3, exclusion=0)["matches"]
    assert len(every) > 10 * found["found"]
    taken, distinct = np.zeros(600_000, bool), []
    for match in every:
        if not taken[match["start"]]:
            taken[max(match["start"] - 180, 0) : match["start"] + 181] = True
            distinct.append(match)
    assert found["matches"] == distinct
    assert len(distinct) <= 2273


@pytest.mark.parametrize("share", [{"rate": 0.05}, {"neighbours": 10}])
def test_a_share_holds_in_each_window(quadrat, share):
    file = quadrat.write("x", NOISE * np.geomspace(1, 50, 600))
    found = quadrat("rqa", file, window=200, step=100, output="r.h5", **share)
    assert [window["RR"] for window in found["windows"]] == pytest.approx([0.05] * 5, abs=1e-4)
    alone = quadrat("rqa", file, rows="300:500", **share)
    assert (alone["parameters"]["radius"], alone["DET"]) == (
        found["windows"][3]["radius"],
        found["windows"][3]["DET"],
    )
    for early, late in ((share, {}), ({}, share)):
        quadrat("embed", file, output="v.h5", **early)
        for shard in range(2):
            quadrat(
                "detect-lines",
                "v.h5",
                window=200,
                step=100,
                shard=f"{shard}/2",
                output=f"{shard}.h5",
                **late,
            )
        assert quadrat("recombine", "0.h5", "1.h5", output="j.h5")["digest"] == found["digest"]
        assert quadrat("audit", "j.h5")["passed"]
    assert quadrat("audit", "r.h5")["recomputed"] == 1


@every_device
@pytest.mark.parametrize("compare", ["less", "at-most"])
@pytest.mark.parametrize(("metric", "radius"), [("euclidean", 3), ("maximum", 1), ("manhattan", 4)])
def test_tenths_tie_as_whole_numbers_do(quadrat, device, compare, metric, radius):
    def lines(values, **options):
        np.save(quadrat.folder / "x.npy", values)
        found = quadrat(
            "rqa",
            "x.npy",
            dimension=3,
            metric=metric,
            compare=compare,
            missing_marker="none",
            **options,
        )
        return [found[key] for key in ("recurrence_points", "DET", "LAM", "W")]

    wanted = lines(WHOLE, radius=radius, convention="pyunicorn", min_white=2)
    for values, options in [
        (WHOLE / 10, {}),
        (WHOLE / 10 + 273.15 - 273.15, {}),
        (WHOLE / 10 + 1e9, {}),
        (np.float32(WHOLE / 10), {}),
        (WHOLE / 10, {"precision": 32}),
    ]:
        assert lines(values, radius=radius / 10, device=device, **options) == wanted
    for share in ({"rate": 0.1}, {"neighbours": 30}):
        assert lines(WHOLE / 10, device=device, **share) == lines(WHOLE, **share)


def test_a_radius_beside_the_ties_is_taken_at_its_word(quadrat):
    file = quadrat.write("x", [*(WHOLE / 10), 1e12])
    gaps = np.abs(np.subtract.outer(WHOLE, WHOLE))
    for radius, compare, steps in [
        (0.0999999, "at-most", 0),
        (0.1, "less", 0),
        (0.1, "at-most", 1),
        (0.1000001, "less", 1),
    ]:
        assert (
            quadrat("rqa", file, radius=radius, compare=compare)["recurrence_points"]
            == 1 + (gaps <= steps).sum()
        )


@pytest.mark.parametrize(
    ("file", "delay", "dimension"), [("sine-75.txt", 19, 2), ("rossler-spike.txt", 22, 3)]
)
def test_suggestions_survive_a_spike_and_gaps(quadrat, file, delay, dimension):
    values = np.loadtxt(CASES / file)
    values[::97] = values[500:560] = np.nan
    gappy = quadrat.write("gappy", values)
    assert "--missing" in quadrat.refusal("suggest-embedding", gappy, missing_marker="none")
    for name, missing in [(CASES / file, "refuse"), (gappy, "skip"), (gappy, "interpolate")]:
        found = quadrat("suggest-embedding", name, missing=missing, output="r.h5")
        assert (found["delay"], found["dimension"]) == (pytest.approx(delay, abs=2), dimension)
        assert quadrat("audit", "r.h5")["recomputed"] == 1


@pytest.mark.parametrize(
    ("file", "period"), [("sunspots_monthly.txt", 132), ("potsdam_daily_tmean.txt", 365)]
)
def test_a_noisy_cycle_gets_a_quarter_of_its_period_and_a_low_dimension(
    quadrat, data, file, period
):
    found = quadrat("suggest-embedding", data / file)
    assert found["delay"] == pytest.approx(period / 4, rel=0.15)
    assert 2 <= found["dimension"] <= 4


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("mp x --window 500", "no pair fits"),
        ("mp x --window 400", "overlaps its nearest neighbour"),
        ("mp x --window 20 --against x", "its own samples"),
        ("mp x --window 20 --against x --against-rows 100:300", "its own samples"),
        ("rqa x --radius 0", "radius of 0"),
        ("rqa x --radius 0 --window 50", "radius of 0"),
        ("rqa x --radius 1e-9", "no two vectors recur"),
        ("rqa x --radius 99", "all vectors recur"),
        ("rqa x --radius 1 --cross x --cross-rows 100:300", "its own samples"),
        ("rqa x --radius 1 --joint x", "the same"),
        ("dtw x --query x --query-rows 5:50 --band 0", "the query itself"),
    ],
)
def test_a_trivial_result_says_why(quadrat, command, reason):
    quadrat.write("x", NOISE)
    done = quadrat.start(*command.split())
    assert (done.returncode, reason in done.stderr) == (0, True)


@pytest.mark.parametrize(
    "command",
    ["mp x --window 20 --against y", "rqa x --radius 1 --cross y", "dtw x --query y --band 0"],
)
def test_an_ordinary_result_has_no_note(quadrat, command):
    quadrat.write("x", NOISE[:400])
    quadrat.write("y", NOISE[400:])
    done = quadrat.start(*command.split())
    assert (done.returncode, done.stderr) == (0, "")
