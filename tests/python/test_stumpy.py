"""quadrat.stumpy gives STUMPY's answers, and refuses what it does not support."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from driving import ROOT
from stumpy_program import answers

from quadrat import stumpy

EXPECTED = json.loads((ROOT / "tests/fixtures/stumpy-1.14.json").read_text())
X = np.random.default_rng(0).normal(size=80).cumsum()


@pytest.fixture(scope="module")
def found():
    return answers(stumpy)


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert ours == pytest.approx(theirs, abs=2e-6, nan_ok=True)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_function_gives_stumpys_answer(found, name):
    assert_same(found[name], EXPECTED[name])


def test_a_profile_has_its_named_parts_also_after_pickling():
    profile = pickle.loads(pickle.dumps(stumpy.stump(pd.Series(X), 8, k=2)))
    parts = [profile.P_, profile.I_, profile.left_I_, profile.right_I_]
    assert [part.dtype.kind for part in parts] == list("fiii")
    np.testing.assert_array_equal(np.column_stack(parts), profile.astype(float))


def test_all_updates_of_scrump_make_the_exact_profile():
    series = np.random.default_rng(1).normal(size=9000)
    partial = stumpy.scrump(series, 16, percentage=0.25)
    sums = []
    for _ in range(4):
        partial.update()
        sums.append(partial.P_.sum())
    assert sums == sorted(set(sums), reverse=True)
    np.testing.assert_allclose(partial.P_, stumpy.stump(series, 16).P_, atol=2e-6)


@pytest.mark.parametrize("bidirectional", [True, False])
def test_random_arcs_give_a_corrected_curve_near_one(bidirectional):
    from quadrat.stumpy.floss import _iac, _nnmark

    size = 20_000
    firsts = 0 if bidirectional else np.minimum(np.arange(size) + 1, size - 1)
    ratios = _nnmark(np.random.default_rng(0).integers(firsts, size, size))[1000:-1000]
    np.testing.assert_allclose(ratios / _iac(size, bidirectional)[1000:-1000], 1, atol=0.1)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (TypeError, lambda: stumpy.stump(np.arange(20), 5)),
        (ValueError, lambda: stumpy.stump(X, 2)),
        (ValueError, lambda: stumpy.stump(X, 81)),
        (ValueError, lambda: stumpy.stump(X.reshape(2, -1), 5)),
        (ValueError, lambda: stumpy.mstump(X, 5)),
        (ValueError, lambda: stumpy.mass(X, X[:10])),
        (ValueError, lambda: stumpy.match(np.full(5, np.nan), X)),
        (NotImplementedError, lambda: stumpy.aamp(X, 5, p=1.5)),
        (NotImplementedError, lambda: stumpy.stump(X, 5, T_A_subseq_isconstant=np.ones(76, bool))),
        (NotImplementedError, lambda: stumpy.mass(X[:5], X, M_T=np.zeros(76))),
        (NotImplementedError, lambda: stumpy.stumpi(X, 5, T_subseq_isconstant_func=np.ptp)),
        (NotImplementedError, lambda: stumpy.stumpi(X, 5, mp=stumpy.stump(-(X**2), 5))),
        (NotImplementedError, lambda: stumpy.gpu_stump(X, 5, device_id=[0, 1])),
        (NotImplementedError, lambda: stumpy.floss(stumpy.stump(X, 5), X, 5, 5, n_iter=10)),
        (NotImplementedError, lambda: setattr(stumpy.config, "STUMPY_STDDEV_THRESHOLD", 0.1)),
    ],
)
def test_what_is_wrong_or_unsupported_raises(error, call):
    with pytest.raises(error):
        call()
