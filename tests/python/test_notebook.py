"""Calls behave among signals, threads and processes."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import quadrat as qd

START = """
import numpy as np, quadrat
x = np.random.default_rng(0).normal(size=3_000_000)
def work(seed):
    return quadrat.mp(x[seed : seed + 3000], window=50, threads=2).digest
"""
# Each would take hours.
ENDLESS = {
    "mp": "quadrat.mp(x, window=50, device='cpu', progress=True)",
    "rqa": "quadrat.rqa(x, radius=0.5, device='cpu', progress=True)",
    "dtw": "quadrat.dtw(x, query=x[:9000][::-1], band=0.5, device='cpu', progress=True)",
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_long_call_shows_a_bar_and_ends_at_ctrl_c(name):
    program = f"""{START}
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {ENDLESS[name]}
except KeyboardInterrupt:
    print(len(work(0)))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        try:
            # The main thread can draw it only if the work has let go of the GIL.
            assert process.stderr.read(len(name) + 3) == f"\r{name} [".encode()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=120)[0] == b"64\n"
        finally:
            process.kill()


def test_threads_share_nothing(tmp_path):
    series = np.random.default_rng(0).normal(size=(12, 2000))

    def work(number):
        path = tmp_path / f"{number}.h5"
        qd.mp(series[number], window=30).save(path)
        return qd.load(path).digest

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(work, range(12)))
    assert found == [qd.mp(row, window=30).digest for row in series]


def test_processes_after_a_fork_and_under_joblib():
    program = f"""{START}
import joblib, multiprocessing
here = [work(seed) for seed in range(4)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(work, range(4)) == here
assert joblib.Parallel(2)(joblib.delayed(work)(seed) for seed in range(4)) == here
print(work(0) == here[0])
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=300) == b"True\n"


def test_the_analyses_need_numpy_alone_and_the_rest_says_what_it_lacks():
    program = """
import sys
for name in "pandas h5py matplotlib scipy networkx ruamel jsonschema".split():
    sys.modules[name] = None
import quadrat
assert "numpy" not in sys.modules
import numpy as np
x = np.random.default_rng(0).normal(size=(300, 3))
results = [
    quadrat.rqa(x[:, 0], radius=1), quadrat.mp(x[:, 0], window=9), quadrat.bccd(x),
    quadrat.dtw(x[:, 0], query=x[:9, 1], band=0),
]
assert all(repr(result) and result.digest for result in results)
for lacking in results[0].to_frame, results[0].plot, results[2].to_networkx:
    try:
        lacking()
    except ModuleNotFoundError as error:
        print(str(error).partition("pip install ")[2])
"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert [line.split()[0] for line in lines] == ["pandas", "matplotlib", "networkx"]
