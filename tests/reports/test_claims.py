import pandas as pd
import pytest

from quadrat.report.claims import judge
from quadrat.report.words import FAILS, HOLDS, UNTESTABLE

TABLE = pd.DataFrame(
    {
        "device": ["cpu", "cpu", "reference", "gpu"],
        "status": ["done", "done", "done", "no device 'gpu'"],
        "origin": "measured",
        "speed": [9, 11, 2, None],
        "digest": ["a", "a", "b", None],
    }
)
CPU = {"device": "cpu"}


@pytest.mark.parametrize(
    ("claim", "outcome"),
    [
        ({"where": {"device": "reference"}, "expect": {"speed": 2}}, HOLDS),
        ({"where": CPU, "expect": {"speed": 9}}, FAILS),
        ({"where": CPU, "expect": {"speed": {"at-least": 9, "at-most": 11}}}, HOLDS),
        ({"where": CPU, "expect": {"speed": {"at-most": 10}}}, FAILS),
        ({"where": {"device": "gpu"}, "expect": {"speed": 1}}, UNTESTABLE),
        ({"where": CPU, "expect": {"needs_a_peer": {"at-least": 1}}}, UNTESTABLE),
        ({"where": CPU, "identical": "digest"}, HOLDS),
        ({"where": {"device": ["cpu", "reference"]}, "identical": "digest"}, FAILS),
        ({"where": {"device": "reference"}, "identical": "digest"}, UNTESTABLE),
        (
            {"ratio": {"value": "speed", "of": CPU, "to": {"device": "reference"}, "at-least": 5}},
            HOLDS,
        ),
        (
            {"ratio": {"value": "speed", "of": CPU, "to": {"device": "reference"}, "at-least": 6}},
            FAILS,
        ),
        (
            {"ratio": {"value": "speed", "of": {"device": "gpu"}, "to": CPU, "at-least": 1}},
            UNTESTABLE,
        ),
    ],
)
def test_verdicts_follow_the_table(claim, outcome):
    assert judge({"text": "", **claim}, TABLE).outcome == outcome


def test_a_claim_on_the_original_data_is_not_judged_on_a_stand_in():
    claim = {
        "text": "",
        "where": {"device": "reference"},
        "expect": {"speed": 2},
        "original-data": True,
    }
    assert [judge(claim, TABLE, stand_in=each).outcome for each in (False, True)] == [
        HOLDS,
        UNTESTABLE,
    ]


def timed(slow, fast):
    return pd.DataFrame(
        {"design": design, "repetition": i, "seconds": x, "status": "done", "origin": "measured"}
        for design, times in (("slow", slow), ("fast", fast))
        for i, x in enumerate(times, 1)
    )


@pytest.mark.parametrize(
    ("slow", "fast", "outcome"),
    [
        ([2.3, 2.4, 2.5], [1.0, 1.0, 1.1], HOLDS),
        ([1.7, 1.8, 1.9], [1.0, 1.0, 1.1], FAILS),
        ([1.9, 2.4, 2.5], [1.0, 1.0, 1.1], UNTESTABLE),
        ([1.7, 1.8, 2.1], [1.0, 1.0, 1.1], UNTESTABLE),
        ([2.02, 2.02], [1.0, 1.0], UNTESTABLE),
        ([2.15, 2.15], [1.0, 1.0], HOLDS),
        ([2.15], [1.0], UNTESTABLE),
        ([2.3], [1.0], HOLDS),
    ],
)
def test_a_timed_ratio_is_decided_only_beyond_its_noise(slow, fast, outcome):
    ratio = {"value": "seconds", "of": {"design": "slow"}, "to": {"design": "fast"}, "at-least": 2}
    verdict = judge({"ratio": ratio}, timed(slow, fast))
    assert verdict.outcome == outcome
    assert verdict.rows == list(range(len(slow) + len(fast)))


@pytest.mark.parametrize(("most", "outcome"), [(2.6, HOLDS), (2.35, UNTESTABLE), (2.2, FAILS)])
def test_one_point_beyond_its_noise_fails_a_bound_on_all(most, outcome):
    claim = {"expect": {"seconds": {"at-most": most}}}
    assert judge(claim, timed([2.3, 2.4, 2.5], [1, 1, 1])).outcome == outcome
