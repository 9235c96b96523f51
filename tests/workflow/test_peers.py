"""The studies that set Quadrat beside other tools, and beside the hardware's limit."""

import pytest

from quadrat.tables.steps import over_peers, share_of_peak

DONE = {"origin": "measured", "status": "done"}


def test_the_speedup_is_over_the_fastest_peer_on_the_same_problem():
    def row(window, seconds, answer, **driver):
        return DONE | {"window": window, "seconds": seconds, "profile_sum": answer} | driver

    rows = over_peers.apply(
        [
            row(5, 1, 10),
            *(row(5, seconds, 10, driver="scamp") for seconds in (1, 8, 9)),
            row(5, 20, 11, driver="stumpy"),
            row(6, 1, 10),
            DONE | {"window": 6, "driver": "scamp", "status": "not installed"},
        ]
    )
    assert (rows[0]["speedup"], rows[4]["answer_gap"]) == (8, pytest.approx(0.1))
    assert ("speedup" in rows[5], rows[6]["implementation"]) == (False, "scamp")


def test_a_share_is_of_the_peak_of_its_own_device():
    def row(device, cells, seconds):
        ran = {"device": device, "ran_on": device}
        return DONE | ran | {"cells": cells, "seconds": seconds, "profile_sum": 1}

    peaks = DONE | {"driver": "peaks", "device": "cpu", "peak_flops": 1200}
    rows = share_of_peak.apply([row("cpu", 100, 1), row("cpu", 1000, 20), row("gpu", 9, 1), peaks])
    assert [(row["share_of_peak"], row["relative_cost"]) for row in rows[:2]] == [
        (0.5, 1),
        (0.25, 2),
    ]
    assert "share_of_peak" not in rows[2]


def test_a_setting_that_a_peer_would_pass_over_is_refused(quadrat):
    study = """
analysis: rqa
data: {generator: walk, length: 99}
timed: true
grid: {driver: pyrqa, dimension: 2, delay: 1, radius: 1, metric: maximum}
"""
    assert "pyrqa takes no metric" in quadrat.refusal("run", quadrat.write("s.yaml", study))
