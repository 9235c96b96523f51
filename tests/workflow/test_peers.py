"""The studies that set Quadrat beside other tools, and beside the hardware's limit."""

import shutil
from pathlib import Path

import pytest

from quadrat.peers import Peer, drivers
from quadrat.study.analyses.protocol import Shape
from quadrat.study.definition import load_study
from quadrat.tables.steps import exponents, over_peers, share_of_peak
from quadrat.workflow import planning

DONE = {"origin": "measured", "status": "done"}
MOCK_OF_STUMPY = "import numpy\ndef stump(values, *_, **__): return numpy.ones((len(values), 4))"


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

    peaks = DONE | {"driver": "peaks", "device": "cpu", "peak_flops_float32": 1200}
    rows = share_of_peak.apply([row("cpu", 100, 1), row("cpu", 1000, 20), row("gpu", 9, 1), peaks])
    assert [(row["share_of_peak"], row["relative_cost"]) for row in rows[:2]] == [
        (0.5, 1),
        (0.25, 2),
    ]
    assert "share_of_peak" not in rows[2]


def test_each_curve_has_its_own_exponent():
    lengths = [DONE | {"case": "a", "length": n, "seconds": 3 * n**1.5} for n in (10, 20, 80)]
    peer = [row | {"driver": "scamp", "seconds": row["length"] ** 2} for row in lengths]
    rates = [
        DONE | {"case": "b", "vectors": 9, "RR": rr, "seconds": rr**0.5} for rr in (0, 0.1, 0.2, 1)
    ]
    alone = DONE | {"case": "c", "length": 10, "seconds": 1}
    rows = exponents.apply([*lengths, *peer, *rates, alone])
    assert [row["exponent"] for row in rows[:-1]] == pytest.approx([1.5] * 3 + [2] * 3 + [0.5] * 4)
    assert "exponent" not in alone


def test_a_peer_is_not_timed_on_another_device_than_was_asked_for(quadrat):
    study = "analysis: mp\ndata: {generator: walk, length: 99}\ntimed: true\n"
    file = quadrat.write("s.yaml", study + "grid: {driver: stumpy, window: 9, device: gpu}")
    assert "stumpy runs on the device cpu;" in quadrat.refusal("run", file)


def test_a_setting_that_a_peer_would_pass_over_is_refused(quadrat):
    study = """
analysis: rqa
data: {generator: walk, length: 99}
timed: true
grid: {driver: pyrqa, dimension: 2, delay: 1, radius: 1, metric: maximum}
"""
    assert "pyrqa takes no metric" in quadrat.refusal("run", quadrat.write("s.yaml", study))


@pytest.mark.full
def test_a_peers_timing_is_kept_until_its_package_changes(quadrat):
    def install(version):
        quadrat.write(
            "site/stumpy-1.dist-info/METADATA",
            f"Metadata-Version: 2.1\nName: stumpy\nVersion: {version}\n",
        )
        quadrat("run", "s.yaml", env={"PYTHONPATH": str(quadrat.folder / "site")})
        [row] = quadrat.table("results/tables/s.csv")
        return row["peer"], row["seconds"]

    (quadrat.folder / "site/stumpy-1.dist-info").mkdir(parents=True)
    # A mock, so that the test needs no peer.
    quadrat.write("site/stumpy.py", MOCK_OF_STUMPY)
    study = "analysis: mp\ndata: {generator: walk, length: 99}\nrepetitions: 1\n"
    quadrat.write("s.yaml", study + "grid: {driver: stumpy, window: 9}")
    first = install("1.0")
    shutil.rmtree(quadrat.folder / "results/work")
    assert install("1.0") == first
    assert (first[0], install("2.0")[0]) == ("stumpy 1.0", "stumpy 2.0")


def test_a_drivers_identity_follows_its_code(tmp_path, monkeypatch):
    peers = shutil.copytree(Path(drivers.__file__).parent, tmp_path / "peers")
    monkeypatch.setattr(drivers, "__file__", str(peers / "drivers.py"))
    monkeypatch.setitem(drivers.PEERS, "fci", Peer("numpy", None))
    monkeypatch.setattr(drivers, "skip_reason", lambda _: None)
    before = drivers.identity_of.__wrapped__("fci")
    (peers / "bccd.py").write_text("# another way to time it")
    assert drivers.identity_of.__wrapped__("fci") != before


def test_a_long_untimed_point_of_a_driver_has_its_identity(tmp_path, monkeypatch):
    monkeypatch.setattr(drivers, "skip_reason", lambda *_: None)
    monkeypatch.setattr(planning, "identity_of", lambda _: "known")
    (tmp_path / "s.yaml").write_text(
        "analysis: bccd\ndata: {generator: linear-gaussian, variables: 900, length: 9000}\n"
        "grid: {driver: fci, alpha: 0.05}"
    )
    [row] = planning.StudyPlanner(load_study(tmp_path / "s.yaml")).rows(lambda _: Shape(9000, 900))
    assert row.step.options["identity"] == "known"
