"""PyRQA, AccRQA and pyunicorn, in float32. Each gives the trapping time, which all define alike."""

import importlib
import time
from functools import cache, partial
from typing import Any

import numpy as np

from quadrat.base.errors import Error
from quadrat.peers.timing import Point, Setting, fastest, values_in

# This is enough to rank the settings that do not depend on the length.
TRIAL_LENGTH = 6000


def pyrqa(point: Point) -> Setting:
    """Runs it with the OpenCL optimiser on, which is many times faster than its default."""
    series = _series(point)
    # A GPU needs more to be busy.
    scale = 4 if point.get("device") == "gpu" else 1
    edges = [scale * edge for edge in (512, 1024, 2048, 4096, 10240)]
    trial = partial(_pyrqa_at, point, series[: scale * TRIAL_LENGTH], edge=edges[2])
    variants = {trial(variant, unroll=1): variant for variant in _pyrqa_variants()}
    variant = variants[fastest(variants)]
    unrolls = {trial(variant, unroll=unroll): unroll for unroll in (1, 2, 4, 8, 16, 32)}
    unroll = unrolls[fastest(unrolls)]
    # The best tile depends on the length, so each is tried on the whole series. All are compiled.
    return fastest((_pyrqa_at(point, series, variant, unroll, edge) for edge in edges), runs=1)


def accrqa(point: Point) -> Setting:
    import accrqa as peer

    series = _series(point)

    def run(entropies: bool) -> dict[str, Any]:
        arguments = (series, point["delay"], point["dimension"], 2, point["radius"])
        options = {
            "distance_type": peer.accrqaDistance("euclidean"),
            "calculate_ENTR": entropies,
            "comp_platform": peer.accrqaCompPlatform("cpu"),
        }
        peer.DET(*arguments, **options)
        return _answer(point, series, peer.LAM(*arguments, **options)["TT"].iloc[0])

    return fastest(
        Setting(f"DET and LAM, {'with' if entropies else 'no'} entropies", partial(run, entropies))
        for entropies in (False, True)
    )


def pyunicorn(point: Point) -> Setting:
    """It stores the matrix: its sequential mode has only the maximum metric."""
    from pyunicorn.timeseries import RecurrencePlot

    series = _series(point)

    def run() -> dict[str, Any]:
        plot = RecurrencePlot(
            series,
            metric="euclidean",
            dim=point["dimension"],
            tau=point["delay"],
            threshold=point["radius"],
            silence_level=2,
        )
        plot.determinism()
        return _answer(point, series, plot.trapping_time())

    return Setting("diagonal and vertical lines", run)


def _series(point: Point) -> Any:
    return values_in(point["input"][0])[:, 0].astype(np.float32)


def _answer(point: Point, series: Any, trapping_time: Any) -> dict[str, Any]:
    vectors = len(series) - (point["dimension"] - 1) * point["delay"]
    return {"vectors": vectors, "TT": float(trapping_time)}


def _pyrqa_variants() -> list[Any]:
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


@cache
def _pyrqa_device(kind: str) -> Any:
    """PyRQA's own choice is the first device, of whichever kind."""
    import pyopencl
    from pyrqa.opencl import OpenCL

    wanted = pyopencl.device_type.GPU if kind == "gpu" else pyopencl.device_type.CPU
    for number, platform in enumerate(pyopencl.get_platforms()):
        for place, device in enumerate(platform.get_devices()):
            if device.type & wanted:
                return OpenCL(platform_id=number, device_ids=(place,))
    raise Error(f"PyRQA finds no OpenCL driver for a {kind.upper()}; install one")


def _pyrqa_at(point: Point, series: Any, variant: Any, unroll: int, edge: int) -> Setting:
    from pyrqa.computation import RQAComputation
    from pyrqa.neighbourhood import FixedRadius
    from pyrqa.selector import SingleSelector
    from pyrqa.settings import Settings
    from pyrqa.time_series import TimeSeries

    def run() -> dict[str, Any]:
        embedded = TimeSeries(
            series,
            embedding_dimension=point["dimension"],
            time_delay=point["delay"],
            dtype=np.float32,
        )
        computation = RQAComputation.create(
            Settings(embedded, neighbourhood=FixedRadius(point["radius"])),
            opencl=_pyrqa_device(point.get("device", "cpu")),
            edge_length=edge,
            variants=(variant,),
            variants_kwargs={"optimisations_enabled": True},
            selector=SingleSelector(loop_unroll_factors=(unroll,)),
        )
        start = time.perf_counter()
        result = computation.run()
        seconds = time.perf_counter() - start
        return _answer(point, series, result.trapping_time) | {
            "RR": float(result.recurrence_rate),
            "seconds": seconds,
        }

    return Setting(f"{variant.__name__}, unroll {unroll}, edge {edge}", run)
