"""All bundled studies at the scale smoke, and their report."""

import csv
import json
import os
import re
import shutil
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

import pytest
from driving import Quadrat
from playwright.sync_api import sync_playwright

from quadrat.base import machine
from quadrat.base.errors import InputError
from quadrat.report.claims import judge
from quadrat.report.runs import runs_of
from quadrat.report.words import OUTCOMES
from quadrat.study.definition import bundled_studies

PAGE_FACTS = """() => ({
  links: [...document.querySelectorAll("a")].map(a => a.href),
  anchors: [...document.querySelectorAll("[id]")].map(element => element.id),
  missing: [...document.images].filter(image => !image.naturalWidth).map(image => image.src),
  overflow: document.documentElement.scrollWidth - innerWidth,
})"""


@pytest.fixture(scope="module")
def reproduced(tmp_path_factory):
    quadrat = Quadrat(tmp_path_factory.mktemp("reproduced"))
    quadrat("reproduce", "--record", scale="smoke", env={"QUADRAT_DATA": ""})
    return quadrat


def test_the_report_shows_a_real_series_computed_in_shards(reproduced):
    index = (reproduced.folder / "results/report/index.html").read_text()
    [row] = [
        row
        for row in reproduced.table("results/tables/rqa-ecg-grid.csv")
        if (row["dimension"], row["radius"]) == ("3", "0.2")
    ]
    assert 'src="figures/rqa-ecg-grid/1-recurrence.svg"' in index
    assert f">DET</th><td>{float(row['DET']):.4g}<" in index
    assert "4 shards on <code>cpu</code>" in index
    assert "stand-in data" in index
    assert len(reproduced("inspect", f"results/{row['file']}")["inputs"]) == 4


def test_all_that_was_reproduced_passes_the_audit(reproduced):
    report = reproduced("audit", "results")
    assert min(report["table_rows"], report["recomputed"]) > 100


@pytest.mark.parametrize("analysis", ["rqa", "mp", "dtw", "bccd"])
def test_a_peer_agrees_or_is_a_labelled_gap(reproduced, analysis):
    rows = [
        row for row in reproduced.table(f"results/tables/{analysis}-peers.csv") if row["driver"]
    ]
    assert rows
    for row in rows:
        if row["status"] == "done":
            assert float(row.get("answer_gap", 0)) < 1e-4
        else:
            assert "is not installed" in row["status"]
    shares = [
        row["share_of_peak"] for row in reproduced.table(f"results/tables/{analysis}-peak.csv")
    ]
    assert all(float(share) > 0 for share in shares[:4])


def test_the_worked_examples_claims_hold(reproduced):
    assert [
        claim["verdicts"][0]["outcome"] for claim in reproduced.card("rqa-worked-example")["claims"]
    ] == ["reproduced"] * 4


def test_timed_points_have_their_repetitions(reproduced):
    rows = [
        row
        for row in reproduced.table("results/tables/rqa-speed.csv")
        if row["case"] == "noise" and row["device"] == "cpu"
    ]
    # A run that is recorded has five.
    assert [row["repetition"] for row in rows] == ["1", "2", "3", "4", "5"]
    assert len({row["file"] for row in rows}) == 5
    assert all(
        float(row["control_seconds"]) > 0.9 * float(row["control_cpu_seconds"]) > 0 for row in rows
    )


def test_the_thesis_cost_model_is_recovered_from_its_table(reproduced):
    [fit] = [
        row
        for row in reproduced.table("results/tables/mp-model.csv")
        if (row["origin"], row["case"], row["fitted_to"], row["model"])
        == ("predicted", "fit", "published", "empirical")
    ]
    assert float(fit["c3"]) == pytest.approx(1273, rel=0.01)


def test_ranks_beyond_the_cores_are_never_measured(reproduced):
    rows = [
        row
        for row in reproduced.table("results/tables/mp-schemes.csv")
        if row["origin"] == "measured"
    ]
    assert all((row["status"] == "done") == (int(row["ranks"]) <= machine.cores()) for row in rows)


def test_the_errors_of_the_papers_design_are_counted_against_the_exact_search(reproduced):
    rows = reproduced.table("results/tables/dtw-segment-error.csv")
    for row in rows:
        found, true, missed, invented = (
            int(row[key]) for key in ("found", "true_matches", "missed", "invented")
        )
        assert found == true - missed + invented
        assert (missed > 0) == (row["approximate"] == "1") == (row["case"] == "by segment")
    assert len(rows) == 4


def test_the_calls_of_the_papers_design_share_its_time(reproduced):
    shares = [
        float(row["percent"])
        for row in reproduced.table("results/tables/dtw-profile.csv")
        if (row["case"], row["repetition"]) == ("PoCL", "1") and row["call"]
    ]
    assert len(shares) == 10
    assert min(shares) > 0
    assert sum(shares) == pytest.approx(100)


def test_the_accuracy_study_pools_its_graphs(reproduced):
    rows = reproduced.table("results/tables/bccd-accuracy.csv")
    pooled, *others = (row for row in rows if row["case"] == "small")
    graphs = [row for row in others if row["level"] == "graph"]
    edges = sum(int(row["edge_count"]) for row in graphs)
    right = sum(int(row["edge_count"]) * float(row["edge_precision"]) for row in graphs)
    assert (pooled["level"], pooled["graphs"]) == ("pooled", "3")
    assert 0.8 < float(pooled["edge_precision"]) == pytest.approx(right / edges)
    assert sum(int(row["count"]) for row in others if row["about"] == "edges") == edges


def test_every_page_opens_on_a_phone_with_all_its_links_and_images(reproduced):
    chromium = shutil.which("chromium")
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    report = reproduced.folder / "results/report"
    assert {page.stem for page in report.glob("*.html")} == {"index", *bundled_studies()}
    pages, complaints = {}, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 375, "height": 700}, offline=True)
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", lambda error: complaints.append(error.message))
        tab.on("requestfailed", lambda request: complaints.append(request.url))
        for path in report.rglob("*.html"):
            tab.goto(path.as_uri())
            pages[path] = tab.evaluate(PAGE_FACTS)
    assert complaints == []
    anchors = {path: {"", *page["anchors"]} for path, page in pages.items()}
    for path, page in pages.items():
        assert (page["missing"], page["overflow"]) == ([], 0), path
        for link in map(urlsplit, set(page["links"])):
            target = Path(unquote(link.path))
            assert link.scheme == "file", (path, link)
            assert target.is_file(), (path, link)
            assert link.fragment in anchors.get(target, {""}), (path, link)


def test_every_figure_and_table_comes_in_both_formats(reproduced):
    report = reproduced.folder / "results/report"
    figures, tables = list(report.rglob("*.svg")), list(report.rglob("*.tex"))
    assert min(len(figures), len(tables)) > len(bundled_studies())
    for figure in figures:
        assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    for table in tables:
        with table.with_suffix(".csv").open(newline="") as file:
            assert table.read_text().count("\\\\\n") == len(list(csv.reader(file)))


def test_a_published_value_stands_beside_ours_from_the_same_kind_of_device(reproduced):
    rows = reproduced.table("results/tables/rqa-metric.csv")
    on_cpu = [row for row in rows if (row["device"], row["dimension"]) == ("opencl:pocl", "10")]
    ours = f"{median(float(row['seconds_in_create']) for row in on_cpu):.4g} (vectors 200)"
    beside = {
        row["setting"].partition(",")[0]: (row["published"], row["This run, at the scale smoke"])
        for row in reproduced.table("results/report/tables/rqa-metric/published.csv")
        if "euclidean" in row["setting"]
    }
    assert beside["Xeon E5620"] == ("0.6226", ours)
    assert beside["GTX 690"][1] != ours


def test_the_index_opens_with_a_sentence_on_each_publication(reproduced):
    index = (reproduced.folder / "results/report/index.html").read_text()
    findings = re.findall(r"<li>(Of the .*)</li>", index)
    verdicts = reproduced.table("results/report/claims.csv")
    assert len(findings) == 5
    assert "1 is contradicted (“Normalising by segment" in findings[3]
    assert index.index(findings[4]) < index.index("<h2>RQA thesis") < index.index("own claims</h2>")
    assert {row["origin"] for row in verdicts} == {"measured", "recorded"}
    assert {row["verdict"] for row in verdicts} == set(OUTCOMES)


def test_a_gpu_finding_comes_from_the_recorded_run_and_never_from_a_cpu(reproduced):
    if any(device["type"] == "gpu" for device in reproduced("devices")["devices"]):
        pytest.skip("this machine has a GPU")
    metric = reproduced.card("rqa-metric")
    here, on_a_cpu, recorded = metric["claims"][0]["verdicts"]
    assert on_a_cpu["outcome"] == "out of reach"
    assert (here["outcome"], here["rows"]) == ("out of reach", [])
    assert recorded["rows"]
    assert metric["runs"][2]["name"].startswith("Recorded on NVIDIA")
    for path in (reproduced.folder / "results/tables").glob("*.csv"):
        for row in reproduced.table(path):
            if (
                row["origin"] == "measured"
                and "GPU" in f"{row.get('case')} {row.get('device')}".upper()
            ):
                assert row["status"] != "done", (path, row)


def test_a_recording_gives_the_verdicts_of_its_run_and_refuses_an_edit(
    reproduced, monkeypatch, tmp_path
):
    monkeypatch.chdir(reproduced.folder / "results")
    sets = shutil.copytree("recorded", tmp_path / "sets")
    for study in bundled_studies():
        outline = json.loads(Path(f"work/studies/{study}.json").read_text())
        here, recorded = runs_of(outline, sets)
        assert (recorded.facts["scale"], len(recorded.table)) == (outline["scale"], len(here.table))
        assert str(reproduced.folder) not in recorded.path.read_text() + json.dumps(recorded.facts)
        for claim in outline.get("claims", []):
            # At a scale that lets more of them be judged.
            first, second = (judge(claim, run.table, "paper") for run in (here, recorded))
            assert (first.outcome, first.rows) == (second.outcome, second.rows), (study, claim)
    recorded.path.write_text(re.sub("done", "dune", recorded.path.read_text(), count=1))
    with pytest.raises(InputError, match="changed after it was recorded"):
        runs_of(outline, sets)


def test_the_thesis_model_of_the_bands_is_recovered_from_its_table(reproduced):
    [fit] = [
        row
        for row in reproduced.table("results/tables/mp-diagonal-scaling.csv")
        if (row["origin"], row["fitted_to"]) == ("predicted", "published")
    ]
    assert [float(fit[c]) for c in ("c1", "c2", "c3")] == pytest.approx(
        [1400, -5.4, 0.86], rel=0.04
    )
