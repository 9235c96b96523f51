"""Streams, longer series and several inputs from Python."""

import numpy as np
import pandas as pd
import pytest

import quadrat

ROWS = np.random.default_rng(0).normal(size=(400, 3)).cumsum(axis=0)
TABLE = pd.DataFrame(ROWS, columns=["a", "b", "c"])


@pytest.mark.parametrize("keywords", [{}, {"raw": True, "neighbours": 2}])
def test_a_stream_an_appended_result_and_an_extended_one_equal_the_whole(keywords):
    keywords = keywords | {"window": 20, "all_columns": True}
    whole, start = quadrat.mp(TABLE, **keywords), quadrat.mp(TABLE[:300], **keywords)
    stream = quadrat.Stream(start)
    shuffled = TABLE[["c", "a", "b"]]
    scores = [
        stream.append(shuffled.iloc[300]),
        stream.append(ROWS[301]),
        stream.append(shuffled[302:]),
    ]
    np.testing.assert_allclose(np.concatenate(scores), whole.left_distance[-100:], atol=2e-6)
    extended = quadrat.mp(TABLE, all_columns=True, extend=start)
    assert extended.share_computed < 0.5
    for grown in (stream, start.append(shuffled[300:]), extended):
        np.testing.assert_allclose(grown.distance, whole.distance, atol=2e-6)
        np.testing.assert_array_equal(grown.index, whole.index)


def test_a_stream_with_a_limit_scores_a_long_batch_and_keeps_its_size():
    stream = quadrat.Stream(ROWS[:50, 0], window=10, limit=50)
    assert np.isfinite(stream.append(ROWS[50:, 0])).tolist() == [True] * 350
    assert np.isinf(stream.append(np.nan)).all()
    assert stream.windows == range(351, 392)


@pytest.mark.parametrize(
    ("call", "part"),
    [
        (lambda: quadrat.Stream(ROWS[:, 0], window=10, max_window=12), "a stream takes no"),
        (lambda: quadrat.Stream(ROWS[:, 0], window=10, limit=5), "at least its window"),
        (lambda: quadrat.Stream(TABLE, window=10, all_columns=True).append([1, 2]), "need 3"),
        (lambda: quadrat.Stream(TABLE, window=9, all_columns=True).append({"a": 1}), "lack"),
        (lambda: quadrat.mp(ROWS[:, 0], window=10, sampling_rate=2).append(1.0), "'extend'"),
        (lambda: quadrat.dtw(ROWS[:, 0], queries=[], band=0), "at least one query"),
    ],
)
def test_refusals(call, part):
    with pytest.raises(ValueError, match=part):
        call()


def test_named_queries_find_their_own_stretches_and_pass_the_audit(tmp_path):
    queries = {"short*": TABLE[["c", "b", "a"]][40:60] + 0.5, "=long": ROWS[200:250] * 2}
    found = quadrat.dtw(TABLE, all_columns=True, queries=queries, band=0.1, top=2)
    assert found.to_frame()[["start", "name"]].to_numpy().tolist() == [
        [40, "short*"],
        [200, "=long"],
    ]
    assert [path[-1].tolist() for path in found.paths] == [[19, 19], [49, 49]]
    found.save(tmp_path / "found.h5")
    found.save(tmp_path / "found.csv")
    assert "'=long" in (tmp_path / "found.csv").read_text()
    assert quadrat.audit(tmp_path / "found.h5")["recomputed"] == 1


def test_series_for_a_consensus_come_as_a_list_a_dictionary_or_a_table(tmp_path):
    series = [ROWS[:, 0], ROWS[:300, 1], ROWS[:200, 2]]
    named = dict(zip("abc", series, strict=True))
    padded = pd.DataFrame({name: pd.Series(values) for name, values in named.items()})
    results = [quadrat.consensus(data, window=20) for data in (series, named, padded)]
    assert results[1].occurrences == results[2].occurrences
    np.testing.assert_array_equal(results[0].mpdist, results[2].mpdist)
    results[1].save(tmp_path / "found.h5")
    assert quadrat.load(tmp_path / "found.h5").radius == results[0].radius
    assert quadrat.audit(tmp_path / "found.h5")["passed"]
