import json
import math
import re

import pytest

from quadrat.base.yaml_file import YamlFile
from quadrat.report.catalogue import fidelity
from quadrat.report.listings import Cell, Listing
from quadrat.report.publications import items_of, numbers_of, publications
from quadrat.report.runs import runs_of
from quadrat.study.definition import bundled_studies
from quadrat.tables.recording import SHIPPED_SETS
from quadrat.tables.steps import saturation

STUDY = """
analysis: rqa
data: {file: x.txt}
grid: {radius: [0.5, 9]}
claims:
  - {text: Half of the cells recur., where: {radius: 0.5}, expect: {RR: 0.5}}
"""


def test_a_verdict_turns_with_the_data_and_leads_to_its_row_and_lineage(quadrat):
    def verdict(values):
        quadrat.write("x.txt", values)
        quadrat("run", quadrat.write("s.yaml", STUDY))
        page = (quadrat.folder / "results/report/s.html").read_text()
        return page, re.findall(r"<strong class=.*?>(.*?)</strong>", page)

    assert verdict([0, 1, 0, 1])[1] == ["reproduced"]
    page, outcomes = verdict([0, 1, 2, 3])
    assert outcomes == ["contradicted"]
    assert quadrat.table("results/report/claims.csv") == [
        {
            "study": "s",
            "claim": "Half of the cells recur.",
            "origin": "measured",
            "verdict": "contradicted",
        }
    ]
    assert 'RR: 0.25. Row <a href="#here-1">' in page
    file = quadrat.table("results/tables/s.csv")[0]["file"]
    [row] = re.findall(r'<tr><td id="here-1">.*', page)
    assert f'href="../{file}"' in row
    lineage = (quadrat.folder / "results/report/lineage/s.html").read_text()
    for ancestor in quadrat("inspect", f"results/{file}")["lineage"][1:]:
        assert ancestor["digest"] in lineage
    assert "the raw file x.txt" in lineage


def test_names_stay_text_in_csv_and_latex():
    names = ["=1+1", r"\input{x} 5% & $a_b^c$ #~"]
    listing = Listing("t", ["name", "x"], [[Cell(name), Cell(-1.5)] for name in names])
    assert listing.as_csv().splitlines()[1] == "'=1+1,-1.5"
    escaped = r"\textbackslash{}input\{x\} 5\% \& \$a\_b\textasciicircum{}c\$ \#\textasciitilde{}"
    assert escaped + r" & -1.5 \\" in listing.as_latex().splitlines()


def test_the_catalogue_and_the_studies_name_the_same_figures():
    items = [item for publication in publications() for item in publication["items"]]
    assert all(item.get("study") in bundled_studies() or "remark" in item for item in items)
    for study, path in bundled_studies().items():
        plots = [spec for plot in YamlFile(path).content["plots"] for spec in plot.values()]
        drawn = {number for spec in plots for number in numbers_of(spec)}
        listed = items_of(study).keys()
        assert drawn <= listed, study
        # The appendix repeats the figures for each device.
        undrawn = {number for number in listed - drawn if number.startswith("Figure")}
        assert all("E." in number for number in undrawn), study


@pytest.mark.parametrize(
    ("item", "runs", "expected"),
    [
        ({}, [("quick", False), ("paper", False)], "full"),
        ({}, [("quick", False), ("paper", True)], "reduced"),
        ({}, [("paper", True)], "stand-in data"),
        ({"fidelity": "another quantity"}, [("paper", False)], "another quantity"),
    ],
)
def test_a_figures_fidelity_is_that_of_its_best_run(item, runs, expected):
    card = {"stand_in": False, "runs": [{"scale": scale, "stand_in": s} for scale, s in runs]}
    assert (fidelity(item, card), fidelity(item, None)) == (expected, "none")


def test_the_shipped_recordings_are_whole_and_of_bundled_studies():
    names = {path.stem for path in SHIPPED_SETS.glob("*/*")}
    assert names == bundled_studies().keys()
    for name in names:
        for run in runs_of({"name": name, "is_bundled": True})[1:]:
            assert len(run.done) > 0
            assert "/" not in json.dumps([run.facts["command"], run.facts["machine"]])
    assert len(runs_of({"name": name, "is_bundled": False})) == 1


def test_the_limit_of_the_throughput_is_that_of_the_model():
    rows = [
        {"origin": "measured", "status": "done", "scheme": "tiles", "window": 9, "ranks": 4}
        | {"length": n, "cells": n**2 / 2, "cells_per_second": 1}
        | {"seconds": 0.3 + 2e-11 * n**2 + 1e-6 * n}
        for n in (2**17, 2**18, 2**19, 2**20, 2**21)
    ]
    fit = saturation.apply(rows)[-1]
    assert fit["most_mirrored_cells_per_rank_second"] == pytest.approx(1 / 2e-11 / 4)
    assert math.isclose(fit["c1"], 0.3, rel_tol=1e-6)
