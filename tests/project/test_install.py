"""An installed Quadrat does its job from an empty folder, with nothing of the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from driving import BUILD, ROOT, Quadrat

STUDY = "analysis: mp\ndata: {file: ecg.csv, rows: '0:2000'}\ngrid: {window: [50, 100]}\n"


def call(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def does_the_main_job(command, home, folder, python=""):
    def installed(*words):
        return call(command, *words, cwd=folder, env=os.environ | {"QUADRAT_PYTHON": python})

    folder.mkdir()
    # The checkout has no study of this name.
    (home / "configs/rqa/rqa-worked-example.yaml").rename(home / "configs/rqa/installed.yaml")
    installed("reproduce", "installed", "bccd-peak", "rqa-peers", "--scale", "smoke")
    installed("dataset", "sachs", "-o", "proteins.csv")
    program = "import quadrat; print(quadrat.bccd('proteins.csv').edge_count, quadrat.__file__)"
    own = os.environ | {"PYTHONPATH": str(home.parent)}
    found = call(python or command.with_name("python"), "-c", program, cwd=folder, env=own)
    assert found.split() == ["20", str(home / "__init__.py")]
    installed("dataset", "mitbih-208", "-o", "ecg.csv")
    (folder / "own.yaml").write_text(STUDY)
    installed("run", "own.yaml")
    assert json.loads(installed("audit", "results", "--json"))["passed"]
    assert "installed.html" in (folder / "results/report/index.html").read_text()
    snakefile = installed("snakefile").strip()
    assert Path(snakefile) == home / "Snakefile"
    snakemake = [python or command.with_name("python"), "-m", "snakemake", "-s", snakefile]
    unaware = {name: value for name, value in os.environ.items() if name != "QUADRAT_TOOLS"}
    call(*snakemake, "--lint", cwd=folder, env=unaware)
    call(*snakemake, "-c2", "--config", "study=own.yaml", "output=direct", cwd=folder, env=unaware)
    assert (folder / "direct/report/index.html").is_file()
    built = Quadrat(folder)
    profile = built("mp", "ecg.csv", rows="0:2000", window=50)
    assert float(built.table("results/tables/own.csv")[0]["profile_sum"]) == pytest.approx(
        profile["profile_sum"]
    )


@pytest.fixture
def prefix(tmp_path):
    call("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    return (tmp_path / "first").rename(tmp_path / "moved")


def test_cmake(prefix, tmp_path):
    home = prefix / "libexec/quadrat"
    does_the_main_job(prefix / "bin/quadrat", home, tmp_path / "empty", sys.executable)


def test_a_python_without_the_packages_is_told_what_to_install(prefix, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    bare = os.environ | {"QUADRAT_PYTHON": str(tmp_path / "bare/bin/python")}
    with pytest.raises(AssertionError, match=r"-m pip install h5py .*snakemake"):
        call(prefix / "bin/quadrat", "reproduce", cwd=tmp_path, env=bare)


@pytest.mark.full
def test_a_wheel_made_from_the_source_archive(tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    call(python, "-m", "pip", "install", "build")
    cores = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
    call(python, "-m", "build", "--outdir", tmp_path / "dist", ROOT, env=cores | os.environ)
    [wheel] = tmp_path.glob("dist/*.whl")
    call(python, "-m", "pip", "install", wheel)
    assert not list(tmp_path.glob("venv/lib/*/site-packages/sklearn"))
    [home] = tmp_path.glob("venv/lib/*/site-packages/quadrat")
    does_the_main_job(tmp_path / "venv/bin/quadrat", home, tmp_path / "empty")


@pytest.mark.full
@pytest.mark.skipif(not any(map(shutil.which, ("micromamba", "mamba", "conda"))), reason="no conda")
def test_the_wheel_holds_its_libraries_and_leaves_those_of_others_alone(tmp_path):
    call(ROOT / "run", "wheel")
    assert all(wheel.stat().st_size < 25e6 for wheel in ROOT.glob("dist/*manylinux*.whl"))
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    call(python, "-m", "pip", "install", "numpy")
    call(python, "-m", "pip", "install", "--no-deps", "--no-index", "-f", ROOT / "dist", "quadrat")
    [home] = tmp_path.glob("venv/lib/*/site-packages/quadrat")
    for binary in (home / "bin/audit", *home.glob("extension/*.so")):
        outside = [
            line.split()[0] for line in call("ldd", binary).splitlines() if str(home) not in line
        ]
        assert [
            name
            for name in outside
            if not re.search(r"linux|lib(c|m|dl|rt|pthread|resolv)\.", name)
        ] == []
    # PoCL builds a kernel with the streams of the system's libstdc++.
    program = """
import numpy as np, quadrat
x = np.random.default_rng(0).normal(size=2000)
print(*{quadrat.rqa(x, radius=0.3, device=device).digest for device in ("cpu", "opencl")})
"""
    cold = os.environ | {"POCL_CACHE_DIR": str(tmp_path / "cache")}
    assert len(call(python, "-c", program, cwd=tmp_path, env=cold).split()) == 1
