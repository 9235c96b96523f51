"""The analyses that a study can name."""

from quadrat.study.analyses import bccd, consensus, dtw, mp, regimes, rqa
from quadrat.study.analyses.protocol import Analysis

ANALYSES: dict[str, Analysis] = {
    "rqa": rqa,
    "mp": mp,
    "regimes": regimes,
    "consensus": consensus,
    "dtw": dtw,
    "bccd": bccd,
}
