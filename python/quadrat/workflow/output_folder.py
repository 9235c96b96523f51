"""Takes an output folder for one run, if that would cost its user no file."""

import csv
import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from quadrat.base.errors import InputError
from quadrat.base.files import sha256_of_file
from quadrat.base.paths import CONFIGS
from quadrat.storage.journal import JOBS_FOLDER
from quadrat.storage.manifest import comparison_path, read_manifest, study_copy_path
from quadrat.storage.ownership import PARTIAL, Ownership
from quadrat.storage.results import read_description
from quadrat.study.definition import Study

# A run writes or clears these files and folders, whatever its studies.
_COMMON_PLACES = (
    *("work/lock", "work/config.json", "work/snakemake.log", "work/.snakemake", JOBS_FOLDER),
    *("work/studies", "work/cards", "work/report", "report/index.html", "report/claims.csv"),
)
STUDY_OUTPUTS = (
    *("tables/{}.csv", "report/{}.html", "report/lineage/{}.html"),
    *("report/figures/{}", "report/tables/{}", "studies/{}.json"),
    *("work/studies/{}.json", "work/cards/{}.json"),
)


def require_room(output: Path, studies: list[Study], records: bool = False) -> None:
    """Refuses a folder in which the run would touch a file that Quadrat did not write."""
    ownership = Ownership(output)
    places = [
        *_COMMON_PLACES,
        *(place.format(each.name) for each in studies for place in STUDY_OUTPUTS),
        *(path(each.name) for each in studies for path in (study_copy_path, comparison_path)),
    ]
    if any(study.is_bundled for study in studies):
        places += ["report/overview", *(["recorded"] if records else [])]
    study_files = {study.file.path.resolve() for study in studies}
    inputs = {path.resolve() for study in studies for path in study.raw_files}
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
    for study in studies:
        if ownership.has_study(name := study.name) and (other := _namesake(output, study)):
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


def _namesake(output: Path, study: Study) -> str | None:
    """Describes the study of this name that has run here, if it is another one."""
    manifest = read_manifest(output, study.name)
    if manifest is None:
        return _namesake_of_format_1(output, study)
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


def _namesake_of_format_1(output: Path, study: Study) -> str | None:
    """Such a folder does not say where its study lay, but it does where its data did."""
    table = output / f"tables/{study.name}.csv"
    if not table.is_file() or study.is_bundled:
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
        study.file.path.parent,
        *(each.parent for each in study.raw_files),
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
        # An earlier run may have been killed, and the jobs of this one may be.
        _remove_partial_files(output)
        try:
            yield lock.fileno()
        finally:
            _remove_partial_files(output)


def _remove_partial_files(output: Path) -> None:
    for folder in ("data", "work", "logs", "tables", "report", "studies"):
        for path in (output / folder).rglob(".*.partial"):
            if PARTIAL.fullmatch(path.name):
                path.unlink(missing_ok=True)
