"""Reads a study file into its grid points. docs/studies.md describes the file."""

import hashlib
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from quadrat.base import fields, machine
from quadrat.base.errors import InputError, suggest
from quadrat.base.files import files_of_record
from quadrat.base.paths import CONFIGS
from quadrat.base.yaml_file import Place, YamlFile
from quadrat.study.axes import MAX_POINTS, Value, distinct, range_values
from quadrat.study.datasets import file_read, files_named
from quadrat.study.recordings import READING_COLUMNS, SECOND_SERIES, read_recordings

SCALES = ("smoke", "quick", "paper")
RESERVED_NAMES = ("index",)
# This holds at full size, and in a run that is recorded for other reports.
MIN_REPETITIONS_TO_PUBLISH = 5

Settings = dict[str, Value]


@dataclass(frozen=True, eq=False)
class Input:
    """This is one series or table of a study, on which the whole grid runs."""

    # These name its case and its file, and have the columns of its row in a table of recordings.
    labels: Settings
    data: Mapping[str, Any]
    place: Place
    # This is the data of the second series, under its key.
    second: Mapping[str, Mapping[str, Any]]
    # This is the table of recordings that lists it.
    table: Path | None = None


@dataclass(frozen=True)
class Point:
    input: Input
    settings: Settings

    @property
    def labels(self) -> Settings:
        """Returns what tells the point from the others in the table."""
        return self.input.labels | self.settings


@dataclass(frozen=True)
class Study:
    name: str
    file: YamlFile
    scale: str
    points: list[Point]
    # A plot or a claim may choose points that only another scale has.
    points_at_any_scale: list[Point]
    is_recorded: bool = False

    @property
    def published(self) -> list[dict[str, Any]]:
        """The rows of the publication's tables."""
        return [
            table.get("with", {}) | dict(zip(table["columns"], row, strict=True))
            for table in self.content.get("published", [])
            for row in table["rows"]
        ]

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.file.content_bytes).hexdigest()

    @cached_property
    def inputs(self) -> list[Input]:
        return list(dict.fromkeys(point.input for point in self.points))

    @cached_property
    def raw_files(self) -> list[Path]:
        folder = self.file.path.parent
        sources = (data for each in self.inputs for data in (each.data, *each.second.values()))
        files = [*(file_read(data, folder) for data in sources), *(i.table for i in self.inputs)]
        return list(dict.fromkeys(each for file in files if file for each in files_of_record(file)))

    @property
    def is_bundled(self) -> bool:
        return self.file.path.resolve().is_relative_to(CONFIGS)

    @property
    def repetitions(self) -> int:
        """Returns how often each point is timed, or 0."""
        is_timed = self.content.get("timed", "repetitions" in self.content)
        least = MIN_REPETITIONS_TO_PUBLISH if self.scale == "paper" or self.is_recorded else 1
        return max(int(self.content.get("repetitions", 3)), least) if is_timed else 0

    @property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = self.file.content
        return content


@cache
def schema() -> dict[str, Any]:
    """Adds the flags of the executables to the keys that only studies have."""
    content: dict[str, Any] = YamlFile(CONFIGS / "schema.yaml").content

    def rules(*tables: str) -> dict[str, Any]:
        return {flag: rule["schema"] for flag, rule in fields.flags(*tables).items()}

    sources, grids = content["$defs"]["sources"], content["$defs"]["grids"]
    sources["file"]["properties"] |= rules("file")
    for implied in ("all-columns", "code-text", "categorical"):
        sources["file"]["properties"].pop(implied)
    of_files = {key: rule for key, rule in sources["file"]["properties"].items() if key != "file"}
    sources["recordings"]["properties"] |= of_files
    sources["generator"]["properties"] = rules("generator")
    for analysis, own in grids.items():
        varied = {key: rules("generator")[key] for key in own.pop("from-generator", [])}
        grids[analysis] = rules(analysis, "device") | varied | own
    return content


def matches(labels: Mapping[str, Any], where: Mapping[str, Any]) -> bool:
    """Returns whether each key has the wanted value, or one of a list of them."""
    return all(
        labels.get(key) in (wanted if isinstance(wanted, list) else [wanted])
        for key, wanted in where.items()
    )


def bundled_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CONFIGS.glob("*/*.yaml"))}


def load_study(path: Path, scale: str = "quick", is_recorded: bool = False) -> Study:
    if path.stem in RESERVED_NAMES:
        raise InputError(f"{path}: the report keeps that name for itself; rename the file")
    file = YamlFile(path)
    file.validate(schema(), file.content)
    names = [case["name"] for case in file.content.get("cases", [])]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise file.error(("cases", index, "name"), f"two cases are named '{name}'; rename one")

    if "repetitions" in file.content and file.content.get("timed") is False:
        raise file.error(("repetitions",), "only times differ among repetitions; leave out timed")

    # A slip in another scale should not wait for the day that scale is run.
    points = {
        each: _points(file, names, each) for each in SCALES if each == scale or has_scales(file)
    }
    for number, table in enumerate(file.content.get("published", [])):
        if any(len(row) != len(table["columns"]) for row in table["rows"]):
            raise file.error(("published", number), "a row has not one value for each column")
    everywhere = [point for some in points.values() for point in some]
    kept = _not_excluded(file, points[scale], everywhere)
    return Study(path.stem, file, scale, kept, everywhere, is_recorded)


def has_scales(file: YamlFile) -> bool:
    return any("scales" in part for part in [file.content, *file.content.get("cases", [])])


def _points(file: YamlFile, case_names: list[str], scale: str) -> list[Point]:
    points: list[Point] = []
    names: list[str | None] = [*case_names] or [None]
    for index, name in enumerate(names):
        layers = list(_layers(file.content, None if name is None else index, scale))
        data, data_place = _data(file, layers)
        axes = _axes(file, layers)
        inputs = _inputs(file, data, data_place, {} if name is None else {"case": name})
        if len(points) + len(inputs) * math.prod(map(len, axes.values())) > MAX_POINTS:
            raise file.error(
                (*_last_with(layers, "grid"), "grid"),
                f"the grid has over {MAX_POINTS} points; thin an axis",
            )
        points += [
            Point(each, dict(zip(axes, values, strict=True)))
            for each in inputs
            for values in itertools.product(*axes.values())
        ]
    return points


def _inputs(file: YamlFile, data: dict[str, Any], place: Place, labels: Settings) -> list[Input]:
    if "recordings" in data:
        return _recordings(file, data, place, labels)
    with file.with_error_context((*place, "file")):
        several = files_named(data["file"], file.path.parent) if "file" in data else []
    each = [(labels | {"input": name}, data | {"file": name}) for name in several]
    return [
        Input(own_labels, own, place, _second_series(file, own, {}))
        for own_labels, own in each or [(labels, data)]
    ]


def _recordings(
    file: YamlFile, data: dict[str, Any], place: Place, labels: Settings
) -> list[Input]:
    table, folder = file.path.parent / data["recordings"], Path(data["recordings"]).parent
    common = {key: value for key, value in data.items() if key != "recordings"}
    with file.with_error_context((*place, "recordings")):
        recordings = read_recordings(table)
    inputs = []
    for recording in recordings:
        reading = {key: value for key, value in recording.columns.items() if key in READING_COLUMNS}
        own = common | reading | {"file": str(folder / recording.file)}
        second = {key: str(folder / name) for key, name in recording.second.items()}
        names: Settings = {"input": recording.file}
        if recording.second:
            names["second_input"] = next(iter(recording.second.values()))
        if taken := recording.columns.keys() & {"case", "input", "second_input"}:
            complaint = (
                f"{table}: the results have a column '{taken.pop()}' of their own; rename it"
            )
            raise file.error((*place, "recordings"), complaint)
        own_labels = labels | names | recording.columns
        inputs.append(Input(own_labels, own, place, _second_series(file, own, second), table))
    return inputs


def _second_series(
    file: YamlFile, first: Mapping[str, Any], files: Mapping[str, str]
) -> dict[str, Mapping[str, Any]]:
    """One without a source of its own is read as the first, from the recording's file for it."""
    second: dict[str, Mapping[str, Any]] = {}
    for key in SECOND_SERIES:
        data = file.content.get(key, {})
        has_source = bool(data.keys() & schema()["$defs"]["sources"].keys())
        if key in files and has_source:
            raise file.error((key,), f"the recordings name their own {key}; leave this source out")
        if key in files or (data and not has_source and "file" in first):
            data = {**first, **data, "file": files.get(key, first["file"])}
        elif key not in file.content:
            continue
        _check_source(file, data, (key,))
        if isinstance(data.get("file"), list) or "recordings" in data:
            raise file.error((key, "file"), f"{key} is one series; name one file")
        second[key] = data
    return second


def _not_excluded(file: YamlFile, points: list[Point], at_any_scale: list[Point]) -> list[Point]:
    rules = file.content.get("exclude", [])
    everywhere = [point.labels for point in at_any_scale if rules]
    keys = list(dict.fromkeys(key for labels in everywhere for key in labels))
    for number, rule in enumerate(rules):
        for key in rule.keys() - keys:
            raise file.error(
                ("exclude", number, key), f"the grid has no '{key}'; {suggest(key, keys)}"
            )
        if not any(matches(labels, rule) for labels in everywhere):
            raise file.error(("exclude", number), "no grid point has these values; check them")
    kept = [point for point in points if not any(matches(point.labels, rule) for rule in rules)]
    if not kept:
        raise file.error(("exclude",), "no point is left; exclude fewer")
    return kept


Layers = list[tuple[Place, dict[str, Any]]]


def _layers(
    content: dict[str, Any], case: int | None, scale: str
) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The parts of the file that may hold `data` and `grid`, each overriding those before."""
    owners: Layers = [((), content)]
    if case is not None:
        owners.append((("cases", case), content["cases"][case]))
    for place, owner in owners:
        yield place, owner
        if scale in owner.get("scales", {}):
            yield (*place, "scales", scale), owner["scales"][scale]


def _last_with(layers: Layers, key: str) -> Place:
    return next((place for place, layer in reversed(layers) if key in layer), ())


def _data(file: YamlFile, layers: Layers) -> tuple[dict[str, Any], Place]:
    sources = schema()["$defs"]["sources"]
    data: dict[str, Any] = {}
    place = layers[-1][0]
    for layer_place, layer in layers:
        if "data" in layer:
            place = (*layer_place, "data")
            # A layer may adjust the source above it, such as its length, or replace it.
            replaces = layer["data"].keys() & sources.keys() and data.keys() & sources.keys()
            data = layer["data"] if replaces else data | layer["data"]
    _check_source(file, data, place)
    return data, place


def _check_source(file: YamlFile, data: Mapping[str, Any], place: Place) -> None:
    sources = schema()["$defs"]["sources"]
    named = [source for source in sources if source in data]
    if len(named) != 1:
        stray = next(
            (key for key in data if not any(key in s["properties"] for s in sources.values())), None
        )
        if stray is not None:
            raise file.error((*place, stray), f"unknown key '{stray}'; {suggest(stray, sources)}")
        raise file.error(place, f"data needs exactly one of {', '.join(sources)}")
    file.validate(sources[named[0]], data, place)


def _axes(file: YamlFile, layers: Layers) -> dict[str, list[Value]]:
    parameters = schema()["$defs"]["grids"][file.content["analysis"]]
    axes = {}
    for layer_place, layer in layers:
        for key, axis in layer.get("grid", {}).items():
            place = (*layer_place, "grid", key)
            if key not in parameters:
                raise file.error(place, f"unknown key '{key}'; {suggest(key, parameters)}")
            values = _axis_values(file, axis, place, parameters[key])
            if key == "ranks":
                values = [machine.cores() if value == "all" else value for value in values]
            axes[key] = distinct(values)
    return axes


def _axis_values(file: YamlFile, axis: Any, place: Place, rule: dict[str, Any]) -> list[Any]:
    if isinstance(axis, dict):
        file.validate(schema()["$defs"]["range"], axis, place)
        with file.with_error_context(place, f"{place[-1]} "):
            axis = range_values(axis, are_whole=rule.get("type") != "number")
    if axis == []:
        raise file.error(place, f"{place[-1]} has no values; give at least one")
    values = axis if isinstance(axis, list) else [axis]
    file.validate({"items": rule}, values, place)
    return values
