"""Serves a program that was written for STUMPY 1.14. docs/stumpy.md lists the differences."""

from quadrat.stumpy import config, core
from quadrat.stumpy.aamp import aamp
from quadrat.stumpy.chains import allc, atsc
from quadrat.stumpy.core import mass
from quadrat.stumpy.floss import floss, fluss
from quadrat.stumpy.mmotifs import mmotifs
from quadrat.stumpy.motifs import match, motifs
from quadrat.stumpy.mpdist import mpdist
from quadrat.stumpy.mstump import mdl, mstump, subspace
from quadrat.stumpy.ostinato import ostinato
from quadrat.stumpy.scrump import scrump
from quadrat.stumpy.snippets import snippets
from quadrat.stumpy.stimp import stimp
from quadrat.stumpy.stump import gpu_stump, stump
from quadrat.stumpy.stumpi import stumpi

__all__ = [
    "aamp",
    "allc",
    "atsc",
    "config",
    "core",
    "floss",
    "fluss",
    "gpu_stump",
    "mass",
    "match",
    "mdl",
    "mmotifs",
    "motifs",
    "mpdist",
    "mstump",
    "ostinato",
    "scrump",
    "snippets",
    "stimp",
    "stump",
    "stumpi",
    "subspace",
]
