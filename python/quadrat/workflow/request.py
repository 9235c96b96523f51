"""Tells Snakemake what the dates of files cannot: that a study's plans no longer hold.

The first checkpoint takes a request as its input. That file is written anew when the study is
wanted with other settings, when a point has failed, or when a file differs from its journal.
"""

import json
import tempfile
import time
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import IO, Any

from quadrat.base.files import short_digest, write_if_changed
from quadrat.peers.drivers import identity_of
from quadrat.storage.journal import is_sound, jobs_folder
from quadrat.storage.manifest import has_its_files
from quadrat.study.availability import skip_reason
from quadrat.study.definition import Study
from quadrat.workflow.jobs import MAX_RETRIES, PHASES
from quadrat.workflow.profiles import Sizes


def request_for_run(study: Study, output: Path, sizes: Sizes, retries: int) -> Path:
    request = output / jobs_folder(study.name) / "request.json"
    wanted = _wanted(study, sizes, min(retries, MAX_RETRIES))
    if read_request(request) != wanted or not _plans_hold(study, output):
        # Snakemake compares small files by their content.
        write_if_changed(request, json.dumps({"wanted": wanted, "time": time.time()}))
    return request


def request_for_dry_run(study: Study, output: Path) -> Path:
    """A dry run knows no executor, and so assumes the last run's."""
    request = output / jobs_folder(study.name) / "request.json"
    stored = read_request(request)
    is_same = stored and stored == _wanted(study, Sizes(**stored["sizes"]), stored["retries"])
    return request if is_same and _plans_hold(study, output) else Path(_just_written().name)


@cache
def _just_written() -> IO[bytes]:
    """A dry run changes no file, and gets this one in the place of a new request."""
    return tempfile.NamedTemporaryFile(prefix="new-request-")


def _wanted(study: Study, sizes: Sizes, retries: int) -> dict[str, Any]:
    # Patterns, devices and packages can change the points of a file that stays the same.
    points = [
        [point.labels, skip_reason(point.settings, study, sizes.is_cluster)]
        for point in study.points
    ]
    drivers = {
        str(point.settings["driver"]) for point in study.points if "driver" in point.settings
    }
    return {
        "study": str(study.file.path.absolute()),
        "study_sha256": study.sha256,
        "scale": study.scale,
        "is_recorded": study.is_recorded,
        "points": short_digest([points, [str(file.resolve()) for file in study.raw_files]]),
        "drivers": {driver: identity_of(driver) for driver in drivers},
        "sizes": asdict(sizes),
        "retries": retries,
    }


def read_request(request: Path) -> dict[str, Any]:
    return json.loads(request.read_text())["wanted"] if request.is_file() else {}


def _plans_hold(study: Study, output: Path) -> bool:
    folder = output / jobs_folder(study.name)
    return (
        all((folder / f"{phase}.json").is_file() for phase in PHASES)
        and all(is_sound(journal, output) for journal in folder.glob("*/*.journal"))
        and has_its_files(output, study.name)
    )
