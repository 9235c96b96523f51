"""libFuzzer on the readers of text and .npy. What it finds goes into io/fuzzed_test.cpp."""

import os
import subprocess

import forms
import pytest
from driving import ROOT

SECONDS = os.environ.get("QUADRAT_FUZZ_SECONDS", "120")


@pytest.mark.full
def test_any_bytes_are_read_or_refused(tmp_path):
    seeds = tmp_path / "seeds"
    seeds.mkdir()
    for form in forms.FORMS:
        for columns in (1, 2):
            path = seeds / f"{form}-{columns}"
            rows = [[1.5 * row, -row][:columns] for row in range(10)]
            forms.write(form, path, ["a", "b"][:columns], rows)
            path.write_bytes(bytes([columns - 1]) + path.read_bytes())
    bounds = [f"-max_total_time={SECONDS}", "-max_len=1024", "-timeout=20", "-malloc_limit_mb=256"]
    done = subprocess.run(
        [ROOT / "build-fuzz/tests/fuzz_readers", *bounds, "-close_fd_mask=2", seeds],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert done.returncode == 0, done.stderr[-4000:]
    assert "DONE" in done.stderr
