"""Times Quadrat beside other tools on one core, in one run, and compares their answers.

For programs that no study can name, since they are in no package registry. The contenders take
turns, and each one's fastest round counts: on a shared machine, noise only ever adds time.
"""

import argparse
import json
import math
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from quadrat.peers.timing import keep_to_cores


@dataclass(frozen=True)
class Contender:
    name: str
    # Returns the seconds, and one number of the answer as a check.
    run: Callable[[], tuple[float, float]]


class Bench:
    def __init__(self, parser: argparse.ArgumentParser, default_length: int) -> None:
        parser.add_argument("--quadrat", type=Path, default=Path("build/bin/quadrat"))
        parser.add_argument("--length", type=int, default=default_length)
        parser.add_argument("--rounds", type=int, default=3)
        parser.add_argument("--cores", type=int, default=1)
        self.arguments = parser.parse_args()
        self._folder = tempfile.TemporaryDirectory()
        keep_to_cores(self.arguments.cores)

    def call(self, words: list[str]) -> Any:
        return json.loads(subprocess.check_output([self.arguments.quadrat, *words, "--json"]))

    def generate(
        self, generator: str, length: int | None = None, seed: int = 0
    ) -> tuple[Path, NDArray[np.float64]]:
        length = length or self.arguments.length
        file = Path(self._folder.name, f"{generator}-{length}-{seed}.h5")
        flags = {"generator": generator, "length": length, "seed": seed, "output": file}
        self.call(["generate", *(f"--{flag}={value}" for flag, value in flags.items())])
        with h5py.File(file) as stored:
            return file, stored["values"][:, 0]

    def quadrat(self, name: str, words: list[str], check: str) -> Contender:
        def run() -> tuple[float, float]:
            result = self.call([*words, "--device=cpu", "--threads=1"])
            return result["seconds"]["compute"], result[check]

        return Contender(name, run)

    def race(
        self,
        title: str,
        ours: list[Contender],
        peers: list[Contender],
        work: int,
        unit: str = "cells",
    ) -> dict[str, float]:
        """Prints each one's speed and its ratio to the fastest peer's, and returns the seconds."""
        contenders = ours + peers
        rounds = [
            [contender.run() for contender in contenders] for _ in range(self.arguments.rounds)
        ]
        seconds = [min(results[i][0] for results in rounds) for i in range(len(contenders))]
        best_peer = min(seconds[len(ours) :], default=math.nan)
        expected = rounds[0][0][1]
        print(title)
        for contender, best, (_, answer) in zip(contenders, seconds, rounds[0], strict=True):
            if not math.isclose(answer, expected, rel_tol=1e-4):
                raise SystemExit(f"{contender.name} answers {answer}, not {expected}")
            ratio = f"{best_peer / best:6.2f}x" if peers else ""
            print(f"  {work / best:8.2e} {unit}/s {ratio}  {contender.name}", flush=True)
        return {contender.name: best for contender, best in zip(contenders, seconds, strict=True)}
