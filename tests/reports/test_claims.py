import pandas as pd
import pytest

from quadrat.report.claims import combined, judge, judge_published
from quadrat.report.load import describe_drift
from quadrat.report.publications import items_of
from quadrat.report.runs import runs_of
from quadrat.report.words import (
    CONTRADICTED,
    INCONCLUSIVE,
    OUT_OF_REACH,
    REPRODUCED,
    SAME_DIRECTION,
)
from quadrat.study.definition import bundled_studies, load_study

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
        ({"where": {"device": "reference"}, "expect": {"speed": 2}}, REPRODUCED),
        ({"where": CPU, "expect": {"speed": 9}}, CONTRADICTED),
        ({"where": CPU, "expect": {"speed": {"at-least": 9, "at-most": 11}}}, REPRODUCED),
        ({"where": CPU, "expect": {"speed": {"at-most": 10}}}, CONTRADICTED),
        ({"where": {"device": "gpu"}, "expect": {"speed": 1}}, OUT_OF_REACH),
        ({"where": CPU, "expect": {"needs_a_peer": {"at-least": 1}}}, OUT_OF_REACH),
        ({"where": CPU, "identical": "digest"}, REPRODUCED),
        ({"where": {"device": ["cpu", "reference"]}, "identical": "digest"}, CONTRADICTED),
        ({"where": {"device": "reference"}, "identical": "digest"}, OUT_OF_REACH),
        (
            {"ratio": {"value": "speed", "of": CPU, "to": {"device": "reference"}, "at-least": 5}},
            REPRODUCED,
        ),
        (
            {"ratio": {"value": "speed", "of": CPU, "to": {"device": "reference"}, "at-least": 6}},
            SAME_DIRECTION,
        ),
        (
            {"ratio": {"value": "speed", "of": {"device": "gpu"}, "to": CPU, "at-least": 1}},
            OUT_OF_REACH,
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
        REPRODUCED,
        OUT_OF_REACH,
    ]


def timed(**times):
    return pd.DataFrame(
        {"design": design, "repetition": i, "seconds": x, "status": "done", "origin": "measured"}
        | {"length": 100, "control_seconds": 1.0, "control_cpu_seconds": 1.0}
        for design, repetitions in times.items()
        for i, x in enumerate(repetitions, 1)
    )


def slower(of="slow", to="fast", **bounds):
    bounds = {key.replace("_", "-"): value for key, value in bounds.items()}
    return {"value": "seconds", "of": {"design": of}, "to": {"design": to}, **bounds}


@pytest.mark.parametrize(
    ("slow", "outcome"),
    [
        ([2.3, 2.4, 2.5], REPRODUCED),
        ([1.7, 1.8, 1.9], SAME_DIRECTION),
        ([1.9, 2.4, 2.5], SAME_DIRECTION),
        ([0.9, 2.4, 2.5], INCONCLUSIVE),
        ([1.02, 1.02, 1.02], INCONCLUSIVE),
        ([0.7, 0.8, 0.9], CONTRADICTED),
        ([0.7, 0.8, 1.1], INCONCLUSIVE),
        ([0.7, 0.8], INCONCLUSIVE),
        ([1.9], INCONCLUSIVE),
        ([4.1], REPRODUCED),
    ],
)
def test_a_timed_ratio_is_decided_only_beyond_its_noise(slow, outcome):
    verdict = judge({"ratio": slower(at_least=2)}, timed(slow=slow, fast=[1] * len(slow)))
    assert (verdict.outcome, verdict.rows) == (outcome, list(range(2 * len(slow))))


@pytest.mark.parametrize(
    ("factor", "outcome"),
    [
        (41, SAME_DIRECTION),
        (9, REPRODUCED),
        (1.6, REPRODUCED),
        (1.4, SAME_DIRECTION),
        (0.5, CONTRADICTED),
    ],
)
def test_a_published_factor_may_be_missed_by_two(factor, outcome):
    table = timed(slow=[factor] * 3, fast=[1] * 3)
    assert judge({"ratio": slower(about=[3, 5])}, table).outcome == outcome


@pytest.mark.parametrize(
    ("most", "outcome"), [(2.6, REPRODUCED), (2.35, INCONCLUSIVE), (2.2, CONTRADICTED)]
)
def test_one_point_beyond_its_noise_fails_a_bound_on_all(most, outcome):
    claim = {"expect": {"seconds": {"at-most": most}}}
    assert judge(claim, timed(slow=[2.3, 2.4, 2.5], fast=[1, 1, 1])).outcome == outcome


FOUR = timed(a=[1] * 3, b=[2] * 3, c=[0.5] * 3, d=[9] * 3)


def test_every_part_of_a_claim_counts():
    pooled = slower(["b", "c", "d"], "a", at_least=1)
    assert judge({"ratio": pooled}, FOUR).outcome == REPRODUCED
    assert judge({"ratio": pooled | {"each": "design"}}, FOUR).outcome == CONTRADICTED
    single = slower("b", "a", at_least=1, each="design")
    assert judge({"ratio": single}, FOUR).outcome == REPRODUCED
    halves = [slower("b", "a", at_least=1), slower("c", "a", at_least=1)]
    assert judge({"ratio": halves}, FOUR).outcome == CONTRADICTED
    rank = {"value": "seconds", "among": "design", "at-most": 2}
    ranked = [judge({"rank": rank | {"of": {"design": d}}}, FOUR).outcome for d in "cab"]
    assert ranked == [REPRODUCED, REPRODUCED, CONTRADICTED]


@pytest.mark.parametrize(
    ("keys", "if_true", "if_false"),
    [
        ({"published-with": {"length": 100}}, REPRODUCED, CONTRADICTED),
        ({"published-with": {"length": {"at-least": 101}}}, SAME_DIRECTION, OUT_OF_REACH),
        ({"published-with": {"scale": "paper"}}, SAME_DIRECTION, OUT_OF_REACH),
        ({"published-with": "another program"}, SAME_DIRECTION, OUT_OF_REACH),
        ({"needs": {"length": {"at-least": 101}}}, OUT_OF_REACH, OUT_OF_REACH),
        (
            {"control": {"text": "", "ratio": slower("d", "a", at_least=2)}},
            REPRODUCED,
            CONTRADICTED,
        ),
        (
            {"control": {"text": "", "ratio": slower("b", "a", at_least=3)}},
            INCONCLUSIVE,
            INCONCLUSIVE,
        ),
    ],
)
def test_only_the_published_set_up_with_a_working_control_decides(keys, if_true, if_false):
    found = [judge({"ratio": slower(of, "a", at_least=1), **keys}, FOUR, "quick") for of in "bc"]
    assert [verdict.outcome for verdict in found] == [if_true, if_false]


@pytest.mark.parametrize(
    ("slow_rows", "drifts", "if_true", "if_false"),
    [
        ([], False, REPRODUCED, CONTRADICTED),
        ([0], False, REPRODUCED, INCONCLUSIVE),
        ([9, 10], True, INCONCLUSIVE, INCONCLUSIVE),
        (range(12), True, INCONCLUSIVE, INCONCLUSIVE),
    ],
)
def test_load_is_no_refutation(slow_rows, drifts, if_true, if_false):
    table = FOUR.copy()
    table.loc[list(slow_rows), "control_seconds"] = 1.5
    found = [judge({"ratio": slower(of, "a", at_least=1)}, table).outcome for of in "bc"]
    assert (bool(describe_drift(table)), found) == (drifts, [if_true, if_false])
    assert judge({"expect": {"length": 100}}, table).outcome == REPRODUCED


def test_runs_that_disagree_leave_a_claim_open():
    assert combined([REPRODUCED, CONTRADICTED]) == INCONCLUSIVE
    assert combined([OUT_OF_REACH, SAME_DIRECTION, INCONCLUSIVE]) == SAME_DIRECTION


def test_a_check_can_fail_on_the_published_numbers():
    table = {"with": {"device": "X, published"}, "columns": ["design", "seconds"]}
    table["rows"] = [["slow", 1.9], ["fast", 1]]
    found = [judge_published({"ratio": slower(at_least=n)}, [table]) for n in (1.8, 2)]
    assert [each["X"].outcome for each in found] == [REPRODUCED, SAME_DIRECTION]


@pytest.mark.parametrize("name", bundled_studies())
def test_a_publications_claim_has_its_source_and_passes_on_its_own_numbers(name):
    study = load_study(bundled_studies()[name], "smoke").content
    recorded = runs_of({"name": name, "is_bundled": True})[1:]
    for claim in study.get("claims", []):
        outcomes = {
            judge(claim, run.table, run.facts["scale"], run.stand_in).outcome for run in recorded
        }
        assert CONTRADICTED not in outcomes or "difference" in claim, claim["text"]
        if items_of(name) and not claim.get("own"):
            checked = judge_published(claim, study.get("published", []))
            assert "source" in claim, claim["text"]
            assert checked or "published" in claim, claim["text"]
            assert all(found.outcome == REPRODUCED for found in checked.values()), claim["text"]
