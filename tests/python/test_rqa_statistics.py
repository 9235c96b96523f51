"""Networks, categories, profiles, surrogates and the bootstrap, held to their definitions."""

import networkx as nx
import numpy as np
import pytest
from driving import all_devices
from forging import adding, change
from scipy.signal import lfilter

import quadrat as qd

pytestmark = pytest.mark.filterwarnings("ignore::quadrat.QuadratWarning")


def walk(length, seed=0):
    return np.random.default_rng(seed).normal(size=length).cumsum()


def vectors(x, delay=2):
    return np.c_[x[:-delay], x[delay:]]


def recurs(one, other, radius):
    return np.linalg.norm(one[:, None] - other, axis=2) < radius


@pytest.mark.parametrize("device", ["cpu", "reference"])
@pytest.mark.parametrize(("length", "radius"), [(70, 2), (1300, 0.8), (600, 3)])
def test_the_network_is_that_of_networkx(device, length, radius):
    x = walk(length, length)
    graph = nx.from_numpy_array(
        recurs(vectors(x), vectors(x), radius) ^ np.eye(length - 2, dtype=bool)
    )
    found = qd.rqa(x, dimension=2, delay=2, radius=radius, network=True, device=device)
    clustering = list(nx.clustering(graph).values())
    np.testing.assert_array_equal(found.degree, [degree for _, degree in graph.degree])
    np.testing.assert_allclose(found.local_clustering, clustering)
    assert (found.mean_degree, found.clustering) == pytest.approx(
        (2 * graph.size() / len(graph), np.mean(clustering))
    )
    assert (found.transitivity, found.assortativity) == pytest.approx(
        (nx.transitivity(graph), nx.degree_assortativity_coefficient(graph))
    )


def test_the_profile_peaks_at_the_lag_by_which_the_second_series_follows():
    x = walk(700)
    one, other = x[7:507], x[:650]
    found = qd.rqa(one, cross=other, dimension=2, delay=2, radius=0.5, max_lag=80)
    cells = recurs(vectors(one), vectors(other), 0.5)
    np.testing.assert_allclose(found.lag_rate, [cells.diagonal(k).mean() for k in range(-80, 81)])
    assert (found.peak_lag, found.peak_rate) == (7, 1)


def test_categories_recur_alike_as_text_and_under_any_codes(quadrat):
    one, other = np.random.default_rng(0).integers(4, size=(2, 200))
    words = np.array(["look left", "nod", "é", "smile"])
    options = {"categorical": True, "dimension": 2, "delay": 2, "max_lag": 5}
    found = qd.rqa(words[one].tolist(), cross=words[other].tolist(), **options)
    np.testing.assert_array_equal(found.image, recurs(vectors(one), vectors(other), 0.5))
    codes = np.array([1e-9, 0, 2e9, -3])
    assert qd.rqa(codes[one], cross=codes[other], **options).summary == found.summary
    quadrat.write("dyad.csv", ["a,b", *map(",".join, zip(words[one], words[other], strict=True))])
    flags = {"column": "a", "cross": "dyad.csv", "cross_column": "b", "dimension": 2, "delay": 2}
    assert quadrat("rqa", "dyad.csv", "--categorical", output="r.h5", **flags)["DET"] == found.DET
    assert quadrat("audit", "r.h5")["recomputed"] == 1


@pytest.mark.parametrize("pairing", ["cross", "joint"])
def test_a_window_of_two_series_is_the_analysis_of_that_stretch(pairing):
    one, other = walk(400), walk(400) + walk(400, 1) / 9
    options = {"rate": 0.1, "max_lag": 9, "network": pairing == "joint"}
    windows = qd.rqa(one, window=150, step=100, **{pairing: other}, **options).to_frame()
    assert windows["start"].tolist() == [0, 100, 200]
    for row in windows.to_dict("records"):
        rows = slice(row["start"], row["start"] + 150)
        alone = qd.rqa(one[rows], **{pairing: other[rows]}, **options).summary
        assert {key: row[key] for key in alone} == pytest.approx(alone, nan_ok=True)


@pytest.mark.parametrize("method", ["iaaft", "phase", "shuffle", "twin"])
def test_surrogates_keep_the_rate_and_depend_on_the_seed_alone(method):
    x = np.sin(np.arange(400) / 4) + np.random.default_rng(0).normal(size=400) / 5
    options = {"rate": 0.1, "surrogates": 39, "surrogate_method": method, "image": 0}
    found = qd.rqa(x, seed=1, **options)
    assert found.surrogate_DET / found.surrogate_DET_RR == pytest.approx(0.1, abs=2e-3)
    assert "RR" not in found.significance
    test, others = found.significance["DET"], np.sort(found.surrogate_DET)
    extreme = min((others >= test["value"]).sum(), (others <= test["value"]).sum())
    assert test["p"] == pytest.approx(min(1, 2 * (extreme + 1) / 40))
    assert (test["low"], test["mean"], test["high"]) == pytest.approx(
        (others[0], others.mean(), others[-1])
    )
    assert qd.rqa(x, seed=2, **options).digest != found.digest
    for device in ("reference", *all_devices()):
        assert qd.rqa(x, seed=1, device=device, threads=3, **options).digest == found.digest


def test_a_rate_that_comes_to_no_radius_in_a_joint_series_says_so():
    with pytest.warns(qd.QuadratWarning, match="less than a radius of 0"):
        qd.rqa(walk(100), joint=np.arange(100) % 2, rate=0.2)


def rejects(x, seed):
    found = qd.rqa(x, dimension=2, rate=0.05, surrogates=39, seed=seed, image=0)
    return found.significance["DET"]["p"] <= 0.05


def test_linear_noise_is_seldom_rejected_and_a_noisy_chaotic_map_nearly_always():
    random = np.random.default_rng(0)
    linear = lfilter([1], [1, -0.95], random.normal(size=(200, 400)))[:, 100:]
    assert 0.02 <= np.mean([rejects(x, seed) for seed, x in enumerate(linear)]) <= 0.09
    assert np.mean([rejects(x**3, seed) for seed, x in enumerate(linear[:50])]) <= 0.2
    logistic = [random.uniform(0.1, 0.9, size=20)]
    for _ in range(299):
        logistic.append(4 * logistic[-1] * (1 - logistic[-1]))
    noisy = np.transpose(logistic) + random.normal(scale=0.04, size=(20, 300))
    assert np.mean([rejects(x, seed) for seed, x in enumerate(noisy)]) >= 0.95


def test_the_bootstrap_resamples_the_lines():
    found = qd.rqa(walk(500), radius=1, bootstrap=4000)
    lengths, counts = found.vertical_histogram.T
    drawn = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), 4000)
    long = lengths >= 2
    times = (drawn * lengths)[:, long].sum(axis=1) / drawn[:, long].sum(axis=1)
    bounds = found.confidence["TT"]
    wanted = np.quantile(times, [0.025, 0.975])
    assert [bounds["low"], bounds["high"]] == pytest.approx(wanted, abs=0.2 * times.std())


@pytest.mark.parametrize(
    ("window", "name", "edit"),
    [
        (None, "degree", adding(5, 1)),
        (None, "lag_rate", adding(1, 0.01)),
        (None, "surrogate_DET", adding(slice(None), -0.01)),
        (None, "summary/transitivity", lambda value: value + 0.01),
        (None, "summary/DET_p", lambda value: value / 2),
        (None, "summary/L_low", lambda value: value - 0.01),
        (100, "DET_surrogate_high", adding(1, -0.01)),
        (100, "transitivity", adding(1, 0.01)),
    ],
)
def test_the_audit_finds_a_forged_statistic(tmp_path, window, name, edit):
    options = {"network": True, "max_lag": 5, "surrogates": 39, "bootstrap": 50, "window": window}
    qd.rqa(walk(300), rate=0.1, **options).save(path := tmp_path / "r.h5")
    assert qd.audit(path)["passed"]
    change(path, name, edit)
    assert not qd.audit(path)["passed"]


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("degree", adding(slice(None), 1)),
        ("local_clustering", adding(7, -0.01)),
        ("summary/transitivity", lambda value: value + 1e-6),
    ],
)
def test_the_audit_holds_a_large_network_to_its_nodes(tmp_path, name, edit):
    x = np.r_[walk(40_000), np.nan, 0]
    qd.rqa(x, radius=0.2, network=True, missing="skip").save(path := tmp_path / "r.h5")
    found = qd.audit(path)
    assert (found["passed"], found["recomputed"]) == (True, 0)
    change(path, name, edit)
    assert not qd.audit(path)["passed"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"radius": 1, "seed": 1}, "surrogates"),
        ({"radius": 1, "network": True, "cross": walk(50, 1)}, "symmetric"),
        ({"radius": 1, "max_lag": 50}, "only 50 vectors"),
        ({"rate": 0.1, "categorical": True}, "only equal vectors"),
        ({"categorical": True, "surrogates": 39, "surrogate_method": "phase"}, "no spectrum"),
        ({"radius": 1, "surrogates": 10**6}, "100000"),
    ],
)
def test_what_makes_no_sense_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        qd.rqa(walk(50), **options)
