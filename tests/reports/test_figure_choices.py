"""The choices that make a figure fit for a paper."""

import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import quadrat as qd

WALK = np.random.default_rng(0).normal(size=3000).cumsum()
HOURLY = pd.Series(WALK, pd.date_range("2021-06-01", periods=len(WALK), freq="h"))
CALLS = {
    "recurrence": lambda x: qd.rqa(x, radius=1),
    "measures": lambda x: qd.rqa(x, radius=1, window=100),
    "profile": lambda x: qd.mp(x, window=24),
    "score": qd.regimes,
    "distances": lambda x: qd.dtw(x, query=WALK[:30] ** 2, band=0.1, top=20),
}


@pytest.fixture(autouse=True)
def _figures_in_memory():
    mpl.use("agg")
    yield
    plt.close("all")


def texts(axes):
    figure = axes.get_figure(root=True)
    figure.draw_without_rendering()
    return {text.get_text() for text in figure.findobj(Text) if text.get_visible()}


@pytest.mark.parametrize("panel", CALLS)
def test_a_zoom_by_dates_shows_those_rows_under_their_dates(panel):
    axes = CALLS[panel](HOURLY).plot(panels=[panel], zoom=("2021-06-11", "2021-06-21"))
    assert axes.get_xlim() == (239.5, 480.5)
    assert texts(axes)
    lowest = axes.get_figure(root=True).axes[-1]
    ticks = {text.get_text(): text.get_position()[0] for text in lowest.get_xticklabels()}
    assert len(ticks) >= 3
    for day, row in ticks.items():
        assert HOURLY.index[round(row)] == pd.Timestamp(day)


@pytest.mark.parametrize("options", [{"radius": 1}, {"rate": 0.05}, {"neighbours": 40}])
def test_a_zoomed_recurrence_plot_has_the_cells_of_the_whole_matrix(options):
    options |= {"dimension": 2, "delay": 3}
    cells = qd.rqa(WALK, image=4096, **options).image
    coarse = qd.rqa(WALK, image=100, **options)
    [image] = coarse.plot(panels="recurrence", zoom=(500, 799)).images
    np.testing.assert_array_equal(image.get_array(), cells[500:800, 500:800])


@pytest.mark.parametrize(("metric", "order"), [("euclidean", 2), ("maximum", np.inf)])
def test_the_distance_plot_of_two_series(metric, order):
    one, other = WALK[:200], WALK[20:170] + 0.1
    result = qd.rqa(one, cross=other, dimension=2, delay=4, radius=1, metric=metric)
    rows, columns = (np.c_[x[:-4], x[4:]] for x in (one, other))
    axes = result.plot(panels="distances", unit="mV")
    wanted = np.linalg.norm(rows[:, None] - columns, order, axis=2)
    np.testing.assert_allclose(axes.images[0].get_array(), wanted)
    np.testing.assert_array_equal(wanted < 1, result.image)
    assert "distance (mV)" in texts(axes)


def test_windows_show_the_chosen_measures_in_their_band():
    result = qd.rqa(WALK[:600], rate=0.1, window=100, surrogates=39, sampling_rate=10)
    first = result.plot(panels="measures", measures=["LAM", "DET"], labels={"DET": "$Determinism$"})
    _, second = first.get_figure(root=True).axes
    assert (first.get_ylabel(), second.get_ylabel()) == ("LAM", "$Determinism$")
    assert second.get_xlabel() == "time (s)"
    frame = result.to_frame()
    np.testing.assert_array_equal(second.lines[0].get_ydata(), frame["DET"])
    band = set(second.collections[0].get_paths()[0].vertices[:, 1])
    assert band == {*frame["DET_surrogate_low"], *frame["DET_surrogate_high"]}


def test_the_names_of_variables_can_be_replaced():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)).cumsum(axis=1))
    shown = texts(qd.bccd(table.set_axis(["a", "b"], axis=1)).plot(labels={"a": "Age"}, title="T"))
    assert {"Age", "b", "T"} <= shown
    assert "a" not in shown


def test_a_pdf_has_the_size_that_was_asked_for_and_truetype_fonts(quadrat):
    quadrat("rqa", quadrat.write("x.txt", WALK[:500]), radius=1, output="r.h5")
    options = {"size": "90x60mm", "panels": "series,recurrence", "font_size": 7, "output": "f.pdf"}
    assert quadrat.start("plot", "r.h5", "--zoom", 100, 300, **options).returncode == 0
    content = (quadrat.folder / "f.pdf").read_bytes()
    points = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", content).groups()
    assert [float(side) * 25.4 / 72 for side in points] == pytest.approx([90, 60])
    assert b"/FontFile2" in content
    assert b"/Type3" not in content


def test_a_figure_that_its_user_saves_keeps_its_fonts(tmp_path):
    axes = qd.rqa(WALK[:200], radius=1).plot(font_size=6)
    plt.savefig(tmp_path / "f.pdf")
    assert b"/Type3" not in (tmp_path / "f.pdf").read_bytes()
    assert {text.get_size() for text in axes.get_xticklabels()} == {6}


def test_a_figure_never_shows_a_series_that_has_changed(quadrat):
    quadrat("rqa", quadrat.write("x.txt", WALK[:500]), radius=1, output="r.h5")
    quadrat.write("x.txt", WALK[1:501])
    assert "x.txt" in quadrat.refusal("plot", "r.h5", panels="distances", output="f.png")
    assert qd.load(quadrat.folder / "r.h5").plot().child_axes == []


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"panels": "recurence"}, "did you mean 'recurrence'"),
        ({"measures": "DETT"}, "did you mean 'DET'"),
        ({"zoom": (5, 9)}, "two times from 2021-06-01 00:00 to"),
        ({"zoom": ("2030-01-01", "2031-01-01")}, "cannot zoom"),
        ({"size": "90x60"}, "89x60mm"),
        ({"size": (900, 3)}, "50 inches"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(choices, cause):
    with pytest.raises(ValueError, match=cause):
        qd.rqa(HOURLY[:300], radius=1).plot(**choices)
