"""Takes an output folder for one run, if that would cost its user no file."""

import csv
import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from quadrat.base.errors import InputError
from quadrat.base.files import sha256_of_file
from quadrat.base.paths import CONFIGS
from quadrat.storage.manifest import read_manifest
from quadrat.storage.ownership import PARTIAL, SNAKEMAKE_FOLDER, Ownership
from quadrat.storage.results import read_description
from quadrat.study.steps import RawFile, with_needs
from quadrat.tables.table import study_copy_path
from quadrat.workflow.ledger import JOBS_FOLDER
from quadrat.workflow.planning import StudyPlanner

# A run writes or clears these files and folders, whatever its studies.
_COMMON_PLACES = (
    *("work/lock", "work/ledger.jsonl", "work/plan.json", "work/snakemake.log", JOBS_FOLDER),
    *("work/studies", "work/cards", "work/report", SNAKEMAKE_FOLDER, "report/index.html"),
)
STUDY_OUTPUTS = (
    *("tables/{}.csv", "report/{}.html", "report/lineage/{}.html"),
    *("report/figures/{}", "report/tables/{}", "work/cards/{}.json", "studies/{}.json"),
)


def require_room(output: Path, planners: list[StudyPlanner], records: bool = False) -> None:
    """Refuses a folder in which the run would touch a file that Quadrat did not write."""
    ownership = Ownership(output)
    places = [
        *_COMMON_PLACES,
        *(place.format(each.study.name) for each in planners for place in STUDY_OUTPUTS),
        *(study_copy_path(each.study.name) for each in planners),
    ]
    if any(planner.study.is_bundled for planner in planners):
        places += ["report/overview", *(["recorded"] if records else [])]
    study_files = {planner.study.file.path.resolve() for planner in planners}
    inputs = {path for planner in planners for path in _raw_files(planner)}
    for path in _files_at(output, [*places, "data/", "logs/"]):
        if path.resolve() in inputs:
            raise InputError(
                f"{path}: is an input, and the run would replace it; choose another --output"
            )
        if path.resolve() not in study_files and not ownership.is_ours(
            path.relative_to(output).as_posix()
        ):
            raise InputError(
                f"{path}: was not written by Quadrat, and the run would replace or remove it; "
                "choose another --output, or move it"
            )
    for planner in planners:
        if ownership.has_study(name := planner.study.name) and (
            other := _namesake(output, planner)
        ):
            raise InputError(
                f"{output}: holds the results of another study named '{name}', {other}; "
                "rename one of the two files, or choose another --output"
            )


def _files_at(output: Path, places: list[str]) -> Iterator[Path]:
    """A file that stands where a folder is needed is in the way too."""
    for place in places:
        path = output / place
        above = [output / folder for folder in Path(f"{place}x").parents[:-1]]
        yield from (folder for folder in above if os.path.lexists(folder) and not folder.is_dir())
        if place.endswith("/"):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from (each for each in path.rglob("*") if each.is_symlink() or not each.is_dir())
        elif os.path.lexists(path):
            yield path


def _raw_files(planner: StudyPlanner) -> set[Path]:
    steps = with_needs(source.step for source in planner.sources)
    names = (raw.path for step in steps for raw in step.inputs if isinstance(raw, RawFile))
    return {Path(name if Path(name).exists() else name.partition(":/")[0]) for name in names}


def _namesake(output: Path, planner: StudyPlanner) -> str | None:
    """Describes the study of this name that has run here, if it is another one."""
    study = planner.study
    manifest = read_manifest(output, study.name)
    if manifest is None:
        return _namesake_of_format_1(output, planner)
    if study.is_bundled and manifest["study_file"] is None:
        return None
    earlier = (
        CONFIGS
        if manifest["study_file"] is None
        else (output.resolve() / manifest["study_file"]).resolve()
    )
    if study.file.path.resolve() in (earlier, (output / study_copy_path(study.name)).resolve()):
        return None
    # Either the folder or the study has moved.
    if not earlier.exists() and manifest["study_sha256"] == sha256_of_file(study.file.path):
        return None
    return "which is bundled" if earlier == CONFIGS else f"from {earlier}"


def _namesake_of_format_1(output: Path, planner: StudyPlanner) -> str | None:
    """Such a folder does not say where its study lay, but it does where its data did."""
    table = output / f"tables/{planner.study.name}.csv"
    if not table.is_file() or planner.study.is_bundled:
        return None
    with table.open(newline="", encoding="utf-8", errors="replace") as file:
        names = (row.get("file") or "" for row in csv.DictReader(file))
        path = next((output / name for name in names if name.endswith(".h5")), None)
    raw = None
    with suppress(InputError):
        while path and not raw and (links := read_description(path).links):
            path, raw = links[0].path, links[0].is_raw
    if not (path and raw and path.exists()):
        return None
    folders = (
        output / "data",
        planner.study.file.path.parent,
        *(each.parent for each in _raw_files(planner)),
    )
    is_own = any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)
    return None if is_own else f"which read {path.resolve()}"


@contextmanager
def locked(output: Path) -> Iterator[int]:
    """Gives the lock's descriptor. Unlike Snakemake's lock, it ends with those who hold it."""
    try:
        (output / "work").mkdir(parents=True, exist_ok=True)
        lock = (output / "work/lock").open("w")
    except OSError as error:
        raise InputError(
            f"{output}: cannot be written ({error.strerror}); choose another --output"
        ) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InputError(
                f"{output}: another run is using it; wait, or choose another --output"
            ) from error
        except OSError:
            print(f"note: {output} cannot be locked; start no second run in it", file=sys.stderr)
        yield lock.fileno()


def clear_leftovers(output: Path) -> None:
    """Earlier runs may have been killed. Their journals must be in the ledger."""
    shutil.rmtree(output / JOBS_FOLDER, ignore_errors=True)
    clear_temporary_files(output)


def clear_temporary_files(output: Path) -> None:
    shutil.rmtree(output / SNAKEMAKE_FOLDER, ignore_errors=True)
    for folder in ("data", "work", "logs", "tables", "report", "studies"):
        for path in (output / folder).rglob(".*.partial"):
            if PARTIAL.fullmatch(path.name):
                path.unlink(missing_ok=True)
