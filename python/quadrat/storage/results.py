"""Reads the HDF5 files of the tools. docs/files.md describes them."""

import json
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from quadrat.base.errors import InputError


@dataclass(frozen=True)
class Link:
    """Points to a file from which another was made."""

    path: Path
    # It starts from the folder in which that other was written.
    stored_path: str
    digest: str
    is_raw: bool


@dataclass(frozen=True)
class Description:
    path: Path
    kind: str
    digest: str
    parameters: dict[str, Any]
    summary: dict[str, Any]
    provenance: dict[str, Any]
    seconds: dict[str, float]
    links: list[Link]

    @property
    def inputs(self) -> list[Path]:
        return [link.path for link in self.links]

    def dataset(self, name: str) -> NDArray[Any] | None:
        return read_dataset(self.path, name)

    @property
    def names(self) -> list[str]:
        """Returns the names of its columns or variables, if it has any."""
        stored = self.dataset("names")
        return [] if stored is None else [name.decode(errors="replace") for name in stored]

    def values(self, name: str) -> NDArray[Any]:
        """A dataset that its kind always has."""
        if (values := self.dataset(name)) is None:
            raise InputError(f"{self.path}: lacks /{name}; compute it again")
        return values


def open_file(path: Path) -> h5py.File:
    # Files are renamed into place, so they need no lock, and some cluster file systems have none.
    return h5py.File(path, "r", locking=False)


def read_dataset(path: Path, name: str) -> NDArray[Any] | None:
    with open_file(path) as file:
        return np.asarray(file[name]) if name in file else None


def _links(provenance: h5py.Group, folder: Path) -> list[Link]:
    def texts(name: str) -> list[str]:
        return list(provenance[name].asstr(errors="surrogateescape")) if name in provenance else []

    described = zip_longest(
        texts("input_paths"), texts("input_digests"), texts("input_readings"), fillvalue="{}"
    )
    return [
        Link(folder / name, name, digest, "raw" in json.loads(reading))
        for name, digest, reading in described
    ]


def read_description(path: Path) -> Description:
    def attributes(group: h5py.Group) -> dict[str, Any]:
        return {
            key: value.item() if isinstance(value, np.generic) else value
            for key, value in group.attrs.items()
        }

    try:
        with open_file(path) as file:
            return Description(
                path,
                file.attrs["kind"],
                file.attrs["digest"],
                attributes(file["parameters"]),
                attributes(file["summary"]),
                attributes(file["provenance"]),
                attributes(file["provenance/seconds"]),
                _links(file["provenance"], path.resolve().parent),
            )
    except (OSError, KeyError, ValueError) as error:
        raise InputError(
            f"{path}: is absent, damaged or not Quadrat's; compute it again"
        ) from error
