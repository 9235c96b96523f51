"""The analyses that a study can name."""

from quadrat.study.analyses import bccd, dtw, mp, rqa
from quadrat.study.analyses.protocol import Analysis

ANALYSES: dict[str, Analysis] = {"rqa": rqa, "mp": mp, "dtw": dtw, "bccd": bccd}
