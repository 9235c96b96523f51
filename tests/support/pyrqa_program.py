"""A program for PyRQA that uses all that its manual shows: pyrqa_program.py PACKAGE.

With `pyrqa` 8.1.0 it has printed tests/fixtures/pyrqa-8.1.txt.
"""

import hashlib
import importlib
import sys

import numpy as np
from PIL import Image


def part(name):
    return importlib.import_module(f"{sys.argv[1]}.{name}")


series, settings, metric = part("time_series"), part("settings"), part("metric")
near, computation, kinds = part("neighbourhood"), part("computation"), part("analysis_type")
images = part("image_generator").ImageGenerator


def signal(length, seed):
    steps = np.random.RandomState(seed).normal(size=length)
    return np.round(np.sin(np.arange(length) / 9) + 0.2 * steps, 2)


def embedded(length, seed, dimension, delay, **more):
    return series.TimeSeries(
        signal(length, seed), embedding_dimension=dimension, time_delay=delay, **more
    )


def classic(data, neighbourhood, measure=metric.EuclideanMetric, theiler=1, kind=kinds.Classic):
    return settings.Settings(
        data,
        analysis_type=kind,
        neighbourhood=neighbourhood,
        similarity_measure=measure,
        theiler_corrector=theiler,
    )


def cross(x, y, *rest, **more):
    return classic((x, y), *rest, kind=kinds.Cross, **more)


def show(array):
    print(array.dtype, array.shape, hashlib.sha256(np.ascontiguousarray(array)).hexdigest()[:16])


def analyse(name, chosen, shortest=(2, 2, 2), **tuning):
    is_joint = isinstance(chosen, settings.JointSettings)
    rqa = computation.JRQAComputation if is_joint else computation.RQAComputation
    result = rqa.create(chosen, verbose=False, **tuning).run()
    result.min_diagonal_line_length, result.min_vertical_line_length = shortest[:2]
    result.min_white_vertical_line_length = shortest[2]
    print(f"# {name}\n{result}")
    for kind in ("diagonal", "vertical", "white_vertical"):
        show(getattr(result, f"{kind}_frequency_distribution"))
    plot = (
        (computation.JRPComputation if is_joint else computation.RPComputation).create(chosen).run()
    )
    show(plot.recurrence_matrix)
    images.save_recurrence_plot(plot.recurrence_matrix_reverse, "plot.png")
    show(np.asarray(Image.open("plot.png")))


# Where a Euclidean distance ties with the radius, PyRQA's answer depends on whether its device
# fuses a multiplication and an addition. So only the other metrics get radii that can tie.
fixed, corridor = near.FixedRadius(0.4505), near.RadiusCorridor(0.1505, 0.6005)
tying = near.RadiusCorridor(inner_radius=0.15, outer_radius=0.6)
one, other, shifted = embedded(900, 0, 3, 4), embedded(900, 1, 3, 4), embedded(906, 2, 3, 7)
vectors = series.EmbeddedSeries(np.column_stack([signal(892, seed) for seed in range(3)]))

analyse("defaults", settings.Settings(series.TimeSeries(signal(300, 3))))
analyse("classic", classic(one, fixed), (3, 4, 5))
analyse("corridor", classic(one, tying, metric.MaximumMetric, theiler=5))
analyse(
    "float64", classic(embedded(500, 4, 2, 1, dtype=np.float64), fixed, metric.TaxicabMetric, 0)
)
analyse("nothing recurs", classic(one, near.FixedRadius(0)))
analyse("embedded", classic(vectors, fixed))
analyse("cross", cross(one, embedded(700, 5, 3, 4), fixed, theiler=0))
analyse("cross with two delays", cross(embedded(400, 6, 3, 2), shifted, corridor, theiler=3))
analyse("cross with vectors", cross(vectors, one, fixed))
analyse(
    "joint", settings.JointSettings(classic(one, fixed), classic(other, near.FixedRadius(0.6005)))
)
analyse(
    "joint with two metrics",
    settings.JointSettings(
        classic(one, tying, metric.MaximumMetric, 3), classic(vectors, fixed, theiler=3)
    ),
)
analyse(
    "joint with a cross",
    settings.JointSettings(
        classic(one, corridor, theiler=2),
        cross(other, shifted, near.FixedRadius(0.9), metric.TaxicabMetric, 2),
    ),
    (2, 1, 2),
)
variant = part("variants.rqa.radius.column_overlap_materialisation_bit_no_recycling")
analyse(
    "tuned",
    classic(one, fixed),
    opencl=part("opencl").OpenCL(platform_id=0, device_ids=(0,)),
    selector=part("selector").EpsilonFirstSelector(explore=2, loop_unroll_factors=(1, 2)),
    variants=(variant.ColumnOverlapMaterialisationBitNoRecycling,),
    variants_kwargs={"optimisations_enabled": False},
    edge_length=500,
)
for measure in (metric.EuclideanMetric, metric.MaximumMetric, metric.TaxicabMetric):
    distances = computation.RPComputation.create(
        cross(one, shifted, near.Unthresholded(), measure)
    ).run()
    print(distances.recurrence_matrix.dtype, distances.recurrence_matrix[5, :6].round(4))
    if measure is metric.EuclideanMetric:
        continue
    show(distances.recurrence_matrix)
    images.save_unthresholded_recurrence_plot(
        distances.recurrence_matrix_reverse_normalized, "plot.png"
    )
    show(np.asarray(Image.open("plot.png")))
