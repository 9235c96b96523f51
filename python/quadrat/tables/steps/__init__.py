"""Steps on a finished table, which a study names under `table-steps`.

Each module has `apply`, and the `COLUMNS` that it adds.
"""

from types import ModuleType

from quadrat.tables.steps import (
    accuracy,
    band_costs,
    calls,
    cost_models,
    exponents,
    misses,
    over_baseline,
    over_best_fixed,
    over_peers,
    roofline,
    saturation,
    scaling,
    share_of_peak,
)

TABLE_STEPS: dict[str, ModuleType] = {
    "scaling": scaling,
    "saturation": saturation,
    "cost-models": cost_models,
    "band-costs": band_costs,
    "roofline": roofline,
    "over-baseline": over_baseline,
    "over-best-fixed": over_best_fixed,
    "over-peers": over_peers,
    "share-of-peak": share_of_peak,
    "exponents": exponents,
    "calls": calls,
    "misses": misses,
    "accuracy": accuracy,
}
