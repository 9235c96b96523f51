"""Other people's tools, which a study names as drivers. They are the `peers` extra."""

from collections.abc import Callable
from dataclasses import dataclass

from quadrat.peers import bccd, dtw, mp, rqa
from quadrat.peers.timing import Point, Setting


@dataclass(frozen=True)
class Peer:
    package: str
    module: str
    at_its_best: Callable[[Point], Setting]


PEERS = {
    "pyrqa": Peer("pyrqa", "pyrqa", rqa.pyrqa),
    "accrqa": Peer("accrqa", "accrqa", rqa.accrqa),
    "pyunicorn": Peer("pyunicorn", "pyunicorn", rqa.pyunicorn),
    "scamp": Peer("pyscamp", "pyscamp", mp.scamp),
    "stumpy": Peer("stumpy", "stumpy", mp.stumpy),
    "dtaidistance": Peer("dtaidistance", "dtaidistance", dtw.dtaidistance),
    "tslearn": Peer("tslearn", "tslearn", dtw.tslearn),
    "fci": Peer("causal-learn", "causallearn", bccd.fci),
}
