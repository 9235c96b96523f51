"""A results folder as an RO-Crate 1.1 archive, which holds all that an audit needs."""

import json
import mimetypes
import subprocess
import tempfile
import zipfile
import zlib
from pathlib import Path

from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from quadrat.base.errors import Error, InputError
from quadrat.base.files import files_of_record, replacing, require_replaceable, sha256_of_file
from quadrat.base.tools import run_tool
from quadrat.storage.ownership import Ownership
from quadrat.storage.results import read_description

METADATA = "ro-crate-metadata.json"
# `inputs` has what lay outside the folder, by digest. lib/files/document.cpp looks there.
_FOLDERS = ("studies", "tables", "report", "recorded", "logs", "data", "inputs")
_FORMATS = {".h5": "application/x-hdf5", ".yaml": "application/yaml", ".log": "text/plain"}


def export_crate(tools: Path, folder: Path, archive: Path, terms: str | None, force: bool) -> int:
    """Returns the number of files in it."""
    if not any(folder.glob("tables/*.csv")):
        raise InputError(f"{folder}: holds no table of a study; name the output folder of a run")
    if archive.suffix != ".zip" or not archive.parent.is_dir() or archive.is_dir():
        raise InputError(f"{archive}: give a file name that ends in .zip, in a folder that exists")
    require_replaceable(archive, force, lambda: _is_our_archive(archive))
    try:
        run_tool(tools / "audit", "--", folder, shows_notes=True)
    except Error as error:
        raise Error(f"{folder} fails its audit, and was not exported: {error}") from error

    ownership = Ownership(folder)
    found = {
        path.relative_to(folder).as_posix(): path
        for part in _FOLDERS
        for path in sorted((folder / part).rglob("*"))
    }
    files = {
        name: path
        for name, path in found.items()
        if ownership.is_ours(name) and not name.endswith(".partial")
    }
    files |= _outside_inputs(files)
    with (
        replacing(archive) as temporary,
        zipfile.ZipFile(
            temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as packed,
    ):
        packed.writestr(METADATA, json.dumps(_crate_of(files, terms).metadata.generate(), indent=1))
        for name, path in files.items():
            packed.write(path, name)
    return len(files)


def audit_crate(tools: Path, words: list[str]) -> int:
    """Runs `audit` with these words in the unpacked archive, and returns its exit status."""
    archive = next(word for word in words if word.endswith(".zip") and Path(word).is_file())
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(archive) as packed:
                if METADATA not in packed.namelist():
                    raise InputError(f"{archive}: is no RO-Crate; make it with 'quadrat export'")
                packed.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise Error(f"{archive}: is damaged ({error}); copy or export it again") from error
        command = [str(tools.resolve() / "audit"), *("." if w == archive else w for w in words)]
        return subprocess.run(command, cwd=folder, check=False).returncode


def _is_our_archive(archive: Path) -> bool:
    try:
        with zipfile.ZipFile(archive) as packed:
            return b'"#quadrat"' in packed.read(METADATA)
    except (zipfile.BadZipFile, KeyError):
        return False


def _outside_inputs(packed: dict[str, Path]) -> dict[str, Path]:
    """Only series are made from such files, which may be Quadrat's own and have inputs again."""
    found: dict[str, Path] = {}
    users = [path for name, path in packed.items() if name.startswith("data/series/")]
    in_data = {path.resolve() for name, path in packed.items() if name.startswith("data/")}
    while users:
        user = read_description(users.pop())
        for link in user.links:
            name = f"inputs/{link.digest}/{link.path.name}"
            places = (link.path, Path(user.provenance.get("folder", ""), link.stored_path))
            path = next((place for place in places if place.is_file()), None)
            if path is None or name in found or path.resolve() in in_data:
                continue
            # A file that has changed since belongs to a series that no table uses any more.
            files = files_of_record(path)
            digest = sha256_of_file(*files) if link.is_raw else read_description(path).digest
            if link.digest == digest:
                found |= {f"inputs/{link.digest}/{each.name}": each for each in files}
                users += [] if link.is_raw else [path]
    return found


def _crate_of(files: dict[str, Path], terms: str | None) -> ROCrate:
    crate = ROCrate(version="1.1")
    crate.metadata.extra_terms["sha256"] = "http://schema.org/sha256"
    studies = [Path(name).stem for name in files if Path(name).parent == Path("tables")]
    crate.name = "Results of Quadrat"
    crate.description = (
        f"The tables, report, HDF5 files and raw data of: {', '.join(studies)}. "
        "Open report/index.html to read them, or check them with 'quadrat audit'."
    )
    crate.license = terms or "No licence is stated."
    parts = {
        name: crate.add_file(path, name, properties=_properties(name, path))
        for name, path in files.items()
    }
    software = crate.add(
        ContextEntity(crate, "#quadrat", {"@type": "SoftwareApplication", "name": "Quadrat"})
    )
    for number, study in enumerate(studies):
        given = [parts[name] for name in [f"studies/{study}.yaml"] if name in parts]
        made = [
            parts[name] for name in (f"tables/{study}.csv", f"report/{study}.html") if name in parts
        ]
        action = crate.add_action(
            software, f"#run-{number}", given, made, {"name": f"The study {study}"}
        )
        crate.root_dataset.append_to("mentions", action)
    return crate


def _properties(name: str, path: Path) -> dict[str, str]:
    media_type = _FORMATS.get(path.suffix) or mimetypes.guess_type(f"x{path.suffix}")[0]
    return {
        "name": name,
        "encodingFormat": media_type or "application/octet-stream",
        "contentSize": str(path.stat().st_size),
        "sha256": sha256_of_file(path),
    }
