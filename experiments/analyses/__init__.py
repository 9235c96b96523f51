"""The analyses that a study can name."""

from experiments.analyses import bccd, dtw, mp, rqa
from experiments.analyses.protocol import Analysis

ANALYSES: dict[str, Analysis] = {"rqa": rqa, "mp": mp, "dtw": dtw, "bccd": bccd}
