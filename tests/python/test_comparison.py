"""Comparisons between groups, held to SciPy's tests and to their error rates."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import quadrat as qd


def groups(values, first):
    names = np.where(np.arange(len(values)) < first, "a", "b")
    return pd.DataFrame(values).add_prefix("m").assign(group=names)


@pytest.mark.parametrize("seed", range(3))
def test_independent_groups_get_scipys_exact_p_value(seed):
    values = np.random.default_rng(seed).lognormal(size=(11, 3)) + 1e6
    values[5:, 0] += 1.5
    found = qd.compare(groups(values, 5)).to_frame()
    a, b = values[:5], values[5:]
    wanted = stats.permutation_test(
        (a, b),
        lambda x, y, axis: np.abs(stats.ttest_ind(x, y, axis=axis, equal_var=False).statistic),
        alternative="greater",
    )
    np.testing.assert_allclose(found["p"], wanted.pvalue)
    cohen = stats.ttest_ind(b, a).statistic * np.sqrt(1 / 5 + 1 / 6)
    np.testing.assert_allclose(found["effect_size"], cohen * (1 - 3 / 35), rtol=1e-6)


def test_pairs_get_scipys_exact_p_value_in_any_order_of_the_rows():
    random = np.random.default_rng(0)
    before = 10 * random.normal(size=9)
    after = before + random.normal(0.7, size=9)
    table = groups(np.r_[before, after, 99], 9).assign(subject=[*range(9), *range(9), 9])
    [found] = (
        qd.compare(table.sample(frac=1, random_state=1), paired=True, groups=["a", "b"])
        .to_frame()
        .to_dict("records")
    )
    wanted = stats.permutation_test((after - before,), np.mean, permutation_type="samples")
    assert (found["p"], found["subjects_second"]) == (pytest.approx(wanted.pvalue), 9)
    assert found["mean_second"] == pytest.approx(after.mean())
    change = after - before
    assert found["effect_size"] == pytest.approx((1 - 3 / 31) * change.mean() / change.std(ddof=1))


def test_the_correction_is_westfall_and_youngs():
    values = np.random.default_rng(4).normal(size=(8, 4)) + np.outer(np.arange(8) > 3, [3, 2, 1, 0])
    masks = [np.isin(range(8), members) for members in combinations(range(8), 4)]
    t = np.abs([stats.ttest_ind(values[m], values[~m], equal_var=False)[0] for m in masks])
    wanted, highest = np.empty(4), 0
    for test in np.argsort(-t[0]):
        weaker = t[:, t[0] <= t[0, test]]
        wanted[test] = highest = max(highest, np.mean(weaker.max(axis=1) >= t[0, test] - 1e-9))
    np.testing.assert_allclose(qd.compare(groups(values, 4)).to_frame()["p_corrected"], wanted)


def test_a_grid_without_an_effect_is_significant_in_one_study_of_twenty():
    random = np.random.default_rng(0)
    found = [
        qd.compare(groups(random.normal(size=(20, 30)), 10), permutations=199).to_frame()
        for _ in range(200)
    ]
    assert 0.02 <= np.mean([tests["p_corrected"].min() <= 0.05 for tests in found]) <= 0.09
    assert np.mean([tests["p"].min() <= 0.05 for tests in found]) > 0.6


def test_a_subject_counts_once_however_many_rows_it_has():
    table = groups(np.random.default_rng(0).normal(size=(8, 2)), 4).assign(subject=range(8))
    pd.testing.assert_frame_equal(
        qd.compare(table.loc[table.index.repeat(range(1, 9))]).to_frame(),
        qd.compare(table).to_frame(),
    )


@pytest.mark.parametrize("form", [{}, {"sep": ";", "decimal": ",", "encoding": "utf-8-sig"}])
def test_a_saved_table_gives_the_same_tests(tmp_path, form):
    table = groups(np.random.default_rng(0).normal(size=(8, 2)), 4).assign(subject=list("01234567"))
    table.loc[0, ["subject", "m1"]] = "01", np.nan
    table.to_csv(tmp_path / "t.csv", na_rep="NA", **form)
    pd.testing.assert_frame_equal(
        qd.compare(tmp_path / "t.csv").to_frame(), qd.compare(table).to_frame()
    )


def test_undefined_and_constant_values_leave_the_other_tests_alone():
    table = groups(np.random.default_rng(0).normal(size=(8, 1)), 4)
    found = qd.compare(table.assign(flat=0.1, none=np.nan, few=[1, 2, 3, 4, 5] + [np.nan] * 3))
    tests = found.to_frame().set_index("measure")
    assert tests.loc["m0", "p_corrected"] == qd.compare(table).to_frame()["p"][0]
    assert tests.loc["flat", "p"] == 1
    assert tests.loc[["none", "few"], "p"].isna().all()
    assert tests.loc[["flat", "none", "few"], "effect_size"].isna().all()


def test_three_groups_are_compared_in_pairs_and_every_subject_is_drawn():
    table = pd.DataFrame({"x": np.arange(12.0), "group": np.repeat(["c", "a", "b"], 4)})
    found = qd.compare(table)
    tests = found.to_frame()
    assert (tests["first"] + tests["second"]).tolist() == ["ca", "cb", "ab"]
    np.testing.assert_allclose(tests["p_corrected"], 3 * 2 / 70)
    axes = found.plot(labels={"c": "Control"})
    drawn = np.concatenate([line.get_ydata() for line in axes.lines])
    assert drawn[np.isfinite(drawn)].tolist() == table["x"].tolist()
    assert [text.get_text() for text in axes.get_xticklabels()] == ["Control", "a", "b"]


@pytest.mark.parametrize(
    ("columns", "keywords", "cause"),
    [
        ({"subject": [1, 2, 3, 1, 2, 3]}, {}, "whether it is the same one"),
        ({"subject": range(6)}, {"paired": True}, "cannot be paired"),
        ({"subject": [1, 1, 1, 2, 3, 4]}, {}, "only one subject"),
        ({"subject": [1, 2, None, 4, 5, 6]}, {}, "has no 'subject'"),
        ({}, {"by": "grop"}, "did you mean 'group'"),
        ({}, {"groups": ["a", "c"]}, "has no 'c'"),
        ({"group": ["a", "a", None, "b", "b", None]}, {}, "a row has no 'group'"),
        ({"note": "text"}, {"measures": "note"}, "holds no numbers"),
    ],
)
def test_an_unclear_question_is_refused(columns, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        qd.compare(groups(np.arange(6.0), 3).assign(**columns), **keywords)
