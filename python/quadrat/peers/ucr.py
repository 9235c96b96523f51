"""Time Quadrat beside its baseline, the UCR Suite and UCR-MON: python -m quadrat.peers.ucr.

The last two are in no package registry, so they are named with --program. Each is
called as PROGRAM DATA QUERY LENGTH BAND, and prints its distance and its time as they do. DATA is
raw float64: parsing text would take them longer than the search.
"""

import argparse
import re
import subprocess
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from quadrat.peers.bench import Bench, Contender

QUERY_LENGTHS = (128, 360)
BANDS = (0.05, 0.1, 0.5)
# Other walks than the series, whose seed is 0.
QUERY_SEEDS = (1, 2, 3)
OURS = "Quadrat"


def program(path: Path, words: list[str]) -> Contender:
    def run() -> tuple[float, float]:
        output = subprocess.check_output([path, *words], text=True, stderr=subprocess.DEVNULL)
        printed = dict(re.findall(r"^(\w[\w ]*?) : (\S+)", output, re.MULTILINE))
        return float(printed["Total Execution Time"]), float(printed["Distance"])

    return Contender(path.name, run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, action="append", default=[])
    parser.add_argument("--no-baseline", action="store_true", help="it takes minutes at band 0.5")
    bench = Bench(parser, default_length=10**7)
    file, series = bench.generate("walk")
    series.tofile(file.with_suffix(".bin"))

    gains: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for length, band, seed in product(QUERY_LENGTHS, BANDS, QUERY_SEEDS):
        query_file, query = bench.generate("walk", length, seed)
        np.savetxt(query_file.with_suffix(".txt"), query)
        words = ["dtw", str(file), f"--query={query_file}", f"--band={band}"]
        ours = [bench.quadrat(OURS, words, "best_distance")]
        if not bench.arguments.no_baseline:
            ours.append(bench.quadrat("baseline", [*words, "--design=baseline"], "best_distance"))
        theirs = [file.with_suffix(".bin"), query_file.with_suffix(".txt"), length, band]
        peers = [program(path.resolve(), [*map(str, theirs)]) for path in bench.arguments.program]
        setting = f"query {length}, band {band}"
        seconds = bench.race(f"{setting}, seed {seed}", ours, peers, len(series), "points")
        for name in seconds.keys() - {OURS}:
            gains[name][setting].append(seconds[name] / seconds[OURS])

    for name, settings in sorted(gains.items()):
        print(f"{OURS} against {name}: the geometric mean, and the least")
        settings["all"] = [gain for values in settings.values() for gain in values]
        for setting, values in settings.items():
            print(f"  {geometric_mean(values):6.1f}x {min(values):6.1f}x  {setting}")


if __name__ == "__main__":
    main()
