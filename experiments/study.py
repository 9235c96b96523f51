"""Reads a study file into its grid points. docs/studies.md describes the file."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from experiments import machine
from experiments.errors import InputError, suggest
from experiments.files import CONFIGS
from experiments.yaml_file import Place, YamlFile

SCALES = ("smoke", "quick", "paper")
MOST_POINTS = 100_000
SECOND_SERIES = ("against", "query", "cross", "joint")
RESERVED_NAMES = ("index",)

Value = str | int | float | bool
Settings = dict[str, Value]


@dataclass(frozen=True)
class Point:
    case: str | None
    data: Mapping[str, Any]
    data_place: Place
    settings: Settings

    @property
    def labels(self) -> Settings:
        """What tells the point from the others in the table."""
        return ({} if self.case is None else {"case": self.case}) | self.settings


@dataclass(frozen=True)
class Study:
    name: str
    file: YamlFile
    scale: str
    points: list[Point]
    # The second series, under its key.
    second: dict[str, Mapping[str, Any]]

    @property
    def published(self) -> list[dict[str, Any]]:
        """The rows of the publication's tables."""
        return [
            table.get("with", {}) | dict(zip(table["columns"], row, strict=True))
            for table in self.content.get("published", [])
            for row in table["rows"]
        ]

    @property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = self.file.content
        return content


@cache
def schema() -> dict[str, Any]:
    content: dict[str, Any] = YamlFile(CONFIGS / "schema.yaml").content
    return content


def matches(labels: Mapping[str, Any], where: Mapping[str, Any]) -> bool:
    """Whether each key has the wanted value, or one of a list of them."""
    return all(
        labels.get(key) in (wanted if isinstance(wanted, list) else [wanted])
        for key, wanted in where.items()
    )


def load_study(path: Path, scale: str = "quick") -> Study:
    if path.stem in RESERVED_NAMES:
        raise InputError(f"{path}: the report keeps that name for itself; rename the file")
    file = YamlFile(path)
    file.validate(schema(), file.content)
    names = [case["name"] for case in file.content.get("cases", [])]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise file.error(("cases", index, "name"), f"two cases are named '{name}'; rename one")

    # A slip in another scale should not wait for the day that scale is run.
    points = {
        each: _points(file, names, each) for each in SCALES if each == scale or has_scales(file)
    }
    for number, table in enumerate(file.content.get("published", [])):
        if any(len(row) != len(table["columns"]) for row in table["rows"]):
            raise file.error(("published", number), "a row has not one value for each column")
    second = {key: file.content[key] for key in SECOND_SERIES if key in file.content}
    for key, data in second.items():
        _check_source(file, data, (key,))
    return Study(path.stem, file, scale, points[scale], second)


def has_scales(file: YamlFile) -> bool:
    return any("scales" in part for part in [file.content, *file.content.get("cases", [])])


def _points(file: YamlFile, case_names: list[str], scale: str) -> list[Point]:
    points: list[Point] = []
    names: list[str | None] = [*case_names] or [None]
    for index, name in enumerate(names):
        layers = list(_layers(file.content, None if name is None else index, scale))
        data, data_place = _data(file, layers)
        axes = _axes(file, layers)
        if len(points) + math.prod(map(len, axes.values())) > MOST_POINTS:
            raise file.error(("grid",), f"the grid has over {MOST_POINTS} points; thin an axis")
        points += [
            Point(name, data, data_place, dict(zip(axes, values, strict=True)))
            for values in itertools.product(*axes.values())
        ]
    return points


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
            values = _axis_values(file, axis, place)
            file.validate({"items": parameters[key]}, values, place)
            if key == "ranks":
                values = [machine.cores() if value == "all" else value for value in values]
            # 10.0 and 10 are one point, with one place on disk.
            axes[key] = list(
                dict.fromkeys(
                    int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 2**53 else v
                    for v in values
                )
            )
    return axes


def _axis_values(file: YamlFile, axis: Any, place: Place) -> list[Any]:
    if isinstance(axis, dict):
        file.validate(schema()["$defs"]["range"], axis, place)
        # In decimal, so that three steps of 0.1 end on 0.3.
        first, last, step = (
            Decimal(str(x)) for x in (axis["from"], axis["to"], axis.get("step", 1))
        )
        count = math.floor((last - first) / step) + 1
        if count > MOST_POINTS:
            raise file.error(
                place, f"{place[-1]} has over {MOST_POINTS} values; take a longer step"
            )
        axis = [float(first + i * step) for i in range(count)]
    if axis == []:
        raise file.error(place, f"{place[-1]} has no values; give at least one")
    return axis if isinstance(axis, list) else [axis]
