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


def sha256_of_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from error


def short_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
