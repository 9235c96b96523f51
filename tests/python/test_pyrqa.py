"""A program for PyRQA prints PyRQA's own numbers once its imports are changed."""

import subprocess
import sys

import numpy as np
import pytest
from driving import ROOT

from quadrat.pyrqa.computation import RQAComputation
from quadrat.pyrqa.neighbourhood import FixedRadius
from quadrat.pyrqa.settings import JointSettings, Settings
from quadrat.pyrqa.time_series import TimeSeries


def test_it_prints_what_pyrqa_printed(tmp_path):
    program = [sys.executable, ROOT / "tests/support/pyrqa_program.py", "quadrat.pyrqa"]
    printed = subprocess.check_output(program, cwd=tmp_path, text=True)
    assert printed.splitlines() == (ROOT / "tests/fixtures/pyrqa-8.1.txt").read_text().splitlines()


def test_the_first_example_of_its_manual():
    points = [0.1, 0.5, 1.3, 0.7, 0.8, 1.4, 1.6, 1.2, 0.4, 1.1, 0.8, 0.2, 1.3]
    result = RQAComputation.create(
        Settings(TimeSeries(points), neighbourhood=FixedRadius(0.65))
    ).run()
    found = (result.recurrence_rate, result.determinism, result.entropy_white_vertical_lines)
    assert found == pytest.approx((0.371901, 0.411765, 0.839796), abs=1e-6)
    assert result.recurrence_points.sum() == result.number_of_recurrence_points == 45


def test_what_it_cannot_compute_is_refused():
    with pytest.raises(ValueError, match="float32 or"):
        TimeSeries([1, 2, 3], dtype=np.float16)
    with pytest.raises(ValueError, match="same number_of_vectors_x"):
        JointSettings(Settings(TimeSeries(range(9))), Settings(TimeSeries(range(8))))
