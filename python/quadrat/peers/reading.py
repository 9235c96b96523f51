"""Time Quadrat's reading of text beside pandas.read_csv: python -m quadrat.peers.reading."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from quadrat.peers.bench import Bench, Contender

# The format of a number, the columns of the file, those to read, and the end of a line.
FILES = (
    ("%.6f", 1, [0], "\n"),
    ("%.17g", 1, [0], "\n"),
    ("%.6f", 1, [0], "\r\n"),
    ("%.6f", 10, [4], "\n"),
    ("%.6f", 10, list(range(10)), "\n"),
)


def ingest(bench: Bench, file: Path, chosen: list[int]) -> Contender:
    def run() -> tuple[float, float]:
        columns = ",".join(map(str, chosen))
        result = bench.call(["ingest", str(file), f"--column={columns}", f"--output={file}.h5"])
        return result["seconds"]["read"], result["rows"] * result["columns"]

    return Contender("Quadrat, with the SHA-256 that an HDF5 output records", run)


def search(bench: Bench, file: Path, column: int) -> Contender:
    query, samples = bench.generate("walk", 16, seed=1)

    def run() -> tuple[float, float]:
        result = bench.call(
            ["dtw", str(file), f"--column={column}", f"--query={query}", "--band=0"]
        )
        return result["seconds"]["read"], result["windows"] + len(samples) - 1

    return Contender("Quadrat", run)


def pandas(file: Path, chosen: list[int]) -> Contender:
    def run() -> tuple[float, float]:
        start = time.perf_counter()
        table = pd.read_csv(file, usecols=chosen, dtype=np.float64, na_filter=False)
        return time.perf_counter() - start, table.size

    return Contender(f"pandas {pd.__version__}", run)


def main() -> None:
    bench = Bench(argparse.ArgumentParser(description=__doc__), default_length=5 * 10**6)
    _, series = bench.generate("walk")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for number, width, chosen, line_end in FILES:
            header = ",".join(f"x{column}" for column in range(width))
            table = series[: len(series) // width * width].reshape(-1, width)
            np.savetxt(file, table, number, ",", line_end, header, comments="")
            title = f"{len(chosen)} of {width} columns, {number}, {line_end!r}"
            ours = [ingest(bench, file, chosen)]
            if len(chosen) == 1:
                ours.append(search(bench, file, chosen[0]))
            bench.race(title, ours, [pandas(file, chosen)], file.stat().st_size, "bytes")


if __name__ == "__main__":
    main()
