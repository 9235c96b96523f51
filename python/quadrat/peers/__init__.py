"""Other people's tools, which a study names as drivers. They are the `peers` extra."""

from collections.abc import Callable
from dataclasses import dataclass

from quadrat.peers import bccd, dtw, mp, rqa
from quadrat.peers.timing import Point, Setting


@dataclass(frozen=True)
class Peer:
    package: str
    at_its_best: Callable[[Point], Setting]
    # It says whether the installed build can use a GPU. Without it the driver is for the CPU alone.
    has_gpu: Callable[[], bool] | None = None


PEERS = {
    "pyrqa": Peer("pyrqa", rqa.pyrqa, has_gpu=lambda: True),
    "accrqa": Peer("accrqa", rqa.accrqa),
    "pyunicorn": Peer("pyunicorn", rqa.pyunicorn),
    "scamp": Peer("pyscamp", mp.scamp, mp.scamp_has_gpu),
    "stumpy": Peer("stumpy", mp.stumpy),
    "attimo": Peer("pyattimo", mp.attimo),
    "dtaidistance": Peer("dtaidistance", dtw.dtaidistance),
    "tslearn": Peer("tslearn", dtw.tslearn),
    "fci": Peer("causal-learn", bccd.fci),
}
