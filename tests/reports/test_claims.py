import pandas as pd
import pytest

from reports.claims import FAILS, HOLDS, UNTESTABLE, judge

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
