import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from driving import ROOT, flags

from quadrat.report import grid_figures
from quadrat.report.choices import Choices
from quadrat.report.panels import View
from quadrat.report.result_figures import CONTENT_OF_KIND, figure_of
from quadrat.storage.results import read_description


def drawn(path, **choices):
    return figure_of([View(read_description(path), Choices.of(choices))])


@pytest.fixture
def files(quadrat):
    quadrat("generate", generator="weather", length=2501, output="series.h5")
    quadrat("embed", "series.h5", output="vectors.h5")
    quadrat("build-submatrix", "vectors.h5", radius=1, output="matrix.h5")
    quadrat("rqa", "series.h5", radius=1, output="result.h5")
    return quadrat


def test_density_images_show_the_share_of_recurrent_cells(files):
    x = files.dataset("series.h5", "values")[:, 0]
    cells = np.pad(((x[:, None] - x) ** 2 < 1).astype(float), (0, 1), constant_values=np.nan)
    wanted = np.nanmean(cells.reshape(834, 3, 834, 3), axis=(1, 3))
    for name in ("result.h5", "matrix.h5"):
        [image] = [image for axes in drawn(files.folder / name).axes for image in axes.images]
        np.testing.assert_allclose(image.get_array(), wanted)


@pytest.mark.parametrize(
    ("name", "figure", "start"),
    [
        ("result.h5", "f.png", b"\x89PNG"),
        ("matrix.h5", "f.pdf", b"%PDF"),
        ("series.h5", "f.svg", b"<?xml"),
    ],
)
def test_plot_writes_the_format_of_the_name(files, name, figure, start):
    assert files.start("plot", name, output=figure).returncode == 0
    assert (files.folder / figure).read_bytes().startswith(start)


@pytest.mark.parametrize("version", ["format-1", "format-2"])
def test_every_stored_result_has_its_figure(version):
    stored = map(read_description, sorted(ROOT.glob(f"tests/fixtures/{version}/*.h5")))
    views = [View(file) for file in stored if file.kind in CONTENT_OF_KIND]
    assert len(views) > 9
    assert all(figure_of([view]).axes[0].has_data() for view in views)


def test_plot_refuses_what_it_cannot_draw(files):
    assert "has no figure" in files.refusal("plot", "vectors.h5", output="f.png")
    assert ".png" in files.refusal("plot", "series.h5", output="f.bmp")
    assert "do not fit" in files.refusal("plot", "result.h5", size="20x15mm", output="f.png")


@pytest.mark.parametrize("route", ["dtw", "merge"])
def test_a_searchs_figure_shows_its_matches_and_its_path(quadrat, route):
    quadrat("generate", generator="walk", length=900, output="s.h5")
    quadrat("generate", generator="walk", length=30, seed=1, output="q.h5")
    options = {"query": "q.h5", "band": 0.2, "top": 3}
    quadrat("dtw-search", "s.h5", output="part.h5", **options)
    words = ("dtw", "s.h5", *flags(options)) if route == "dtw" else ("merge", "part.h5")
    found = quadrat(*words, output="r.h5")
    _, _, overlay, _, path, ranks = drawn(quadrat.folder / "r.h5").axes
    series = quadrat.dataset("s.h5", "values")[:, 0]
    for line, match in zip(overlay.lines[1:], found["matches"], strict=True):
        window = series[match["start"] :][:30]
        np.testing.assert_allclose(line.get_ydata(), (window - window.mean()) / window.std())
    assert len(path.collections[-1].get_segments()) == 2
    assert ranks.lines[0].get_ydata().tolist() == [match["distance"] for match in found["matches"]]
    rows, columns = path.lines[0].get_data()
    gaps = overlay.lines[1].get_ydata()[rows] - overlay.lines[0].get_ydata()[columns]
    assert np.linalg.norm(gaps) == pytest.approx(found["best_distance"])


@pytest.mark.parametrize(
    ("axes", "seconds", "shown"),
    [
        ({}, [1, 0, 3], [[0, 1], [1, 0], [2, 3]]),
        ({"log": True}, [1, 0, 3], [[0, 1], [2, 3]]),
        ({"log-x": True}, [1, 0, 3], [[1, 0], [2, 3]]),
        ({"log": True}, [0, 0, 0], []),
    ],
)
def test_a_logarithmic_axis_leaves_out_zeros(axes, seconds, shown):
    rows = pd.DataFrame({"radius": [0, 1, 2], "seconds": seconds, "origin": "measured"})
    figure = grid_figures.lines(rows, {"x": "radius", "y": "seconds", "series": [], **axes})
    figure.draw_without_rendering()
    assert figure.axes[0].lines[0].get_xydata().tolist() == shown


DRAWS_A_FIGURE = """
import pathlib, sys
from quadrat.report import style
figure = style.new_figure(4, 3)
figure.add_subplot(xlabel="x", ylabel="y").plot([1, 2])
style.save_for_report(figure, pathlib.Path(sys.argv[1]), "footer")
"""


def test_a_users_choice_of_layout_leaves_a_figure_as_it_is(tmp_path):
    drawn = set()
    for settings in ("", "figure.autolayout: True", "figure.constrained_layout.use: True"):
        (tmp_path / "matplotlibrc").write_text(settings)
        subprocess.run(
            [sys.executable, "-c", DRAWS_A_FIGURE, tmp_path / "figure"],
            cwd=ROOT / "python",
            env=os.environ | {"MATPLOTLIBRC": str(tmp_path)},
            check=True,
        )
        drawn.add((tmp_path / "figure.svg").read_bytes())
    assert len(drawn) == 1
