"""Turns the `data` of a study into the step that makes its series file."""

import glob
import io
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from quadrat.base.errors import InputError, suggest
from quadrat.base.files import (
    files_of_record,
    sha256_of_file,
    short_digest,
    write_if_changed,
)
from quadrat.base.paths import CONFIGS
from quadrat.storage.ownership import is_result_of_a_run
from quadrat.study.catalogue import catalogue, packaged_values, pinned_file
from quadrat.study.steps import RawFile, Step

_SECONDS_PER_BYTE = 1e-8
_SECONDS_PER_GENERATED_VALUE = 5e-8


@dataclass(frozen=True)
class Source:
    step: Step
    description: str
    unit: str = ""
    stand_in: bool = False
    # The bytes of raw files that have to be put in the output folder first, by their paths.
    staged: Mapping[str, bytes] = field(default_factory=dict)
    generator_keys: Mapping[str, Any] = field(default_factory=dict)

    def description_under(self, settings: Sequence[Mapping[str, Any]]) -> str:
        """The settings of a grid's points replace the keys of generated data."""
        if not self.generator_keys:
            return self.description
        keys = dict(self.generator_keys)
        for key in keys.keys() & {key for own in settings for key in own}:
            values = list(dict.fromkeys(str(own.get(key, keys[key])) for own in settings))
            keys[key] = " or ".join(values) if len(values) <= 4 else "as in the table"
        return _describe_generated(keys)

    def stage(self, output: Path) -> None:
        for path, content in self.staged.items():
            write_if_changed(output / path, content)


def resolve(data: Mapping[str, Any], study_folder: Path) -> Source:
    options = {
        key: ",".join(map(str, value)) if isinstance(value, list) else value
        for key, value in data.items()
        if key not in ("file", "dataset", "values")
    }
    if "generator" in data:
        return Source(_generated(options), _describe_generated(data), generator_keys=data)
    if "values" in data:
        return _from_values(data["values"], options, "Values given in the study file.")
    source = (
        _named(data["dataset"], options)
        if "dataset" in data
        else _from_file(study_folder, data["file"], options)
    )
    details = "".join(
        f" {key.capitalize()} {options[key]}." for key in ("column", "rows") if key in options
    )
    return replace(source, description=source.description + details)


def file_read(data: Mapping[str, Any], study_folder: Path) -> Path | None:
    """Returns the user's file that `resolve` would read. It need not exist yet."""
    if "file" in data:
        return study_folder / _split_dataset(study_folder, data["file"])[0]
    entry = catalogue().get(data.get("dataset", ""), {})
    if "stand-in" not in entry:
        return None
    return _supplied(entry) or file_read(entry["stand-in"], CONFIGS)


def files_named(names: str | list[str], folder: Path) -> list[str]:
    """Returns the files of a list or a pattern, and none for a plain or existing name."""

    def is_pattern(name: str) -> bool:
        file, _ = _split_dataset(folder, name)
        return glob.escape(file) != file and not (folder / file).exists()

    def matching(pattern: str) -> list[str]:
        file, inner = _split_dataset(folder, pattern)
        found = glob.glob(file, root_dir=folder, recursive=True)  # noqa: PTH207 (may be absolute)
        found = [name for name in found if (folder / name).is_file()]
        if not (found := sorted(name for name in found if not is_result_of_a_run(folder / name))):
            raise InputError(f"no file matches {pattern}; patterns are relative to the study file")
        return [name + inner for name in found]

    if isinstance(names, str):
        return matching(names) if is_pattern(names) else []
    expanded = (matching(name) if is_pattern(name) else [name] for name in names)
    return list(dict.fromkeys(name for group in expanded for name in group))


def _split_dataset(folder: Path, name: str) -> tuple[str, str]:
    """FILE.h5:/dataset into the file and the rest."""
    if ":/" not in name or (folder / name).exists():
        return name, ""
    file, _, dataset = name.rpartition(":/")
    return file, f":/{dataset}"


def _from_file(folder: Path, name: str, options: Mapping[str, Any]) -> Source:
    file, inner = _split_dataset(folder, name)
    path = (folder / file).resolve()
    raw = RawFile(str(path), sha256_of_file(*files_of_record(path)) + inner, inner)
    seconds = path.stat().st_size * _SECONDS_PER_BYTE
    return Source(Step("ingest", "series", options, (raw,), seconds), f"The file {name}.")


def _describe_generated(keys: Mapping[str, Any]) -> str:
    details = ", ".join(f"{key} {value}" for key, value in keys.items() if key != "generator")
    return f"Generated: {keys['generator']}, {details}."


def _generated(options: Mapping[str, Any]) -> Step:
    values = options["length"] * options.get("variables", 1)
    return Step("generate", "series", options, seconds=values * _SECONDS_PER_GENERATED_VALUE)


def _from_values(
    values: ArrayLike, options: Mapping[str, Any], description: str, names: Sequence[str] = ()
) -> Source:
    buffer = io.BytesIO()
    if names:
        np.savetxt(buffer, values, "%.17g", ",", header=",".join(names), comments="")
    else:
        np.save(buffer, np.asarray(values, dtype=np.float64))
    key = short_digest(buffer.getvalue().hex())
    path = f"data/raw/{key}.{'csv' if names else 'npy'}"
    step = Step("ingest", "series", {**options, "missing-marker": "none"}, (RawFile(path, key),))
    return Source(step, description, staged={step.inputs[0].path: buffer.getvalue()})


def _named(name: str, options: Mapping[str, Any]) -> Source:
    if name not in catalogue():
        raise InputError(f"there is no data set '{name}'; {suggest(name, catalogue())}")
    entry = catalogue()[name]
    if options.keys() >= {"length", "rows"}:
        raise InputError("give either length or rows")
    if "recordings" in entry:
        raise InputError(
            f"write the files of '{name}' with 'quadrat dataset', and give their table"
        )
    if "observed" in entry:
        return _sampled_network(entry, options)
    selection = {key: value for key, value in options.items() if key != "length"}
    if "length" in options and ("looped-to" not in entry or _supplied(entry)):
        selection["rows"] = f"0:{options['length']}"
    if "package" in entry:
        selection |= {"all-columns": True} if "names" in entry else {}
        source = _from_values(
            packaged_values(entry), selection, entry["description"], entry.get("names", ())
        )
        return replace(source, unit=entry["unit"])

    if file := _supplied(entry):
        source = _from_file(file.parent, file.name, selection)
        if "anomalies" in entry:
            step = Step("anomalies", "series", entry["anomalies"], source.step.inputs)
            source = replace(
                source, step=Step("ingest", "series", selection, (step,)) if selection else step
            )
        return replace(source, description=entry["description"], unit=entry["unit"])
    stand_in = resolve(entry["stand-in"], CONFIGS)
    step, looped = stand_in.step, ""
    if "looped-to" in entry:
        length = options.get("length", entry["looped-to"])
        step = _generated({"loop": step, "length": length})
        looped = f" Looped to {length:,} values, each pass with its own stretch and noise."
    label = "" if stand_in.stand_in else "Stand-in data. "
    return replace(
        stand_in,
        step=Step("ingest", "series", selection, (step,)) if selection else step,
        stand_in=True,
        description=f"{label}{stand_in.description}{looped} In place of: {entry['description']} "
        f"To use that, put {entry['file']} in the folder that QUADRAT_DATA names.",
    )


def _sampled_network(entry: Mapping[str, Any], options: Mapping[str, Any]) -> Source:
    if options.keys() - {"all-columns", "code-text", "time-column"} != {"length"}:
        raise InputError("a network takes the length to sample from it, and nothing else")
    network = json.loads(pinned_file(entry).read_text())
    places = {name: place for place, name in enumerate(network["nodes"])}
    matrix = np.zeros((len(places), len(places)))
    for name, model in network["cpds"].items():
        matrix[places[name], places[name]] = model["variance"][0]
        for parent in model["parents"]:
            matrix[places[parent], places[name]] = model["coefficients"][parent][0]
    source = _from_values(matrix, {"all-columns": True}, entry["description"])
    sample = {"generator": "linear-gaussian", "variables": entry["observed"]}
    return replace(
        source, step=_generated(sample | {"length": options["length"], "network": source.step})
    )


def _supplied(entry: Mapping[str, Any]) -> Path | None:
    folder = os.environ.get("QUADRAT_DATA")
    path = Path(folder or "", entry["file"])
    return path if folder and path.is_file() else None
