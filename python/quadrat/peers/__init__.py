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
    # It says whether the installed build can use a GPU. Without it the driver is for the CPU alone.
    has_gpu: Callable[[], bool] | None = None


PEERS = {
    "pyrqa": Peer("pyrqa", "pyrqa", rqa.pyrqa, has_gpu=lambda: True),
    "accrqa": Peer("accrqa", "accrqa", rqa.accrqa),
    "pyunicorn": Peer("pyunicorn", "pyunicorn", rqa.pyunicorn),
    "scamp": Peer("pyscamp", "pyscamp", mp.scamp, mp.scamp_has_gpu),
    "stumpy": Peer("stumpy", "stumpy", mp.stumpy),
    "attimo": Peer("pyattimo", "pyattimo", mp.attimo),
    "dtaidistance": Peer("dtaidistance", "dtaidistance", dtw.dtaidistance),
    "tslearn": Peer("tslearn", "tslearn", dtw.tslearn),
    "fci": Peer("causal-learn", "causallearn", bccd.fci),
}
