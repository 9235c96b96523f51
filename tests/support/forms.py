"""The forms in which people bring numbers. Each writes a table, and returns the name to give."""

import gzip
from datetime import date, timedelta

import h5py
import numpy as np


def lines(rows, separator=",", cell="{}"):
    return [separator.join(cell.format(value) for value in row) for row in rows]


def text(rows, separator=",", cell="{}", end="\n"):
    return "".join(line + end for line in lines(rows, separator, cell))


def with_commas(rows):
    return [[str(value).replace(".", ",") for value in row] for row in rows]


def dated(rows):
    return [[date(2024, 1, 1) + timedelta(day), *row] for day, row in enumerate(rows)]


def weather_export(names, rows):
    """Laid out as the hourly files of a national weather service."""
    body = [[f"{value:>8}" for value in row] + ["eor"] for row in rows]
    return text([[*(f" {name}" for name in names), "eor"], *body], ";", end="\r\n")


TEXTS = {
    "commas": lambda names, rows: text(rows),
    "semicolons": lambda names, rows: text([names, *rows], ";"),
    "tabs": lambda names, rows: text([names, *rows], "\t"),
    "spaces": lambda names, rows: text([names, *rows], " ", "{:>9}"),
    "decimal-commas": lambda names, rows: text([names, *with_commas(rows)], ";"),
    "decimal-commas-and-tabs": lambda names, rows: text([names, *with_commas(rows)], "\t"),
    "quoted": lambda names, rows: text([names, *rows], cell='"{}"'),
    "quoted-decimal-commas": lambda names, rows: text([names, *with_commas(rows)], cell='"{}"'),
    "exponents": lambda names, rows: text(rows, cell="{:+.16E}"),
    "byte-order-mark": lambda names, rows: text(rows).encode("utf-8-sig"),
    "utf-16": lambda names, rows: text([names, *rows], "\t", end="\r\n").encode("utf-16"),
    "utf-16-unmarked": lambda names, rows: text([names, *rows]).encode("utf-16-be"),
    "windows-1252": lambda names, rows: ("Température, °C\n" + text(rows, ";")).encode("cp1252"),
    "crlf": lambda names, rows: text([names, *rows], end="\r\n"),
    "cr": lambda names, rows: text([names, *rows], end="\r"),
    "no-final-newline": lambda names, rows: text(rows).rstrip(),
    "capitals": lambda names, rows: text([[name.upper() for name in names], *rows]),
    "titles": lambda names, rows: "Station 7 of 12\nExported today\n\n" + text([names, *rows]),
    "units": lambda names, rows: text([names, ["mV"] * len(names), *rows]),
    "units-in-brackets": lambda names, rows: text([names, [f"[{n[0]}]" for n in names], *rows]),
    "comments": lambda names, rows: f"# a\n% b\n{text(rows[:9])}# 1,2,3\n{text(rows[9:])}",
    "blank-rows": lambda names, rows: "\n\n" + text([names, [], *rows]) + "\n \n",
    "dates": lambda names, rows: text([["date", *names], *dated(rows)]),
    "gzip": lambda names, rows: gzip.compress(text([names, *rows]).encode()),
    "gzip-in-members": lambda names, rows: b"".join(
        gzip.compress(text([row]).encode()) for row in rows
    ),
}
ENCODINGS = {"utf-16": "utf-16", "utf-16-unmarked": "utf-16be", "windows-1252": "windows-1252"}
FORMS = [*TEXTS, "npy", "npy-under-gzip", "hdf5"]


def options(form):
    return {"encoding": ENCODINGS[form]} if form in ENCODINGS else {}


def write(form, path, names, rows):
    """No name has a telling suffix, since the content alone must do."""
    if form in TEXTS:
        content = TEXTS[form](names, rows)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    elif form == "hdf5":
        with h5py.File(path, "w") as file:
            file["run/values"] = rows
        return f"{path.name}:/run/values"
    else:
        with (open if form == "npy" else gzip.open)(path, "wb") as file:
            np.save(file, np.array(rows))
    return path.name
