"""Time Quadrat beside PyRQA and AccRQA: python -m experiments.peers.rqa.

Each peer's best setting is found first, by trial.
"""

import argparse
import importlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from experiments.peers.bench import Bench, Contender

Series = NDArray[np.float32]
Setting = TypeVar("Setting")


@dataclass(frozen=True)
class Workload:
    generator: str
    dimension: int
    delay: int
    radius: float


WORKLOADS = {"rossler": Workload("rossler", 3, 6, 1.2), "noise": Workload("uniform", 3, 1, 0.5)}


def pyrqa_variants() -> list[Any]:
    stored = [
        f"{layout}_materialisation_{cell}_{reuse}"
        for layout in ("column_overlap", "column_no_overlap", "row_no_overlap")
        for cell in ("byte", "bit")
        for reuse in ("recycling", "no_recycling")
    ]
    recomputed = [
        f"{layout}_no_materialisation"
        for layout in ("column_overlap", "column_no_overlap", "row_no_overlap")
    ]
    return [
        getattr(
            importlib.import_module(f"pyrqa.variants.rqa.radius.{name}"),
            name.title().replace("_", ""),
        )
        for name in stored + recomputed
    ]


def pyrqa(series: Series, workload: Workload, variant: Any, unroll: int, edge: int) -> Contender:
    from pyrqa.computation import RQAComputation
    from pyrqa.neighbourhood import FixedRadius
    from pyrqa.selector import SingleSelector
    from pyrqa.settings import Settings
    from pyrqa.time_series import TimeSeries

    def run() -> tuple[float, float]:
        embedded = TimeSeries(
            series,
            embedding_dimension=workload.dimension,
            time_delay=workload.delay,
            dtype=np.float32,
        )
        computation = RQAComputation.create(
            Settings(embedded, neighbourhood=FixedRadius(workload.radius)),
            edge_length=edge,
            variants=(variant,),
            variants_kwargs={"optimisations_enabled": True},
            selector=SingleSelector(loop_unroll_factors=(unroll,)),
        )
        start = time.perf_counter()
        result = computation.run()
        return time.perf_counter() - start, float(result.trapping_time)

    return Contender(
        f"PyRQA {version('pyrqa')}, {variant.__name__}, unroll {unroll}, edge {edge}", run
    )


def accrqa(series: Series, workload: Workload, entropies: bool) -> Contender:
    import accrqa as peer

    def run() -> tuple[float, float]:
        arguments = (series, workload.delay, workload.dimension, 2, workload.radius)
        settings = {
            "distance_type": peer.accrqaDistance("euclidean"),
            "calculate_ENTR": entropies,
            "comp_platform": peer.accrqaCompPlatform("cpu"),
        }
        start = time.perf_counter()
        peer.DET(*arguments, **settings)
        vertical = peer.LAM(*arguments, **settings)
        return time.perf_counter() - start, float(vertical["TT"].iloc[0])

    return Contender(f"AccRQA {version('accrqa')}, {'with' if entropies else 'no'} entropies", run)


def fastest(settings: Iterable[Setting], contender: Callable[[Setting], Contender]) -> Setting:
    """The first of each setting's two runs builds its kernels."""
    return min(settings, key=lambda setting: min(contender(setting).run()[0] for _ in range(2)))


def best_pyrqa(series: Series, workload: Workload) -> Contender:
    start = series[:6000]
    variant = fastest(pyrqa_variants(), lambda variant: pyrqa(start, workload, variant, 1, 2048))
    unroll = fastest(
        (1, 2, 4, 8, 16, 32), lambda unroll: pyrqa(start, workload, variant, unroll, 2048)
    )
    edge = fastest(
        (512, 1024, 2048, 4096, 10240), lambda edge: pyrqa(series, workload, variant, unroll, edge)
    )
    return pyrqa(series, workload, variant, unroll, edge)


def best_accrqa(series: Series, workload: Workload) -> Contender:
    return accrqa(
        series,
        workload,
        fastest((False, True), lambda entropies: accrqa(series[:6000], workload, entropies)),
    )


def main() -> None:
    bench = Bench(argparse.ArgumentParser(description=__doc__), default_length=30_000)
    for name, workload in WORKLOADS.items():
        file, series = bench.generate(workload.generator)
        single = series.astype(np.float32)
        flags = [f"--{key}={getattr(workload, key)}" for key in ("dimension", "delay", "radius")]
        # The check is the trapping time, which all three tools define alike.
        bench.race(
            name,
            [
                bench.quadrat(
                    f"Quadrat, float{bits}", ["rqa", str(file), *flags, f"--precision={bits}"], "TT"
                )
                for bits in (32, 64)
            ],
            [best_pyrqa(single, workload), best_accrqa(single, workload)],
            work=(len(series) - (workload.dimension - 1) * workload.delay) ** 2,
        )


if __name__ == "__main__":
    main()
