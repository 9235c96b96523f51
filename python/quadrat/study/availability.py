"""Says which points this machine, or this build, cannot run."""

from quadrat.base import fields, machine
from quadrat.base.paths import TOOLS
from quadrat.peers import drivers
from quadrat.study.definition import Settings, Study


def skip_reason(settings: Settings, study: Study, on_cluster: bool) -> str | None:
    if settings.get("design") == "kd-tree" and not fields.has_kd_tree():
        return "Quadrat was built without nanoflann"
    device = str(settings.get("device", "cpu"))
    if "driver" in settings and (reason := drivers.skip_reason(str(settings["driver"]), device)):
        return reason
    if "ranks" in settings and not (TOOLS / "mp-mpi").is_file():
        return "no MPI on this machine"
    return None if on_cluster else _lacking_here(settings, is_timed=study.repetitions > 0)


def _lacking_here(settings: Settings, is_timed: bool) -> str | None:
    if "device" in settings and not machine.has_device(TOOLS, str(settings["device"])):
        return f"no device '{settings['device']}' on this machine"
    if "devices" in settings:
        there = machine.count_devices(TOOLS, str(settings.get("device", "gpu")))
        if int(settings["devices"]) > there:
            return f"more devices than the {there} of that kind on this machine"
    if "ranks" in settings and machine.mpirun() is None:
        return "no MPI on this machine"
    if is_timed and int(settings.get("ranks", 1)) > machine.cores():
        return f"more ranks than the {machine.cores()} cores of this machine"
    return None
