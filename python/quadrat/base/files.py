"""Writes files whole or not at all, and never in the place of one that is not ours."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from quadrat.base.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` on success: there is a whole file or none."""
    temporary = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def require_replaceable(path: Path, force: bool, is_earlier_output: Callable[[], bool]) -> None:
    """This is the rule of lib/files/outputs.hpp."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; choose another name")
    if not force and path.exists() and path.stat().st_size > 0 and not is_earlier_output():
        raise InputError(
            f"{path}: exists, and is no earlier result of this kind; "
            "choose another name, or give --force to replace it"
        )


def write_if_changed(path: Path, content: str | bytes) -> None:
    """An unchanged file keeps its date, so Snakemake reruns nothing for it."""
    data = os.fsencode(content)
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def read_text(path: Path, max_bytes: int) -> tuple[str, bytes]:
    """Returns a small file as text, and as it is stored."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from error
    if len(data) > max_bytes:
        raise InputError(f"{path}: is over {max_bytes} bytes; put data in a file of its own")
    try:
        return data.decode(json.detect_encoding(data)), data
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: is not UTF-8 text; save it as that") from error


def sha256_of_file(*paths: Path) -> str:
    """Takes the bytes of several files one after the other."""
    digest = hashlib.sha256()
    for path in paths:
        try:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        except OSError as error:
            raise InputError(
                f"{path}: cannot be read ({error.strerror}); check the path"
            ) from error
    return digest.hexdigest()


def files_of_record(path: Path) -> list[Path]:
    """A WFDB record has several files. This is the rule of lib/input/converter.hpp."""
    if path.suffix not in (".hea", ".dat") or not path.with_suffix(".hea").is_file():
        return [path]
    files: list[Path] = []

    def add_record(header: Path) -> None:
        files.append(header)
        lines = (os.fsdecode(line).split() for line in header.read_bytes().split(b"\n"))
        for name in [words[0] for words in lines if words and words[0][0] != "#"][1:]:
            file = header.parent / Path(name if "." in name else f"{name}.hea").name
            if file.is_file() and file not in files:
                (files.append if "." in name else add_record)(file)

    add_record(path.with_suffix(".hea"))
    return files if path in files else [path]


def short_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
